// Barycentric weights and their slopes at an anchor, and the planes of attributes that follow from them.
// A value that may have any size is a mantissa below 2^30 times a power of two, per lane.
#pragma once

#include "raster/coverage.hpp"
#include "raster/mesh_view.hpp"
#include "raster/weight_planes.hpp"
#include "simd/arithmetic.hpp"
#include "simd/movement.hpp"

MULTUM_KERNELS_BEGIN

/// A value at the anchor, and its changes per pixel.
struct Tangent {
    I32 value;
    I32 dx;
    I32 dy;
};

struct Weights {
    std::array<Tangent, 2> corners;  // of the second and third
    I32 value_exponent;
    I32 slope_exponent;
    I32 x;  // the pixel that the values are for
    I32 y;
    Mask alone;  // no other pixel shares these weights

    /// The rise of an attribute from the first corner, given its rises to the others (below 2^30), over 2^31.
    [[nodiscard]] MULTUM_INLINE Tangent weigh(I32 to_second, I32 to_third) const {
        return {mul_q31(corners[0].value, to_second) + mul_q31(corners[1].value, to_third),
                mul_q31(corners[0].dx, to_second) + mul_q31(corners[1].dx, to_third),
                mul_q31(corners[0].dy, to_second) + mul_q31(corners[1].dy, to_third)};
    }

    /// Mantissas on the weights' scale as whole numbers at the anchor's pixel, times 2^exponent, modulo 2^32.
    [[nodiscard]] MULTUM_INLINE Tangent to_whole(const Tangent& mantissas, I32 exponent) const {
        const I32 slope_shift = slope_exponent + exponent;
        return {scale(mantissas.value, value_exponent + exponent), scale(mantissas.dx, slope_shift),
                scale(mantissas.dy, slope_shift)};
    }

    /// Moves the value from the anchor's pixel to the cell's first pixel, which is exact modulo 2^32.
    [[nodiscard]] MULTUM_INLINE Tangent at_cell_origin(const Tangent& whole) const {
        return {whole.value - (whole.dx * x) - (whole.dy * y), whole.dx, whole.dy};
    }
};

/// The shift that takes the largest of some magnitudes, all below 2^30, to 30 bits.
MULTUM_INLINE I32 headroom(I32 magnitudes) { return spare_bits(magnitudes) - splat(1); }

/// Weights that are linear on the screen, anchored at the pixel before the first corner. The corners are the
/// `PackedPoint`s of triangles below 64 pixels each way.
MULTUM_INLINE Weights screen_weights(I32 first, I32 second, I32 third) {
    const std::array to{as_i32(as_i16(second) - as_i16(first)), as_i32(as_i16(third) - as_i16(first))};
    const std::array to_x{left<16>(to[0]), left<16>(to[1])};  // in 2^-16 subpixels
    const std::array to_y{to[0] & splat(~0xffff), to[1] & splat(~0xffff)};
    const I32 area = mul_q31(to_x[0], to_y[1]) - mul_q31(to_x[1], to_y[0]);  // exactly four times
    const I32 size = Max(Abs(area), splat(1));
    const I32 area_shift = spare_bits(size);
    const I32 inverse = negate_if(area < splat(0), reciprocal(left(size, area_shift)));
    const I32 place = as_i32(as_i16(first) - splat16(255));
    const I32 past_x = left<23>(place) & splat(255 << 23);
    const I32 past_y = left<7>(place) & splat(255 << 23);
    const auto tangent = [&](I32 across, I32 down) MULTUM_LAMBDA {
        const I32 dx = mul_q31(across, inverse);
        const I32 dy = mul_q31(down, inverse);
        return Tangent{Neg(mul_q31(dx, past_x) + mul_q31(dy, past_y)), dx, dy};
    };
    const I32 exponent = area_shift + splat(subpixel_bits - 29 - 15);
    return {{tangent(to_y[1], Neg(to_x[1])), tangent(Neg(to_y[0]), to_x[0])},
            exponent,
            exponent,
            right_unsigned<24>(left<16>(place)) - splat(point_margin),
            right_unsigned<24>(place) - splat(point_margin),
            hn::FirstN(d32, 0)};
}

MULTUM_INLINE I32 value_at(const PlaneOf<I32>& plane, I32 x, I32 y) {
    return multiply_add(multiply_add(plane.origin, plane.dx, x), plane.dy, y);
}

/// Perspective-correct weights, less their references, around anchors in half pixels of the cell. An anchor is the
/// centre of 1, 2, 4 or 8 aligned pixels each way. The planes are those of `WeightPlanes`, from the cell's first pixel.
MULTUM_INLINE Weights perspective_weights(const std::array<PlaneOf<I32>, 2>& numerators, const PlaneOf<I32>& divisor,
                                          I32 exponent, I32 half_x, I32 half_y) {
    const I32 below = Max(value_at(divisor, half_x, half_y), splat(1));
    const I32 shift = spare_bits(below);
    const I32 inverse = reciprocal(left(below, shift));
    const I32 inverse_square = mul_q31(inverse, inverse);
    // In 2^-31 pixels: back to the pixel before the anchor, and on by the mean error of a tangent over its pixels.
    const auto step_back = [&](I32 half_pixels, I32 slope_below) MULTUM_LAMBDA {
        const I32 others = AndNot(half_pixels + splat(1), half_pixels);
        const I32 bend = scale(mul_q31(left<8>(slope_below), inverse), shift - splat(8));
        return multiply_add(left<30>(half_pixels & splat(1)), others * others, bend);
    };
    const I32 back_x = step_back(half_x, divisor.dx);
    const I32 back_y = step_back(half_y, divisor.dy);
    const I32 slopes_to_values = shift - splat(5);
    const auto tangent = [&](const PlaneOf<I32>& numerator) MULTUM_LAMBDA {
        const I32 above = value_at(numerator, half_x, half_y);
        const auto quotient_rule = [&](I32 slope_above, I32 slope_below) MULTUM_LAMBDA {
            return mul_q31(mul_q31(left<8>(slope_above), below) - mul_q31(above, left<8>(slope_below)), inverse_square);
        };
        const I32 dx = quotient_rule(numerator.dx, divisor.dx);
        const I32 dy = quotient_rule(numerator.dy, divisor.dy);
        return Tangent{mul_q31(above, inverse) - scale(mul_q31(dx, back_x) + mul_q31(dy, back_y), slopes_to_values), dx,
                       dy};
    };
    const I32 value_exponent = shift + exponent - splat(29);
    return {{tangent(numerators[0]), tangent(numerators[1])},
            value_exponent,
            Min(value_exponent + slopes_to_values, splat(30)),
            right<1>(half_x),
            right<1>(half_y),
            (half_x & splat(1)) == splat(0)};
}

MULTUM_KERNELS_END
