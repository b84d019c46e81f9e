// Matrices and transforms. Results round to the nearest and saturate; a product with the identity is exact.
#pragma once

#include <multum/fixed.hpp>

#include "fixed/vector.hpp"

namespace multum {

/// The exponent of a result lies within +- this.
inline constexpr int max_linear_exponent = 256;

Linear operator*(const Linear& left, const Linear& right);
Vec3 operator*(const Linear& linear, const Vec3& vector);

/// `inner` applies first.
Affine operator*(const Affine& outer, const Affine& inner);
Vec3 operator*(const Affine& affine, const Vec3& point);

/// Scales, then rotates. The quaternion may have any length.
Linear rotation_and_scale(const Quaternion& rotation, const Vec3& scale);

/// A factor of `mantissa * 2^exponent`.
struct Stretch {
    std::int32_t mantissa = 0;
    int exponent = 0;

    /// floor(length * factor * 2^shift).
    [[nodiscard]] constexpr std::int64_t of(std::int64_t length, int shift = 0) const {
        return multiply_scaled(length, mantissa, exponent + shift);
    }
};

/// No vector grows by more. The bound is tight for a rotation with any scale before or after it.
Stretch largest_stretch(const Linear& linear);

}  // namespace multum
