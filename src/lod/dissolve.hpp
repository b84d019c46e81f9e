// Which pixels each of two levels has while one dissolves into the other.
#pragma once

#include <array>
#include <cstdint>

#include <multum/assets.hpp>

namespace multum {

/// Pixels of a 4x4 block that repeats over the target: bit 4 * row + column.
using Stipple = std::uint16_t;
inline constexpr Stipple whole_block = 0xffff;
inline constexpr std::uint32_t block_pixels = 16;

/// Entry n has the first n pixels of a Bayer matrix, so each holds the one before.
inline constexpr std::array<Stipple, block_pixels + 1> bayer_stipples = [] {
    constexpr std::array<std::uint32_t, block_pixels> order{0, 10, 2, 8, 5, 15, 7, 13, 1, 11, 3, 9, 4, 14, 6, 12};
    std::array<Stipple, block_pixels + 1> all{};
    for (std::size_t n = 0; n < block_pixels; ++n) all[n + 1] = static_cast<Stipple>(all[n] | (1U << order[n]));
    return all;
}();
static_assert(bayer_stipples.back() == whole_block);

/// What to draw of an object. Each pixel belongs to exactly one of the two levels.
struct ShownLevels {
    std::uint32_t level = 0;
    std::uint32_t leaving = none;
    Stipple stipple = whole_block;  // of `level`

    [[nodiscard]] constexpr Stipple pixels_of(std::uint32_t which) const {
        if (which == level) return stipple;
        return which == leaving ? static_cast<Stipple>(~stipple) : Stipple{0};
    }
};

}  // namespace multum
