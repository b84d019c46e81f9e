#pragma once

#include "raster/cell.hpp"
#include "simd/movement.hpp"

MULTUM_KERNELS_BEGIN

/// A word for each pixel of a tile, by pixel number. It is small enough for a hot loop to keep in registers.
template <class T>
class TilePixels {
public:
    /// The cell's rows above `top` have no memory.
    TilePixels(T* memory, std::int32_t top)
        : origin_(reinterpret_cast<std::uintptr_t>(memory) - (sizeof(T) * cell_size * static_cast<std::size_t>(top))) {}

    [[nodiscard]] MULTUM_INLINE T* at(std::size_t pixel) const {
        return reinterpret_cast<T*>(origin_ + (sizeof(T) * pixel));  // NOLINT(performance-no-int-to-ptr)
    }

    [[nodiscard]] MULTUM_INLINE Block read(std::size_t block) const { return load_block(at(16 * block)); }

    MULTUM_INLINE void write(std::size_t block, const Block& values) const { store_block(values, at(16 * block)); }

    /// `lanes` pixels of one row, from an x that is a multiple of 4.
    [[nodiscard]] MULTUM_INLINE I32 read_row(std::size_t x, std::size_t y) const {
        const T* first = at(pixel_number(0, y)) + (4 * x);
        return load_quads([&](std::size_t k) { return first + (16 * k); });
    }

    MULTUM_INLINE void write_row(std::size_t x, std::size_t y, I32 values) const {
        store_quads(values, at(pixel_number(0, y)) + (4 * x), 16);
    }

    MULTUM_NOINLINE void fill(const Rect blocks, T value) const {
        const I32 same = splat(static_cast<std::int32_t>(value));
        const std::size_t width = std::size_t{16} * (blocks.right - blocks.left);
        T* row = at(std::size_t{16} * ((blocks.top * cell_blocks) + blocks.left));
        for (std::int32_t y = blocks.top; y < blocks.bottom; ++y, row += 16 * cell_blocks) {
            T* next = row;
            for (; next + 64 <= row + width; next += 64) {
                MULTUM_UNROLL
                for (std::size_t i = 0; i < 64; i += lanes) store(same, next + i);
            }
            for (; next < row + width; next += lanes) store(same, next);
        }
    }

    /// Replaces each vector of some blocks by `changed(vector, the number of its first pixel)`.
    template <class Change>
    MULTUM_NOINLINE void change(const Rect blocks, const Change changed) const {
        const TilePixels pixels = *this;
        for (std::int32_t y = blocks.top; y < blocks.bottom; ++y) {
            const std::size_t row = static_cast<std::size_t>(y) * cell_blocks;
            for (std::size_t pixel = 16 * (row + blocks.left); pixel < 16 * (row + blocks.right); pixel += lanes)
                store(changed(load(pixels.at(pixel)), pixel), pixels.at(pixel));
        }
    }

private:
    std::uintptr_t origin_;  // the address that the cell's first pixel would have
};

MULTUM_KERNELS_END
