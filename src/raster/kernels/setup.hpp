// The planes of triangles below 64 pixels each way, one triangle a lane.
#pragma once

#include "raster/kernels/vertices.hpp"
#include "raster/kernels/weights.hpp"

MULTUM_KERNELS_BEGIN

/// Adds `depth_slack`.
MULTUM_INLINE I32 with_slack(I32 nearest) { return nearest + right<9>(nearest) + splat(depth_slack(0)); }

/// Subpixel x and y, and depth, at three corners.
struct LaneTriangles {
    std::array<Point, 3> corners;

    [[nodiscard]] MULTUM_INLINE I32 least(std::size_t j) const {
        return Min(corners[0][j], Min(corners[1][j], corners[2][j]));
    }
    [[nodiscard]] MULTUM_INLINE I32 most(std::size_t j) const {
        return Max(corners[0][j], Max(corners[1][j], corners[2][j]));
    }
    [[nodiscard]] MULTUM_INLINE I32 rise(std::size_t corner, std::size_t j) const {
        return corners[corner][j] - corners[0][j];
    }

    /// Of the edge from corner i to the next, in subpixels across or down.
    [[nodiscard]] MULTUM_INLINE I32 length(std::size_t i) const {
        const Point& to = corners[(i + 1) % 3];
        return Max(Abs(to[0] - corners[i][0]), Abs(to[1] - corners[i][1]));
    }

    MULTUM_INLINE void reverse(Mask where) {
        MULTUM_UNROLL
        for (std::size_t j = 0; j < 3; ++j) {
            const I32 second = corners[1][j];
            corners[1][j] = IfThenElse(where, corners[2][j], second);
            corners[2][j] = IfThenElse(where, second, corners[2][j]);
        }
    }

    /// A plane over pixels that is not negative inside a clockwise triangle, nor on this edge if it is a top or left
    /// one.
    [[nodiscard]] MULTUM_INLINE Tangent edge(std::size_t i) const {
        const Point& from = corners[i];
        const Point& to = corners[(i + 1) % 3];
        const I32 dx = from[1] - to[1];
        const I32 dy = to[0] - from[0];
        const I32 bias = hn::VecFromMask(d32, left<15>(dx) + dy < splat(1));
        return {right<subpixel_bits>(bias - (dx * from[0]) - (dy * from[1])), dx, dy};
    }

    /// A plane over pixels. Within a clockwise triangle it is off by less than `depth_slack`.
    [[nodiscard]] MULTUM_INLINE Tangent depth() const {
        const I32 area = (rise(1, 0) * rise(2, 1)) - (rise(2, 0) * rise(1, 1));
        const I32 area_shift = spare_bits(area);
        // Slopes mean nothing across a quarter of a subpixel.
        const Mask sound = area > right<2>(Max(Max(length(0), length(1)), length(2)));
        const I32 inverse = IfThenElseZero(sound, reciprocal(left(area, area_shift)));
        const I32 shift = Max(Min(spare_bits(rise(1, 2)), spare_bits(rise(2, 2))) - splat(1), splat(0));
        const I32 to_second = left(rise(1, 2), shift);
        const I32 to_third = left(rise(2, 2), shift);
        const I32 dx =
            mul_q31(mul_q31(to_second, left<16>(rise(2, 1))) - mul_q31(to_third, left<16>(rise(1, 1))), inverse);
        const I32 dy =
            mul_q31(mul_q31(to_third, left<16>(rise(1, 0))) - mul_q31(to_second, left<16>(rise(2, 0))), inverse);
        const I32 exponent = area_shift - shift + splat(subpixel_bits - 14);
        const Point& first = corners[0];
        const I32 past_pixel =
            mul_q31(dx, left<23>(first[0] & splat(255))) + mul_q31(dy, left<23>(first[1] & splat(255)));
        const I32 whole_dx = scale(dx, exponent);
        const I32 whole_dy = scale(dy, exponent);
        return {first[2] - scale(past_pixel, exponent) - (whole_dx * right<subpixel_bits>(first[0])) -
                    (whole_dy * right<subpixel_bits>(first[1])),
                whole_dx, whole_dy};
    }

    /// Whether one plane for each attribute would be off by over an eighth of a pixel, for a perspective view.
    /// Along an edge the error is its length * (depth's rise / depth) / 4, and inside up to a third more.
    [[nodiscard]] MULTUM_INLINE Mask curved() const {
        const auto along = [&](std::size_t i) MULTUM_LAMBDA {
            return mul_q31(Abs(corners[(i + 1) % 3][2] - corners[i][2]), left<17>(length(i)));
        };
        const I32 bend = Max(Max(along(0), along(1)), along(2));
        return bend > right<7>(least(2) - splat(depth_floor));
    }
};

MULTUM_KERNELS_END
