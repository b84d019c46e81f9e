// Fills `BakedAssets` from data that is already quantised. This layer has no floating point, so it gives the same
// bytes on every CPU. Materials, nodes and objects are plain structs that the caller appends itself.
//
//     const std::uint32_t texture = add_texture(assets, build_mip_chain(image, AlphaUse::ignored));
//     const TreeRoot tree = add_tree(assets, build_tree(surface, group_in_order(surface)));
//     const std::uint32_t mesh = add_mesh(assets, {.exponent = -29, .levels = {{.parts = {{tree, material}}}}});
#pragma once

#include <string_view>

#include "bake/bake.hpp"
#include "bake/cluster_writer.hpp"
#include "bake/mip_chain.hpp"
#include "bake/tree.hpp"

namespace multum {

struct PartRecipe {
    TreeRoot tree;  // from `add_tree`
    std::uint32_t material = 0;
};

struct LevelRecipe {
    std::vector<PartRecipe> parts;
    // As in `Level`.
    std::uint32_t error = 0;
    std::uint32_t silhouette_loss = 0;
    std::uint32_t least_coverage = 0;
};

struct MeshRecipe {
    Vec3 centre{};  // as in `Mesh`
    std::int32_t exponent = 0;
    std::vector<LevelRecipe> levels;
    std::string_view name;
    TreeRoot group;  // only its extent and radius count: those of any objects that draw level 0
};

// Each returns what other tables refer to the new entry by, and throws std::runtime_error if a table would overflow.

std::uint32_t add_texture(BakedAssets& assets, const MipChain& chain);
/// Keeps `cluster_tail_words` after the last cluster.
TreeRoot add_tree(BakedAssets& assets, const Tree& tree);
std::uint32_t add_mesh(BakedAssets& assets, const MeshRecipe& recipe);
std::uint32_t add_name(BakedAssets& assets, std::string_view name);

/// Throws if a table of this many entries cannot be indexed in 31 bits. `what` names them.
std::uint32_t checked_size(std::uint64_t entries, const char* what);

}  // namespace multum
