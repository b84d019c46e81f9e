// A tile's depth, with a bound on each block's farthest pixel. Higher is nearer.
#pragma once

#include <algorithm>
#include <bit>
#include <span>

#include "raster/kernels/tile_pixels.hpp"
#include "simd/arithmetic.hpp"

MULTUM_KERNELS_BEGIN

class DepthTile {
public:
    DepthTile(std::span<std::int32_t> memory, const Rect& area)
        : pixels_(memory.data(), area.top), blocks_(area.blocks()) {}

    [[nodiscard]] TilePixels<std::int32_t> pixels() const { return pixels_; }

    [[nodiscard]] const Rect& blocks() const { return blocks_; }

    void clear() {
        pixels_.fill(blocks_, 0);
        forget_bounds();
        cleared_ = true;
    }

    /// Moves the pixels that are not taken back by the least step, so that only the first surface to have won each
    /// of them wins it again.
    void reopen(const TakenPixels& taken) {
        for (std::int32_t y = blocks_.top; y < blocks_.bottom; ++y) {
            for (std::int32_t block = (y * cell_blocks) + blocks_.left; block < (y * cell_blocks) + blocks_.right;
                 ++block) {
                Block depth = pixels_.read(block);
                for (std::size_t k = 0; k < block_vectors; ++k) {
                    depth[k] = IfThenElse(block_mask(taken[block], k), depth[k], Max(depth[k] - splat(1), splat(0)));
                }
                pixels_.write(block, depth);
            }
        }
        forget_bounds();
    }

    /// By block: nothing in it is farther. A stale bound is still safe, since depth only rises.
    [[nodiscard]] std::int32_t* bounds() { return bounds_.data(); }

    /// A bit for each of the 4x4 blocks from `first` on in which something as near as its lane of `nearest` may show.
    /// Those of blocks outside the tile mean nothing.
    [[nodiscard]] MULTUM_INLINE std::uint32_t may_show(std::size_t first, const Block& nearest) const {
        Block farthest;
        const std::int32_t* corner = concealed(&bounds_[first]);
        MULTUM_UNROLL
        for (std::size_t k = 0; k < block_vectors; ++k)
            farthest[k] = load_quads([&](std::size_t row) { return corner + (((k * lanes / 4) + row) * cell_blocks); });
        return bits_above(nearest, farthest);
    }

    /// Whether nothing as far as `nearest` can show in these pixels of the tile, of which there is at least one.
    MULTUM_INLINE bool hides(const Rect pixels, std::int32_t nearest) {
        if (!cleared_) return false;
        const Rect blocks = pixels.blocks();
        const Block everywhere = same_block(nearest);
        for (std::int32_t top = blocks.top; top < blocks.bottom; top += 4) {
            for (std::int32_t left = blocks.left; left < blocks.right; left += 4) {
                const auto first = static_cast<std::uint32_t>((top * cell_blocks) + left);
                std::uint32_t doubtful =
                    may_show(first, everywhere) & grid_corner(blocks.right - left, blocks.bottom - top);
                for (; doubtful != 0; doubtful &= doubtful - 1) {
                    const int bit = std::countr_zero(doubtful);
                    const std::int32_t x = left + (bit % 4);
                    const std::int32_t y = top + (bit / 4);
                    const Block depth = pixels_.read((y * cell_blocks) + x);
                    if ((bits_above(everywhere, depth) & pixels_in_block(pixels.moved(-4 * x, -4 * y))) != 0)
                        return false;
                    bounds_[(y * cell_blocks) + x] = least_in_block(depth);
                }
            }
        }
        return true;
    }

private:
    void forget_bounds() { std::fill(&bounds_[blocks_.top * cell_blocks], &bounds_[blocks_.bottom * cell_blocks], 0); }

    TilePixels<std::int32_t> pixels_;
    Rect blocks_;
    bool cleared_ = false;
    Aligned<std::int32_t, std::size_t{cell_blocks} * (cell_blocks + 4)> bounds_;
};

MULTUM_KERNELS_END
