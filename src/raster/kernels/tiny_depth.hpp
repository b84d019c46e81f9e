// The depth of a tiny triangle's pixels. Most such triangles cover one, so each pixel weighs its corners afresh, which
// costs less than a plane.
#pragma once

#include "raster/coverage.hpp"
#include "raster/kernels/grid_cover.hpp"
#include "simd/arithmetic.hpp"

MULTUM_KERNELS_BEGIN

/// The weights of the second and third corners at a point inside each triangle, in 2^-15.
MULTUM_INLINE std::array<I16, 2> corner_weights(const NarrowTriangles& triangles, I16 x, I16 y) {
    using Way = std::array<I16, 2>;
    const auto way_to = [&](I16 to_x, I16 to_y)
                            MULTUM_LAMBDA { return Way{to_x - triangles.x[0], to_y - triangles.y[0]}; };
    const auto area = [](const Way& a, const Way& b) MULTUM_LAMBDA { return cross_product(a[0], b[1], a[1], b[0]); };
    const Way second = way_to(triangles.x[1], triangles.y[1]);
    const Way third = way_to(triangles.x[2], triangles.y[2]);
    const Way point = way_to(x, y);
    const Widened whole = area(second, third);
    const Widened shift{spare_bits(whole[0]), spare_bits(whole[1])};
    const auto leading = [&](const Widened& part)
                             MULTUM_LAMBDA { return upper_halves({left(part[0], shift[0]), left(part[1], shift[1])}); };
    const I16 sign = BroadcastSignBit(leading(whole));
    const NarrowDivisor divisor(leading(whole) ^ sign);
    return {divisor.share(leading(area(point, third)) ^ sign), divisor.share(leading(area(second, point)) ^ sign)};
}

/// For `2 * lanes` pixels, given as a tag * 2^16 + y * 128 + x, with their triangles' corners from `first` on.
/// Makes them `Fragment`s, and stores their depths.
template <class Corners>
MULTUM_INLINE void find_tiny_depths(Fragment* pixels, const Corners& points, const Corners& corner_depths,
                                    std::size_t first, std::int32_t* depths) {
    const I16 place = load_halves(pixels)[0];
    const I16 bias = splat16(point_bias);
    const std::array weights =
        corner_weights(NarrowTriangles::load(points, first), hn::ShiftLeft<subpixel_bits>(place & splat16(127)) + bias,
                       ((place + place) & splat16(127 << subpixel_bits)) + bias);
    MULTUM_UNROLL
    for (std::size_t half = 0; half < 2; ++half) {
        const auto corner = [&](std::size_t i)
                                MULTUM_LAMBDA { return load(&corner_depths[i][first + (half * lanes)]); };
        const I32 depth = corner(0) + mul_q31(corner(1) - corner(0), as_upper_halves(weights[0], half)) +
                          mul_q31(corner(2) - corner(0), as_upper_halves(weights[1], half));
        store(Max(depth, splat(depth_floor)), depths + (half * lanes));
        const I32 listed = load(pixels + (half * lanes));
        const I32 within_row = select_bits(splat(0xc), right<5>(listed), left<2>(listed));
        store(select_bits(splat(0x1fc), within_row, listed), pixels + (half * lanes));
    }
}

MULTUM_KERNELS_END
