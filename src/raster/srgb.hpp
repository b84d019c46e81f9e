#pragma once

#include <array>
#include <cstdint>

namespace multum {

inline constexpr int linear_light_bits = 12;

/// The sRGB byte for each linear value from 0 to 1, in 4096ths.
extern const std::array<std::uint8_t, (1 << linear_light_bits) + 1> srgb_from_linear;

}  // namespace multum
