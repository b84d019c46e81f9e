#pragma once

#include "bake/quantise.hpp"
#include "bake/tree.hpp"

namespace multum {

/// The tree of one or more quads that stand for points or lines; see `Stroke`. They have no area, so they get no
/// coarser levels.
Tree build_stroke_tree(source::Geometry geometry, const Grid& grid, bool with_uvs, const Motion* motion);

}  // namespace multum
