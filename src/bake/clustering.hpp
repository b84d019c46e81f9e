#pragma once

#include "bake/tree.hpp"

namespace multum {

/// Groups the triangles into full, compact clusters that face roughly one way.
/// A zero normal becomes that of its triangle, and triangles with two corners in one place are dropped.
Tree build_compact_tree(const Surface& surface);

}  // namespace multum
