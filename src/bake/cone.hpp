#pragma once

#include "bake/surface.hpp"
#include "mesh/cone.hpp"

namespace multum {

/// Of the triangle whose indices start at `first`.
inline Point face_normal(const Surface& surface, std::size_t first) {
    return face_normal(surface.corner(first).position, surface.corner(first + 1).position,
                       surface.corner(first + 2).position);
}

}  // namespace multum
