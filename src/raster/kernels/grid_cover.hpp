// Which points of a 4x4 grid, of pixels or of blocks, triangles cover. One triangle has a 16-bit lane.
#pragma once

#include "simd/narrow.hpp"

MULTUM_KERNELS_BEGIN

/// An edge's value at the first point of a grid, and its changes from point to point. It is negative outside.
struct GridEdge {
    I16 value;
    I16 dx;
    I16 dy;
};

/// Bit 4 * row + column is set for each point of a square grid at which no edge is negative.
template <int side>
MULTUM_INLINE I16 inside_grid(const std::array<GridEdge, 3>& edges) {
    std::array<I16, 3> row{edges[0].value, edges[1].value, edges[2].value};
    I16 outside = splat16(0);
    MULTUM_UNROLL
    for (int j = 0; j < side; ++j) {
        std::array<I16, 3> at = row;
        MULTUM_UNROLL
        for (int i = 0; i < side; ++i) {
            outside = shift_in_sign(outside, Or3(at[0], at[1], at[2]));
            at = {at[0] + edges[0].dx, at[1] + edges[1].dx, at[2] + edges[2].dx};
        }
        if constexpr (side < 4) outside = hn::ShiftRight<4 - side>(outside);
        row = {row[0] + edges[0].dy, row[1] + edges[1].dy, row[2] + edges[2].dy};
    }
    if constexpr (side < 4) outside = hn::ShiftRight<4 * (4 - side)>(outside);
    return Not(outside);  // with any bits beyond the grid
}

/// The same within as many columns and rows as `size` says, from 0 to 4.
MULTUM_INLINE I16 grid_bits(const std::array<GridEdge, 3>& edges, const std::array<I16, 2>& size) {
    alignas(16) static constexpr std::uint16_t columns[8] = {0, 0x1111, 0x3333, 0x7777, 0xffff};
    alignas(16) static constexpr std::uint16_t rows[8] = {0, 0xf, 0xff, 0xfff, 0xffff};
    const I16 wanted = look_up_halves(columns, size[0]) & look_up_halves(rows, size[1]);
    if constexpr (lanes == 4) {  // wider vectors seldom hold only the smaller sizes
        const std::int32_t side = greatest_lane(Max(size[0], size[1]));
        if (side <= 2) return wanted & inside_grid<2>(edges);
        if (side == 3) return wanted & inside_grid<3>(edges);
    }
    return wanted & inside_grid<4>(edges);
}

/// The corners of a vector of triangles, as the halves of `PackedPoint`s.
struct NarrowTriangles {
    std::array<I16, 3> x;
    std::array<I16, 3> y;

    /// From `first` on in three lists of points.
    template <class Points>
    static MULTUM_INLINE NarrowTriangles load(const Points& points, std::size_t first) {
        const auto [ax, ay] = load_halves(points[0].data() + first);
        const auto [bx, by] = load_halves(points[1].data() + first);
        const auto [cx, cy] = load_halves(points[2].data() + first);
        return {{ax, bx, cx}, {ay, by, cy}};
    }

    /// Has the sign of the area, which is positive if they run clockwise. Meaningless for large triangles.
    [[nodiscard]] MULTUM_INLINE I16 turn() const {
        return saturated(cross_product(x[1] - x[0], y[2] - y[0], x[2] - x[0], y[1] - y[0]));
    }

    MULTUM_INLINE void reverse(Mask16 where) {
        x = {x[0], IfThenElse(where, x[2], x[1]), IfThenElse(where, x[1], x[2])};
        y = {y[0], IfThenElse(where, y[2], y[1]), IfThenElse(where, y[1], y[2])};
    }

    /// For a grid from `origin` on, with a point every 2^(8 + `zoom_bits`) / `zoom` subpixels. Where that is a pixel,
    /// the edges are exact, top and left ones included.
    template <int zoom_bits>
    [[nodiscard]] MULTUM_INLINE std::array<GridEdge, 3> edges(const std::array<I16, 2>& origin, I16 zoom) const {
        std::array<I16, 3> u;
        std::array<I16, 3> v;
        MULTUM_UNROLL
        for (std::size_t i = 0; i < 3; ++i) {
            u[i] = (x[i] - origin[0]) * zoom;
            v[i] = (y[i] - origin[1]) * zoom;
        }
        std::array<GridEdge, 3> made;
        MULTUM_UNROLL
        for (std::size_t i = 0; i < 3; ++i) {
            const std::size_t to = (i + 1) % 3;
            const I16 dx = v[i] - v[to];
            const I16 dy = u[to] - u[i];
            const I16 bias = hn::VecFromMask(d16, dx - hn::VecFromMask(d16, dy > splat16(0)) < splat16(1));
            made[i] = {upper_halves<8 + (2 * zoom_bits)>(add_narrow(cross_product(u[i], v[to], v[i], u[to]), bias)),
                       hn::ShiftRight<zoom_bits>(dx), hn::ShiftRight<zoom_bits>(dy)};
        }
        return made;
    }
};

MULTUM_KERNELS_END
