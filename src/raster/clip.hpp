#pragma once

#include <array>
#include <cstddef>

#include "raster/mesh_view.hpp"
#include "raster/wide_vector.hpp"

namespace multum {

/// A convex polygon in clip space. Each plane adds at most one corner; the rest is room for rounding.
struct Polygon {
    static constexpr std::size_t capacity = 16;
    std::array<Narrow3, capacity> corners;
    std::size_t count;
};

/// Where the way from a point beyond the near plane to one before it meets that plane.
Narrow3 cut_at_near(const Narrow3& inner, const Narrow3& outer, const MeshView& view);

/// Cuts a triangle at the near and far planes and the guard band. Triangles that share an edge get the same cuts.
Polygon clip(const std::array<Narrow3, 3>& triangle, const MeshView& view);

/// Whether `clip` leaves this point alone.
constexpr bool is_in_view_volume(const Narrow3& point, const MeshView& view) {
    const auto [x, y, w] = point;
    const std::int32_t divisor = view.fixed_divisor != 0 ? view.fixed_divisor : w;
    return w >= view.near && w <= view.far && std::max(x, y) <= divisor && std::min(x, y) >= -divisor;
}

}  // namespace multum
