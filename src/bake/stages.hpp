// The stages of `bake`. Each fills its own tables from a scene that has passed `check_scene`, keeping its indices.
#pragma once

#include "bake/bake.hpp"

namespace multum {

void bake_materials(BakedAssets& assets, const source::Scene& scene, const BakeOptions& options);
/// Adds meshes for authored levels and for pieces after the scene's own, and the objects that have triangles.
void bake_meshes(BakedAssets& assets, const source::Scene& scene, const BakeOptions& options);
void bake_nodes(BakedAssets& assets, const source::Scene& scene);
/// After `bake_meshes`. Returns the first morph weight of each node.
std::vector<std::uint32_t> bake_deformers(BakedAssets& assets, const source::Scene& scene);
void bake_animations(BakedAssets& assets, const source::Scene& scene, std::span<const std::uint32_t> first_weights);

}  // namespace multum
