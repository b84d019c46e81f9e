// Draws the overlay's marks over a finished tile.
#pragma once

#include <multum/mark.hpp>

#include "raster/kernels/compose.hpp"

MULTUM_KERNELS_BEGIN

/// The pixels of a tile that a mark lies over.
MULTUM_INLINE Rect mark_in_tile(const Mark& mark, const Tile& tile) {
    return Rect{mark.x, mark.y, mark.x + mark.width, mark.y + mark.height}
        .moved(-tile.cell_x, -tile.cell_y)
        .within(tile.area);
}

/// Each pixel takes the texel under its centre. `area` is not empty.
MULTUM_NOINLINE inline void draw_sprite(const Mark& mark, const Rect& area, const Tile& tile,
                                        TilePixels<Argb> colours) {
    const Sprite& sprite = *mark.sprite;
    if (sprite.pixels == nullptr || sprite.width == 0 || sprite.height == 0) return;
    const auto texel_at = [](std::int32_t pixel, std::uint32_t texels, std::uint32_t pixels) {
        return ((static_cast<std::uint32_t>(pixel) * texels) + (texels / 2)) / pixels;
    };
    std::array<std::uint16_t, cell_size> columns;
    for (std::int32_t x = area.left; x < area.right; ++x)
        columns[x] = static_cast<std::uint16_t>(texel_at(x + tile.cell_x - mark.x, sprite.width, mark.width));
    Aligned<Argb, cell_size> texels{};  // clear outside the area
    const std::size_t stride = sprite.stride != 0 ? sprite.stride : sprite.width;
    for (std::int32_t y = area.top; y < area.bottom; ++y) {
        const Argb* row = sprite.pixels + (stride * texel_at(y + tile.cell_y - mark.y, sprite.height, mark.height));
        for (std::int32_t x = area.left; x < area.right; ++x) texels[x] = row[columns[x]];
        for (std::int32_t x = area.left & -static_cast<std::int32_t>(lanes); x < area.right; x += lanes) {
            const I32 over = by_channel(load(&texels[x]), splat(static_cast<std::int32_t>(mark.colour)),
                                        [](U16 texel, U16 factor) MULTUM_LAMBDA { return texel * factor; });
            colours.write_row(x, y, blend(colours.read_row(x, y), over));
        }
    }
}

inline void draw_mark(const Mark& mark, const Tile& tile, TilePixels<Argb> colours) {
    const Rect area = mark_in_tile(mark, tile);
    if (area.empty()) return;
    if (mark.sprite != nullptr) {
        draw_sprite(mark, area, tile, colours);
        return;
    }
    const I32 colour = splat(static_cast<std::int32_t>(mark.colour));
    const bool opaque = mark.colour >= 0xff000000;
    for (std::int32_t x = area.left & -static_cast<std::int32_t>(lanes); x < area.right; x += lanes) {
        // The bit of a pattern's row that each lane shows; none outside the mark.
        const I32 column = counting() + splat(x);
        const I32 eighths = left<3>(column + splat(tile.cell_x - mark.x));
        I32 bit = splat(1);
        for (std::int32_t cell = 1; cell < 8 && mark.pattern != Mark::solid; ++cell) {
            bit = IfThenElse(eighths < splat(cell * mark.width), bit, bit + bit);
        }
        bit = IfThenElseZero(And(column > splat(area.left - 1), column < splat(area.right)), bit);
        std::int32_t pattern_row = 0;
        for (std::int32_t y = area.top; y < area.bottom; ++y) {
            while (8 * (y + tile.cell_y - mark.y) >= (pattern_row + 1) * mark.height) ++pattern_row;
            const auto cells = static_cast<std::int32_t>((mark.pattern >> (8 * pattern_row)) & 255);
            const I32 under = colours.read_row(x, y);
            colours.write_row(
                x, y, IfThenElse((splat(cells) & bit) > splat(0), opaque ? colour : blend(under, colour), under));
        }
    }
}

MULTUM_KERNELS_END
