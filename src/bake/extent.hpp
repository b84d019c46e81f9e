// The extents of triangles.
#pragma once

#include <algorithm>

#include "bake/surface.hpp"
#include "mesh/tree_writer.hpp"

namespace multum {

/// Of triangles `first` up to `end`.
inline Extent extent_of(const Surface& surface, std::size_t first, std::size_t end) {
    Extent extent;
    for (std::size_t index = 3 * first; index < 3 * end; ++index) extent.include(surface.corner(index).position);
    return extent;
}

}  // namespace multum
