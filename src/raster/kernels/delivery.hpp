// The way from a finished tile to the target: note what changed, reorder the channels, turn it, and store it.
#pragma once

#include "raster/kernels/output.hpp"
#include "raster/kernels/projection.hpp"

MULTUM_KERNELS_BEGIN

/// A hash of some blocks that is the same on every back end.
MULTUM_INLINE std::uint64_t hash_blocks(const Rect& blocks, TilePixels<Argb> colours) {
    Block state = same_block(0);
    for (std::int32_t y = blocks.top; y < blocks.bottom; ++y) {
        for (std::int32_t x = blocks.left; x < blocks.right; ++x) {
            const Block pixels = colours.read((y * cell_blocks) + x);
            MULTUM_UNROLL
            for (std::size_t k = 0; k < block_vectors; ++k) {  // one to one, as in MurmurHash3's finaliser
                const I32 mixed = (state[k] ^ pixels[k]) * splat(static_cast<std::int32_t>(0x85ebca6b));
                state[k] = (mixed ^ right_unsigned<15>(mixed)) * splat(static_cast<std::int32_t>(0xc2b2ae35));
            }
        }
    }
    std::array<std::uint32_t, 16> words;
    store_block(state, words.data());
    std::uint64_t hash = 0;
    for (const std::uint32_t word : words) hash = (std::rotl(hash, 29) ^ word) * 0x9e3779b97f4a7c15;
    return hash;
}

MULTUM_NOINLINE inline void note_changes(const ChangeGrid& changes, const Tile& tile, TilePixels<Argb> colours) {
    const Rect squares = tile.area.in_units(ChangeGrid::square_bits);
    for (std::int32_t y = squares.top; y < squares.bottom; ++y) {
        for (std::int32_t x = squares.left; x < squares.right; ++x) {
            const Rect pixels = Rect{x, y, x + 1, y + 1}.times(ChangeGrid::square_size).within(tile.area);
            changes.note(x + (tile.cell_x >> ChangeGrid::square_bits), y + (tile.cell_y >> ChangeGrid::square_bits),
                         hash_blocks(pixels.blocks(), colours));
        }
    }
}

MULTUM_INLINE I32 without_premultiplying(I32 colours) {
    const I32 alpha = right_unsigned<24>(colours);
    if (!any(((alpha + splat(1)) & splat(254)) > splat(0))) return colours;
    const Inverse inverse = invert(Max(alpha, splat(1)));
    I32 straight = left<24>(alpha);
    for (int shift = 0; shift < 24; shift += 8) {
        const I32 channel = Min(ShiftRightSame(colours, shift) & splat(255), alpha);
        straight |= ShiftLeftSame(right_rounded<20>(inverse.subpixels(channel) * splat(255)), shift);
    }
    return straight;
}

/// Whether the encoders need the colours in another form than the tile's, which is premultiplied ARGB.
MULTUM_INLINE bool needs_converting(const FormatLayout& layout) {
    return layout.red_low || layout.alpha == FormatLayout::Alpha::straight;
}

MULTUM_INLINE I32 converted(const FormatLayout& layout, I32 colours) {
    alignas(16) static constexpr std::uint8_t red_low[16] = {2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15};
    return layout.red_low ? as_i32(pick_bytes(colours, red_low, 0)) : without_premultiplying(colours);
}

/// Writes the turned blocks of an area as plain rows.
MULTUM_NOINLINE inline void turn_blocks(const Rect area, const Orientation turn, TilePixels<Argb> colours, Argb* rows) {
    const hn::Full128<std::int32_t> d;
    const std::ptrdiff_t pitch = turn.inverse().width;
    for (std::int32_t y = 0; y < turn.height; y += 4) {
        for (std::int32_t x = 0; x < turn.width; x += 4) {
            const auto* from = reinterpret_cast<std::int32_t*>(colours.at(pixel_number(area.left + x, area.top + y)));
            std::array block{hn::LoadU(d, from), hn::LoadU(d, from + 4), hn::LoadU(d, from + 8),
                             hn::LoadU(d, from + 12)};
            if (turn.rotation != Rotation::half) block = transpose(block);
            const Rect to = turn.turned({x, y, x + 4, y + 4});
            MULTUM_UNROLL
            for (std::int32_t i = 0; i < 4; ++i) {
                const std::ptrdiff_t row = to.top + (turn.rotation == Rotation::quarter ? i : 3 - i);
                hn::StoreU(turn.rotation == Rotation::three_quarters ? block[i] : hn::Reverse(d, block[i]), d,
                           reinterpret_cast<std::int32_t*>(rows) + (row * pitch) + to.left);
            }
        }
    }
}

/// The pixels of a tile that the band wants, in the tile's cell.
MULTUM_INLINE Rect wanted_part(const Output& output, const Tile& tile) {
    return tile.area.within(output.band.moved(-tile.cell_x, -tile.cell_y));
}

/// Spoils `colours`, and `spare`, which is as large.
inline void deliver(const Output& output, const Tile& tile, TilePixels<Argb> colours, Argb* spare) {
    if (output.changes.is_tracking()) note_changes(output.changes, tile, colours);
    if (needs_converting(output.layout)) {
        colours.change(tile.area.blocks(), [layout = output.layout](I32 pixels, std::size_t)
                                               MULTUM_LAMBDA { return converted(layout, pixels); });
    }
    const Rect& area = tile.area;
    const Rect wanted = wanted_part(output, tile);
    const Rect place = output.orientation.turned(wanted.moved(tile.cell_x, tile.cell_y));
    if (output.orientation.rotation == Rotation::upright) {
        store_area(output, place, RowsOfTile{colours, wanted.left, wanted.top});
        return;
    }
    const Orientation turn{area.right - area.left, area.bottom - area.top, output.orientation.rotation};
    turn_blocks(area, turn, colours, spare);
    const Rect part = turn.turned(wanted.moved(-area.left, -area.top));
    const std::ptrdiff_t pitch = turn.inverse().width;
    store_area(output, place, PlainRows{spare + (part.top * pitch) + part.left, pitch});
}

/// The same for a tile of one colour, when changes are not tracked.
inline void deliver_plain(const Output& output, const Tile& tile, Argb colour) {
    const I32 same = splat(static_cast<std::int32_t>(colour));
    const I32 pixels = needs_converting(output.layout) ? converted(output.layout, same) : same;
    Aligned<Argb, cell_size + (2 * lanes)> row;
    for (std::size_t x = 0; x < row.size(); x += lanes) store(pixels, &row[x]);
    store_area(output, output.orientation.turned(wanted_part(output, tile).moved(tile.cell_x, tile.cell_y)),
               PlainRows{row.data(), 0});
}

MULTUM_KERNELS_END
