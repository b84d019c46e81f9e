// Laying one colour over another: blended surfaces, and the overlay.
#pragma once

#include "raster/cell.hpp"
#include "raster/kernels/tile_pixels.hpp"
#include "simd/arithmetic.hpp"

MULTUM_KERNELS_BEGIN

/// Applies `operation` to each channel of two colours, as 16-bit values. It returns 255 times its result.
template <class Operation>
MULTUM_INLINE I32 by_channel(I32 first, I32 second, const Operation& operation) {
    const auto alternate = [&](I32 a, I32 b) MULTUM_LAMBDA {
        const I32 two_channels = splat(0x00ff00ff);
        const U16 sum =
            operation(hn::BitCast(du16, a & two_channels), hn::BitCast(du16, b & two_channels)) + hn::Set(du16, 128);
        return as_i32(hn::ShiftRight<8>(sum + hn::ShiftRight<8>(sum)));
    };
    return alternate(first, second) | left<8>(alternate(right<8>(first), right<8>(second)));
}

/// (over * share + under * (255 - share)) / 255 in each channel, rounded.
MULTUM_INLINE I32 mix(I32 under, I32 over, I32 share) {
    const U16 shares = hn::BitCast(du16, low_halves(share, share));
    return by_channel(under, over, [&](U16 below, U16 above) MULTUM_LAMBDA {
        return (above * shares) + (below * (hn::Set(du16, 255) - shares));
    });
}

/// Lays colours with straight alpha over premultiplied ones.
MULTUM_INLINE I32 blend(I32 under, I32 over) { return mix(under, over | splat(~0xffffff), right_unsigned<24>(over)); }

/// a + b - a * b, which for sRGB values is close to adding their light.
MULTUM_INLINE I32 screen(I32 first, I32 second) {
    return by_channel(first, second, [](U16 a, U16 b) MULTUM_LAMBDA {
        return (a * hn::Set(du16, 255)) + (b * (hn::Set(du16, 255) - a));
    });
}

/// Averages each 2x2 pixels of an area into one, in a tile of half the size.
MULTUM_NOINLINE inline void halve(const Rect& area, TilePixels<Argb> from, TilePixels<Argb> to) {
    for (auto y = static_cast<std::size_t>(area.top); y < static_cast<std::size_t>(area.bottom); y += 2) {
        for (auto x = static_cast<std::size_t>(area.left); x < static_cast<std::size_t>(area.right); x += 2 * lanes) {
            std::array<I32, 2> sums{splat(0x20002), splat(0x20002)};
            MULTUM_UNROLL
            for (std::size_t row = 0; row < 2; ++row) {
                const I32 first = from.read_row(x, y + row);
                const I32 second = from.read_row(x + lanes, y + row);
                MULTUM_UNROLL
                for (const I32 samples : {hn::ConcatEven(d32, second, first), hn::ConcatOdd(d32, second, first)}) {
                    sums = {sums[0] + (samples & splat(0x00ff00ff)), sums[1] + (right<8>(samples) & splat(0x00ff00ff))};
                }
            }
            to.write_row(x / 2, y / 2, select_bits(splat(0x00ff00ff), right<2>(sums[0]), left<6>(sums[1])));
        }
    }
}

MULTUM_KERNELS_END
