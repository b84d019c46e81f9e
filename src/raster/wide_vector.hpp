// Exact products of 32-bit vectors, and the way back to 32 bits.
#pragma once

#include <array>
#include <cstdint>

#include "fixed/vector.hpp"

namespace multum {

using Narrow3 = std::array<std::int32_t, 3>;  // within +-2^30
using Wide3 = std::array<std::int64_t, 3>;

constexpr std::int64_t dot(const Narrow3& a, const Narrow3& b) {
    return (std::int64_t{a[0]} * b[0]) + (std::int64_t{a[1]} * b[1]) + (std::int64_t{a[2]} * b[2]);
}

/// floor(vector * 2^shift), which must fit.
constexpr Narrow3 narrowed(const Wide3& vector, int shift) {
    return {static_cast<std::int32_t>(scaled(vector[0], shift)), static_cast<std::int32_t>(scaled(vector[1], shift)),
            static_cast<std::int32_t>(scaled(vector[2], shift))};
}

template <std::size_t count>
constexpr int magnitude_bits_of(const std::array<Wide3, count>& vectors) {
    std::uint64_t all = 0;
    for (const Wide3& vector : vectors) all |= magnitude(vector[0]) | magnitude(vector[1]) | magnitude(vector[2]);
    return get_bit_width(all);
}

/// The vectors scaled by one power of two, so that the largest component has `bits` bits.
template <int bits, std::size_t count>
constexpr std::array<Narrow3, count> narrowed(const std::array<Wide3, count>& vectors) {
    const int shift = bits - magnitude_bits_of(vectors);
    std::array<Narrow3, count> result;
    for (std::size_t i = 0; i < count; ++i) result[i] = narrowed(vectors[i], shift);
    return result;
}

/// The inverse transpose times the determinant, scaled by a power of two to 30 bits.
constexpr std::array<Narrow3, 3> cofactors(const std::array<Narrow3, 3>& rows) {
    return narrowed<30>(std::array{cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1])});
}

}  // namespace multum
