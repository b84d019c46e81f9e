// Finds the blocks of a wide triangle in squares of 16 pixels, so that a thin one costs its length and not its bounds.
#pragma once

#include <cstdlib>

#include "raster/kernels/block_planes.hpp"
#include "raster/kernels/depth_tile.hpp"
#include "raster/large_triangle.hpp"
#include "simd/lists.hpp"

MULTUM_KERNELS_BEGIN

/// The pixels of a block that are less than half a pixel inside one of a triangle's edges, or outside it.
MULTUM_NOINLINE inline std::uint32_t pixels_along_edges(const Row& origins, const Row& dx, const Row& dy,
                                                        std::uint32_t block) {
    BlockPlanes planes({origins, dx, dy, block});
    Block least;
    for (I32& vector : least) {
        const Columns values = planes.next();
        vector = splat(0);
        for (std::size_t i = 0; i < 3; ++i)
            vector = Min(vector, values[i] - splat(std::max(std::abs(dx[i]), std::abs(dy[i])) / 2));
    }
    return bits_above(same_block(0), least);
}

/// Lists `label` plus the number of each block whose bit is set, among the 4x4 from block 0 on.
MULTUM_INLINE std::uint32_t* append_blocks(std::uint32_t bits, std::uint32_t label, std::uint32_t* end) {
    return append_set_bits<cell_blocks, GridOrder::squares>(bits, label, end);
}

/// Planes at the cell's first pixel become those over 4x4 squares of 2^`bits` pixels from this block on, each at its
/// best pixel. Their `depths` then bound the triangle's, and are negative where it is not.
template <int bits>
MULTUM_INLINE QuadPlanes at_best_pixels(const QuadPlanes& planes, std::int32_t column, std::int32_t row) {
    const I32 rise = Max(planes.dx, splat(0)) + Max(planes.dy, splat(0));
    const I32 best = multiply_add(planes.values, rise, splat((1 << bits) - 1));
    const I32 rows = splat(row) + left<bits - 2>(block_rows(0));
    const I32 first = multiply_add(multiply_add(best, left<2>(planes.dx), splat(column)), left<2>(planes.dy), rows);
    return {left<bits>(planes.dx), left<bits>(planes.dy), first};
}

/// A bit for each of 4x4 squares of 16 pixels, from this block on, that a triangle may touch.
MULTUM_NOINLINE inline std::uint32_t touched_squares(const QuadPlanes planes, std::int32_t column, std::int32_t row) {
    return bits_above(BlockPlanes(at_best_pixels<4>(planes, column, row)).depths(), same_block(0));
}

/// `list_blocks` for the `squares` of 4x4 blocks from the corner of `blocks` on.
MULTUM_NOINLINE inline std::uint32_t* list_squares(const QuadPlanes planes, const Rect blocks, std::size_t squares,
                                                   const DepthTile& depth, std::uint32_t label, std::uint32_t* end) {
    const std::size_t width = blocks.right - blocks.left;
    std::size_t height = blocks.bottom - blocks.top;
    std::size_t corner = (blocks.top * cell_blocks) + blocks.left;
    QuadPlanes row = at_best_pixels<2>(planes, blocks.left, blocks.top);
    for (; squares != 0; squares >>= 4, height -= 4, corner += std::size_t{4} * cell_blocks) {
        for (std::size_t columns = squares & 15; columns != 0; columns &= columns - 1) {
            const std::size_t column = std::size_t{4} * std::countr_zero(columns);
            const I32 first = multiply_add(row.values, row.dx, splat(static_cast<std::int32_t>(column)));
            const std::uint32_t shown = depth.may_show(corner + column, BlockPlanes({row.dx, row.dy, first}).depths());
            end = append_blocks(shown & grid_corner(width - column, height),
                                label + static_cast<std::uint32_t>(corner + column), end);
        }
        row.values += left<2>(row.dy);
    }
    return end;
}

/// Appends `label` plus the number of each of `blocks` in which a triangle may show, and returns the new end.
MULTUM_INLINE std::uint32_t* list_blocks(QuadPlanes planes, std::int32_t nearest, Rect blocks, const DepthTile& depth,
                                         std::uint32_t label, std::uint32_t* end) {
    // Outside the triangle, so steep a plane of depth may wrap.
    const Mask steep = And(block_columns() == splat(3), (Abs(planes.dx) | Abs(planes.dy)) > splat(1 << 20));
    planes = {IfThenZeroElse(steep, planes.dx), IfThenZeroElse(steep, planes.dy),
              IfThenElse(steep, splat(nearest), planes.values)};
    // Blocks that can share a patch then follow each other.
    blocks.left = std::max(blocks.left & ~1, depth.blocks().left);
    blocks.top = std::max(blocks.top & ~1, depth.blocks().top);
    std::int32_t left = blocks.left;
    do {
        std::size_t squares = grid_corner((blocks.right - left + 3) >> 2, (blocks.bottom - blocks.top + 3) >> 2);
        if ((squares & 0xeec0) != 0) squares &= touched_squares(planes, left, blocks.top);
        end = list_squares(planes, {left, blocks.top, blocks.right, blocks.bottom}, squares, depth, label, end);
        left += 16;
        if (left < blocks.right) continue;
        left = blocks.left;
        blocks.top += 16;
    } while (blocks.top < blocks.bottom);
    return end;
}

/// One triangle's planes over many blocks.
class TriangleBlocks {
public:
    static constexpr std::size_t batch = 64;

    explicit MULTUM_INLINE TriangleBlocks(const ScanTriangle& triangle) : triangle_(triangle) {}

    /// Calls `visit(item, depth)` for up to `batch` items of `list_blocks`. Depth is negative in the pixels that the
    /// triangle misses.
    template <class Visit>
    MULTUM_INLINE void for_each(std::span<const std::uint32_t> blocks, const Visit& visit) const {
        Aligned<Row, batch> starts;
        Aligned<std::int32_t, batch> worst;
        find_starts(blocks, starts.data(), worst.data());
        const Columns dx = spread_quads(same_quad(triangle_.planes[1]));
        const Columns dy = spread_quads(same_quad(triangle_.planes[2]));
        std::array<Columns, block_vectors> rises;
        MULTUM_UNROLL
        for (std::size_t i = 0; i < 4 * block_vectors; ++i)
            rises[i / 4][i % 4] = (block_columns() * dx[i % 4]) + (block_rows(i / 4) * dy[i % 4]);
        const Row* next_start = starts.data();
        const std::int32_t* next_worst = worst.data();
        for (const std::uint32_t block : blocks) {
            const Columns start = same_row(*next_start++);
            Block depth;
            MULTUM_UNROLL
            for (std::size_t k = 0; k < block_vectors; ++k) depth[k] = start[3] + rises[k][3];
            if (!skips_edges || *next_worst++ < 0) {
                MULTUM_UNROLL
                for (std::size_t k = 0; k < block_vectors; ++k) {
                    depth[k] = depth_inside(
                        {start[0] + rises[k][0], start[1] + rises[k][1], start[2] + rises[k][2], depth[k]});
                }
            }
            visit(block, depth);
        }
    }

private:
    /// With wider vectors, testing the edges costs less than a mispredicted branch.
    static constexpr bool skips_edges = lanes == 4;

    /// The planes at each block's first pixel, and a value that is negative if an edge crosses the block.
    MULTUM_NOINLINE void find_starts(std::span<const std::uint32_t> blocks, Row* starts, std::int32_t* worst) const {
        const QuadPlanes planes(triangle_.planes[0], triangle_.planes[1], triangle_.planes[2]);
        const Columns origins = spread_quads(planes.values);
        const Columns dx = spread_quads(left<2>(planes.dx));
        const Columns dy = spread_quads(left<2>(planes.dy));
        const Columns fall = spread_quads((Min(planes.dx, splat(0)) + Min(planes.dy, splat(0))) * splat(3));
        for (std::size_t first = 0; first < blocks.size(); first += lanes) {
            const I32 x = load(&blocks[first]) & splat(cell_blocks - 1);
            const I32 y = right<cell_bits - 2>(load(&blocks[first])) & splat(cell_blocks - 1);
            const auto start = [&](std::size_t j)
                                   MULTUM_LAMBDA { return multiply_add(multiply_add(origins[j], x, dx[j]), y, dy[j]); };
            if constexpr (skips_edges)
                store(Or3(start(0) + fall[0], start(1) + fall[1], start(2) + fall[2]), worst + first);
            store_rows({start(0), start(1), start(2), start(3)}, starts + first);
        }
    }

    const ScanTriangle& triangle_;
};

MULTUM_KERNELS_END
