#pragma once

#include "raster/cell.hpp"
#include "simd/arithmetic.hpp"
#include "simd/texels.hpp"

MULTUM_KERNELS_BEGIN

/// The first pixel of the block whose number is in the low 10 bits, across and down, in every lane.
MULTUM_INLINE std::array<I32, 2> block_corner(std::uint32_t block) {
    const I32 number = splat(static_cast<std::int32_t>(block));
    const I32 mask = splat(cell_size - 4);
    if constexpr (MULTUM_NEON) {
        alignas(16) static constexpr Row exponents{2, 4 - cell_bits};
        const I32 both = scale(number, same_quad(exponents)) & mask;
        return {spread_lane<0>(both), spread_lane<1>(both)};
    }
    return {left<2>(number) & mask, right<cell_bits - 4>(number) & mask};
}

/// Four planes at the left side of a block. Each group of four lanes holds them all, for one row of its first vector.
struct QuadPlanes {
    I32 dx;
    I32 dy;
    I32 values;

    MULTUM_INLINE QuadPlanes(I32 across, I32 down, I32 first) : dx(across), dy(down), values(first) {}

    /// The rows hold each plane's value at the cell's first pixel, and its changes across and down. All groups of lanes
    /// stay at that pixel.
    MULTUM_INLINE QuadPlanes(const Row& origins, const Row& across, const Row& down)
        : QuadPlanes(same_quad(across), same_quad(down), same_quad(origins)) {}

    /// The low 10 bits of `block` are its number.
    MULTUM_INLINE QuadPlanes(const Row& origins, const Row& across, const Row& down, std::uint32_t block)
        : dx(same_quad(across)), dy(same_quad(down)) {
        const auto [x, y] = block_corner(block);
        values = multiply_add(multiply_add(same_quad(origins), dx, x), dy, y + block_rows(0));
    }
};

/// Depth from the values of three edges and the depth plane; negative outside the triangle.
MULTUM_INLINE I32 depth_inside(const Columns& values) {
    const I32 outside = Or3(values[0], values[1], values[2]);
    return MULTUM_NEON ? select_bits(hn::SignBit(d32), outside, values[3])
                       : OrAnd(values[3], outside, hn::SignBit(d32));
}

/// Four planes over the pixels of one block.
class BlockPlanes {
public:
    explicit MULTUM_INLINE BlockPlanes(const QuadPlanes& quads) : down_(spread_quads(quads.dy * splat(lanes / 4))) {
        const Columns starts = spread_quads(quads.values);
        const Columns steps = spread_quads(quads.dx);
        MULTUM_UNROLL
        for (std::size_t j = 0; j < 4; ++j) values_[j] = starts[j] + (block_columns() * steps[j]);
    }

    /// The values in each of the block's vectors, in turn.
    MULTUM_INLINE Columns next() {
        const Columns values = values_;
        MULTUM_UNROLL
        for (std::size_t j = 0; j < 4; ++j) values_[j] += down_[j];
        return values;
    }

    /// For three edges and depth.
    MULTUM_INLINE Block depths() {
        Block depth;
        MULTUM_UNROLL
        for (I32& vector : depth) vector = depth_inside(next());
        return depth;
    }

private:
    Columns values_;
    Columns down_;
};

/// The last two of a patch's planes over one block, as the channels of its light.
class BlockLight {
public:
    BlockLight() = default;

    explicit MULTUM_INLINE BlockLight(const QuadPlanes& quads)
        : values_{upper_pairs(quads.values, quads.values + quads.dx)},
          down_(upper_pairs(quads.dy, quads.dy) * splat(lanes / 4)) {
        values_[1] = values_[0] + left<1>(upper_pairs(quads.dx, quads.dx));
    }

    MULTUM_INLINE Channels next() {
        const Channels light{as_i16(values_[0]), as_i16(values_[1])};
        values_ = {values_[0] + down_, values_[1] + down_};
        return light;
    }

private:
    std::array<I32, 2> values_;
    I32 down_;
};

MULTUM_KERNELS_END
