// Vectors and quaternions. Results saturate at +-`wide_limit`.
#pragma once

#include <cstddef>
#include <optional>

#include <multum/fixed.hpp>

#include "fixed/scalar.hpp"

namespace multum {

constexpr Vec3 sum(const Vec3& a, const Vec3& b) {
    Vec3 result{};
    for (std::size_t i = 0; i < 3; ++i) result[i] = saturated(saturated(a[i]) + saturated(b[i]));
    return result;
}

/// a - b.
constexpr Vec3 difference(const Vec3& a, const Vec3& b) {
    return sum(a, {-saturated(b[0]), -saturated(b[1]), -saturated(b[2])});
}

/// dot(vector, weights) * 2^shift to the nearest. No weight is beyond +-2^30.
constexpr std::int64_t dot(const Vec3& vector, const std::array<std::int32_t, 3>& weights, int shift = -30) {
    return ProductSum().add(vector[0], weights[0]).add(vector[1], weights[1]).add(vector[2], weights[2]).rounded(shift);
}

/// In units of 2^-60. No component is beyond +-2^30.
constexpr Vec3 cross(const Direction& a, const Direction& b) {
    const auto minor = [&](std::size_t i, std::size_t j) { return (Q32{a[i]} * b[j]) - (Q32{a[j]} * b[i]); };
    return {minor(1, 2), minor(2, 0), minor(0, 1)};
}

/// Good to 30 bits.
Q32 length(const Vec3& vector);

/// The unit vector along a vector in any units; none along zero.
std::optional<Direction> normalised(const Vec3& vector);
/// Likewise, but zero gives no rotation.
Quaternion normalised_rotation(const std::array<std::int64_t, 4>& rotation);

/// Turns from `from` to `to` at a steady rate, the shorter way. Both are unit; `fraction` is 0 to 1.
Quaternion slerp(Quaternion from, Quaternion to, Q30 fraction);

}  // namespace multum
