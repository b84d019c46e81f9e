// From mesh coordinates to clip space, and on to subpixels and depth.
#pragma once

#include "raster/cell.hpp"
#include "raster/mesh_view.hpp"
#include "simd/arithmetic.hpp"
#include "simd/movement.hpp"

MULTUM_KERNELS_BEGIN

using Point = std::array<I32, 3>;

/// A `MeshView` in each lane. All lanes have the same kind of projection.
struct Views {
    std::array<Columns, 3> rows;
    I32 near;
    I32 far;
    I32 depth_factor;
    I32 depth_exponent;
    I32 fixed_divisor;
    bool perspective;

    /// `doubled` is in half mesh coordinates.
    [[nodiscard]] MULTUM_INLINE Point to_clip(const Point& doubled) const {
        Point clip;
        MULTUM_UNROLL
        for (std::size_t i = 0; i < 3; ++i) {
            clip[i] = rows[i][3] + mul_q31(doubled[0], rows[i][0]) + mul_q31(doubled[1], rows[i][1]) +
                      mul_q31(doubled[2], rows[i][2]);
        }
        return clip;
    }

    [[nodiscard]] MULTUM_INLINE I32 divisor(I32 w) const { return perspective ? w : fixed_divisor; }
};

MULTUM_INLINE Views same_view(const MeshView& view, bool perspective) {
    return {{spread_quads(same_quad(view.rows[0])), spread_quads(same_quad(view.rows[1])),
             spread_quads(same_quad(view.rows[2]))},
            splat(view.near),
            splat(view.far),
            splat(view.depth_factor),
            splat(view.depth_exponent),
            splat(view.fixed_divisor),
            perspective};
}

/// One over a positive divisor.
struct Inverse {
    /// `fine` has this many bits below a subpixel.
    static constexpr int fine_bits = 29 - guard_band_bits - subpixel_bits;

    I32 shift;     // the divisor's spare bits
    I32 mantissa;  // 2^60 / (divisor << shift)

    /// Subpixels from the view axis, for a clip coordinate no larger than the divisor.
    [[nodiscard]] MULTUM_INLINE I32 subpixels(I32 coordinate) const {
        return right_rounded<fine_bits>(mul_q31(left(coordinate, shift), mantissa));
    }

    /// The same before rounding, for any coordinate. A larger one ends somewhere from the guard band's edge on.
    [[nodiscard]] MULTUM_INLINE I32 fine(I32 coordinate, I32 divisor) const {
        return mul_q31(left_limited(coordinate, shift, divisor), mantissa);
    }
};

MULTUM_INLINE Inverse invert(I32 divisor) {
    const I32 shift = spare_bits(divisor);
    return {shift, reciprocal(left(divisor, shift))};
}

/// `w` lies between the near and far planes, and `inverse` is that of its divisor.
MULTUM_INLINE I32 depth_at(const Views& views, I32 w, const Inverse& inverse) {
    if (!views.perspective)
        return scale(mul_q31(views.far - w, views.depth_factor), views.depth_exponent) + splat(depth_floor);
    return scale(mul_q31(inverse.mantissa, views.depth_factor), views.depth_exponent + splat(1) + inverse.shift) +
           splat(depth_floor);
}

/// The first pixel whose centre is not before this many subpixels.
MULTUM_INLINE I32 first_pixel_from(I32 subpixels) { return right<subpixel_bits>(subpixels + splat(255)); }

MULTUM_KERNELS_END
