#pragma once

#include <multum/fixed.hpp>

namespace multum {

/// An image in the caller's memory, or a part of one.
struct Sprite {
    const Argb* pixels = nullptr;  // the top left one
    std::uint16_t width = 0;
    std::uint16_t height = 0;
    std::uint32_t stride = 0;  // pixels from one row to the next; 0: rows are packed
};

/// A rectangle, a glyph or a sprite, blended over the scene. It may reach beyond the target.
struct Mark {
    static constexpr std::uint64_t solid = ~std::uint64_t{0};

    /// 8x8 cells stretched over the rectangle; bit 8 * row + column is drawn if set. Row 0 is the top.
    std::uint64_t pattern = solid;
    std::int16_t x = 0;
    std::int16_t y = 0;
    std::uint16_t width = 0;
    std::uint16_t height = 0;
    Argb colour = 0xffffffff;
    /// Takes the pattern's place: stretched over the rectangle without filtering, and multiplied by the colour.
    /// It must last until the frame is drawn.
    const Sprite* sprite = nullptr;
};

}  // namespace multum
