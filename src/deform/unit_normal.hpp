#pragma once

#include "raster/wide_vector.hpp"

namespace multum {

/// Entry i is 127 * 2^22 / sqrt(i * 2^22), from i = 16 on.
inline constexpr auto normal_factors = [] {
    std::array<std::uint16_t, 194> factors{};
    for (std::size_t i = 16; i < factors.size(); ++i)
        factors[i] = static_cast<std::uint16_t>(square_root((std::uint64_t{127 * 127} << 22) / i));
    return factors;
}();

/// Of length 127, or along z if the vector is zero. It does not divide, which is slow on ARM.
inline Narrow3 unit_normal(const Wide3& vector) {
    const auto [x, y, z] = narrowed<14>(std::array<Wide3, 1>{vector})[0];
    const std::int32_t square = (x * x) + (y * y) + (z * z);  // 0, or 2^26 to 3 * 2^28
    if (square == 0) return {0, 0, 127};
    const std::int32_t before = normal_factors[square >> 22];
    const std::int32_t after = normal_factors[(square >> 22) + 1];
    const std::int32_t factor = before - (((before - after) * ((square >> 10) & 0xfff)) >> 12);  // within 1 in 2500
    const auto part = [factor](std::int32_t value) { return ((value * factor) + (1 << 21)) >> 22; };
    return {part(x), part(y), part(z)};
}

}  // namespace multum
