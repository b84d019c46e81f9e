// One geometry on one grid, baked in ever coarser versions. Any number of primitives share it.
#pragma once

#include "bake/bindings.hpp"
#include "bake/quantise.hpp"
#include "bake/silhouette.hpp"
#include "bake/tree.hpp"

namespace multum {

struct BakedVersion {
    Tree tree;  // once it is stored, only the root is left
    std::uint32_t error = 0;
    Silhouette silhouette;
    bool stored = false;
};

/// Which versions a shape needs.
enum class Chain : std::uint8_t {
    finest,    // with no silhouette
    measured,  // the finest, with its silhouette
    full,
    distant,  // from a small share of the triangles on
};

struct Shape {
    std::uint32_t geometry = 0;
    Grid grid;
    Extent frame;  // of the mesh, for silhouettes
    Chain chain = Chain::finest;
    bool textured = false;
    bool stroked = false;                // points or lines
    bool loose = true;                   // as for `Simplifier`
    bool alone = true;                   // the only primitive of each mesh that has it
    std::vector<BakedVersion> versions;  // finest first; none if no triangle is left
    std::optional<Motion> motion;        // if a deformed mesh has it
};

void build_versions(Shape& shape, const source::Geometry& geometry);

/// For `Level::error`.
std::uint32_t rounded_error(double error);

}  // namespace multum
