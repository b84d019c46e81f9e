// Stores rows of finished colours in the target's format.
#pragma once

#include <hwy/cache_control.h>

#include <cstring>

#include "raster/back_end.hpp"
#include "raster/kernels/tile_pixels.hpp"
#include "simd/narrow.hpp"
#include "simd/texels.hpp"

MULTUM_KERNELS_BEGIN

/// An encoder stores `step` pixels of one row at a time. `colours(i)` gives the vector of pixels from i on.
/// If `streamed`, the pixels pass by the cache, and their rows are aligned to 16 bytes.
template <bool streamed>
class FourByteRow {
public:
    static constexpr std::size_t pixel_bytes = 4;
    static constexpr std::size_t step = lanes;

    MULTUM_INLINE FourByteRow(const Output& output, std::int32_t /*x*/, std::int32_t /*y*/)
        : set_bits_(splat(output.layout.alpha == FormatLayout::Alpha::opaque ? ~0xffffff : 0)) {}

    template <class Colours>
    MULTUM_INLINE void put(const Colours& colours, std::uint8_t* to) const {
        if constexpr (streamed) {
            stream_quads(colours(0) | set_bits_, reinterpret_cast<std::int32_t*>(to));
        } else {
            hn::StoreU(hn::BitCast(du8, colours(0) | set_bits_), du8, to);
        }
    }

private:
    I32 set_bits_;
};

struct ThreeByteRow {
    static constexpr std::size_t pixel_bytes = 3;
    static constexpr std::size_t step = lanes;

    MULTUM_INLINE ThreeByteRow(const Output& /*output*/, std::int32_t /*x*/, std::int32_t /*y*/) {}

    template <class Colours>
    MULTUM_INLINE void put(const Colours& colours, std::uint8_t* to) const {
        alignas(16) static constexpr std::uint8_t without_alpha[16] = {0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14};
        std::array<std::uint32_t, lanes> packed;
        store_quads(as_i32(pick_bytes(colours(0), without_alpha, 0)), packed.data(), 3);
        MULTUM_UNROLL
        for (std::size_t i = 0; i < lanes / 4; ++i) std::memcpy(to + (12 * i), &packed[3 * i], 12);
    }
};

/// Each channel becomes floor(value * top / 255 + threshold). 249 / 2048 and 253 / 1024 exceed 31 / 255 and 63 / 255 by
/// so little that, with the thresholds rounded up to those scales, the results are the same.
template <bool big_endian>
class TwoByteRow {
public:
    static constexpr std::size_t pixel_bytes = 2;
    static constexpr std::size_t step = 2 * lanes;

    static constexpr std::array<std::uint8_t, 3> factors{249, 253, 249};

    /// For four pixels of one row, and then four of another.
    MULTUM_INLINE TwoByteRow(const TwoByteRow& first, const TwoByteRow& second)
        : five_bits_(hn::BitCast(du16, lower_pairs(as_i32(first.five_bits_), as_i32(second.five_bits_)))),
          six_bits_(hn::BitCast(du16, lower_pairs(as_i32(first.six_bits_), as_i32(second.six_bits_)))) {}

    /// The row starts at this pixel of the target.
    MULTUM_INLINE TwoByteRow(const Output& output, std::int32_t x, std::int32_t y)
        : five_bits_(thresholds(output.dither[0], x, y)), six_bits_(thresholds(output.dither[1], x, y)) {}

    template <class Colours>
    MULTUM_INLINE void put(const Colours& colours, std::uint8_t* to) const {
        hn::StoreU(hn::BitCast(du8, join(scaled_channels(colours(0), colours(lanes), factors))), du8, to);
    }

    /// For blue, green and red times their `factors`.
    [[nodiscard]] MULTUM_INLINE U16 join(const std::array<U16, 3>& scaled) const {
        const U16 words = join_565(scaled[2] + five_bits_, scaled[1] + six_bits_, scaled[0] + five_bits_);
        return big_endian ? hn::ShiftLeft<8>(words) | hn::ShiftRight<8>(words) : words;
    }

private:
    static MULTUM_INLINE U16 thresholds(const Dither& dither, std::int32_t x, std::int32_t y) {
        return hn::BitCast(du16, load_quads([&](std::size_t) { return &dither[y & 3][x & 3]; }));
    }

    U16 five_bits_;
    U16 six_bits_;
};

template <class Encoder, class Source>
MULTUM_INLINE void store_rows_as(const Output& output, const Rect area, const Source source) {
    const auto width = static_cast<std::size_t>(area.right - area.left);
    for (std::int32_t y = area.top; y < area.bottom; ++y) {
        const Encoder encoder(output, area.left, y);
        const auto read = source.row(y - area.top);
        const auto put = [&](std::size_t x, std::uint8_t* to) MULTUM_LAMBDA {
            encoder.put([&](std::size_t i) MULTUM_LAMBDA { return read(x + i); }, to);
        };
        auto* const row = reinterpret_cast<std::uint8_t*>(output.address(area.left, y));
        std::size_t x = 0;
        for (; x + (2 * Encoder::step) <= width; x += 2 * Encoder::step) {
            // Reading ahead of the stores lets an in-order core overlap the two steps.
            std::array<I32, 2 * Encoder::step / lanes> colours;
            MULTUM_UNROLL
            for (std::size_t k = 0; k < 2 * Encoder::step / lanes; ++k) colours[k] = read(x + (k * lanes));
            MULTUM_UNROLL
            for (std::size_t at = 0; at < 2 * Encoder::step; at += Encoder::step)
                encoder.put([&](std::size_t i) MULTUM_LAMBDA { return colours[(at + i) / lanes]; },
                            row + ((x + at) * Encoder::pixel_bytes));
        }
        for (; x < width; x += Encoder::step) {
            Aligned<std::uint8_t, 4 * lanes> rest;
            put(x, rest.data());
            std::memcpy(row + (x * Encoder::pixel_bytes), rest.data(),
                        std::min(width - x, Encoder::step) * Encoder::pixel_bytes);
        }
    }
}

/// Rows of blocks of a tile, from a column that is a multiple of 4.
struct RowsOfTile {
    TilePixels<Argb> colours;
    std::int32_t left;
    std::int32_t top;

    [[nodiscard]] MULTUM_INLINE auto row(std::int32_t y) const {
        return [first = colours.at(pixel_number(left, top + y))](std::size_t x)
                   MULTUM_LAMBDA { return load_quads([&](std::size_t k) { return first + (4 * x) + (16 * k); }); };
    }
};

/// `store_rows_as` for whole pairs of blocks, with 128-bit vectors. NEON parts the channels of a block as it loads it.
template <bool big_endian>
MULTUM_NOINLINE void store_two_byte_blocks(const Output& output, const Rect area, const RowsOfTile source) {
    const auto two_rows = [&](std::int32_t first) MULTUM_LAMBDA {
        return TwoByteRow<big_endian>({output, area.left, area.top + first}, {output, area.left, area.top + first + 1});
    };
    const std::array encoders{two_rows(0), two_rows(2)};
    const std::size_t stride = output.stride;
    for (std::int32_t y = area.top; y < area.bottom; y += 4) {
        const Argb* from = source.colours.at(pixel_number(source.left, source.top + y - area.top));
        auto* to = reinterpret_cast<std::uint8_t*>(output.address(area.left, y));
        for (std::int32_t x = area.left; x < area.right; x += 8, from += 32, to += 16) {
            const auto first = load_scaled_channels(from, TwoByteRow<big_endian>::factors);
            const auto second = load_scaled_channels(from + 16, TwoByteRow<big_endian>::factors);
            MULTUM_UNROLL
            for (std::size_t half = 0; half < 2; ++half) {
                const I32 a = as_i32(encoders[half].join(first[half]));
                const I32 b = as_i32(encoders[half].join(second[half]));
                hn::StoreU(hn::BitCast(du8, lower_pairs(a, b)), du8, to + (2 * half * stride));
                hn::StoreU(hn::BitCast(du8, upper_pairs(a, b)), du8, to + (((2 * half) + 1) * stride));
            }
        }
    }
}

/// Rows that lie one after the other; with a pitch of 0, the same row again and again.
struct PlainRows {
    const Argb* first;
    std::ptrdiff_t pitch;

    [[nodiscard]] MULTUM_INLINE auto row(std::int32_t y) const {
        return [start = first + (y * pitch)](std::size_t x) MULTUM_LAMBDA { return load(start + x); };
    }
};

/// x86 reads a line before it writes to it, unless told not to. That pays for a band too large for a core's cache.
MULTUM_INLINE bool is_worth_streaming(const Output& output, const Rect& area) {
    constexpr std::int32_t least_pixels = 1 << 19;
    const Rect& band = output.band;
    return MULTUM_X86 && output.layout.bytes == 4 &&
           (band.right - band.left) * (band.bottom - band.top) >= least_pixels && (area.right - area.left) % 32 == 0 &&
           (reinterpret_cast<std::uintptr_t>(output.address(area.left, area.top)) | output.stride) % 16 == 0;
}

/// Fills an area of the target. `source.row(y)(x)` gives a vector of colours, counted from the area's corner. Up to
/// two vectors past its side are read.
template <class Source>
MULTUM_NOINLINE void store_area(const Output& output, const Rect& area, const Source source) {
    if constexpr (lanes == 4 && std::is_same_v<Source, RowsOfTile>) {
        if (output.layout.bytes == 2 && (area.right - area.left) % 8 == 0 &&
            (source.top | (area.bottom - area.top)) % 4 == 0) {
            (output.layout.big_endian ? store_two_byte_blocks<true> : store_two_byte_blocks<false>)(output, area,
                                                                                                    source);
            return;
        }
    }
    if (is_worth_streaming(output, area)) {
        store_rows_as<FourByteRow<true>>(output, area, source);
        hwy::FlushStream();
    } else if (output.layout.bytes == 4) {
        store_rows_as<FourByteRow<false>>(output, area, source);
    } else if (output.layout.bytes == 3) {
        store_rows_as<ThreeByteRow>(output, area, source);
    } else if (output.layout.big_endian) {
        store_rows_as<TwoByteRow<true>>(output, area, source);
    } else {
        store_rows_as<TwoByteRow<false>>(output, area, source);
    }
}

MULTUM_KERNELS_END
