// Directions across lanes, in 2^-14.
#pragma once

#include "raster/kernels/projection.hpp"
#include "raster/wide_vector.hpp"

MULTUM_KERNELS_BEGIN

inline constexpr std::int32_t q14_one = 1 << 14;

MULTUM_INLINE I32 dot_q14(const Point& a, const Point& b) {
    return right<14>((a[0] * b[0]) + (a[1] * b[1]) + (a[2] * b[2]));
}

MULTUM_INLINE Point same_direction(const Direction& direction) {
    return {splat(direction[0] >> 16), splat(direction[1] >> 16), splat(direction[2] >> 16)};
}

struct Normalised {
    Point direction;  // zero for a zero vector
    /// One over the length is `inverse * 2^exponent`, with `inverse` from 2^29 to 2^30.
    I32 inverse;
    I32 exponent;
};

MULTUM_NOINLINE inline Normalised normalise(const Point& vector) {
    const I32 shift = spare_bits(Abs(vector[0]) | Abs(vector[1]) | Abs(vector[2])) - splat(17);
    Point short_vector{scale(vector[0], shift), scale(vector[1], shift), scale(vector[2], shift)};
    const I32 square =
        (short_vector[0] * short_vector[0]) + (short_vector[1] * short_vector[1]) + (short_vector[2] * short_vector[2]);
    const I32 doubling = IfThenElseZero(square < splat(1 << 28), splat(1));
    const I32 inverse = reciprocal_root(Max(left(square, doubling + doubling), splat(1 << 28)));
    for (I32& component : short_vector) component = mul_q31(left(component, doubling + splat(1)), inverse);
    return {short_vector, inverse, shift + doubling - splat(44)};
}

/// Normals from `first` on, times a matrix of at most 15 bits, and made unit again.
MULTUM_INLINE Point turned_normals(const std::int8_t* planes, std::size_t plane_size, std::size_t first,
                                   const std::array<Narrow3, 3>& matrix) {
    Point normal;
    for (std::size_t i = 0; i < 3; ++i) {
        normal[i] = splat(0);
        for (std::size_t j = 0; j < 3; ++j) normal[i] += load(planes + (j * plane_size) + first) * splat(matrix[i][j]);
    }
    return normalise(normal).direction;
}

MULTUM_KERNELS_END
