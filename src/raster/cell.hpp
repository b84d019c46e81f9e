// The screen is a fixed grid of cells of 128x128 pixels, each of 32x32 blocks of 4x4 pixels. Every plane is anchored
// to a cell and every shared value to a block, so the picture does not depend on how tiles divide the cells.
//
// Within a cell, the centre of pixel (x, y) is at (256 x, 256 y) subpixels.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <multum/renderer.hpp>

namespace multum {

inline constexpr int cell_bits = 7;
inline constexpr std::int32_t cell_size = 1 << cell_bits;
inline constexpr std::int32_t cell_blocks = cell_size / 4;
static_assert(cell_size == max_tile_size);

/// Pixels from (left, top) up to, but without, (right, bottom).
struct Rect {
    std::int32_t left;
    std::int32_t top;
    std::int32_t right;
    std::int32_t bottom;

    [[nodiscard]] constexpr bool empty() const { return left >= right || top >= bottom; }

    [[nodiscard]] constexpr Rect moved(std::int32_t x, std::int32_t y) const {
        return {left + x, top + y, right + x, bottom + y};
    }

    [[nodiscard]] constexpr Rect within(const Rect& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }

    [[nodiscard]] constexpr Rect times(std::int32_t factor) const {
        return {left * factor, top * factor, right * factor, bottom * factor};
    }

    /// The squares of 2^bits pixels each way that it touches.
    [[nodiscard]] constexpr Rect in_units(int bits) const {
        const std::int32_t spare = (1 << bits) - 1;
        return {left >> bits, top >> bits, (right + spare) >> bits, (bottom + spare) >> bits};
    }

    [[nodiscard]] constexpr Rect blocks() const { return in_units(2); }
};

/// A rectangle of whole blocks inside one cell, drawn in one go by one thread.
struct Tile {
    std::int32_t cell_x;  // the cell's corner, in pixels of the target
    std::int32_t cell_y;
    std::int32_t centre_x;  // the view axis, in half pixels from the centre of the cell's first pixel
    std::int32_t centre_y;
    Rect area;  // in pixels of the cell
};

/// A bit for each pixel of a cell that already has its owner, by block.
using TakenPixels = std::array<std::uint16_t, std::size_t{cell_blocks} * cell_blocks>;

/// Blocks are numbered row by row, and a pixel's number is 16 times its block's plus its place in the block.
constexpr std::size_t pixel_number(std::size_t x, std::size_t y) {
    return (16 * ((y / 4 * cell_blocks) + (x / 4))) + (y % 4 * 4) + (x % 4);
}

/// Bit 4 * row + column for the first columns and rows of a 4x4 grid. Each count is from 0 to `cell_blocks`.
inline std::uint32_t grid_corner(std::size_t columns, std::size_t rows) {
    static constexpr auto bits = [] {
        std::array<std::array<std::uint16_t, cell_blocks + 1>, 2> made{};
        for (int count = 0; count <= cell_blocks; ++count) {
            made[0][count] = static_cast<std::uint16_t>(((1 << std::min(count, 4)) - 1) * 0x1111);
            made[1][count] = static_cast<std::uint16_t>((1 << (4 * std::min(count, 4))) - 1);
        }
        return made;
    }();
    return bits[0][columns] & bits[1][rows];
}

/// Likewise for the pixels of the first block that are in a rectangle, which touches it.
constexpr std::uint32_t pixels_in_block(const Rect& rect) {
    const Rect part = rect.within({0, 0, 4, 4});
    return (((1U << part.right) - (1U << part.left)) * 0x1111) & ((1U << (4 * part.bottom)) - (1U << (4 * part.top)));
}

/// Added to every depth, which keeps rounded planes above the cleared depth, 0.
inline constexpr std::int32_t depth_floor = 256;

/// No pixel of a triangle is nearer than its nearest corner by more than this, whatever the rounding of its plane.
constexpr std::int32_t depth_slack(std::int32_t nearest) { return (nearest >> 9) + 256; }

}  // namespace multum
