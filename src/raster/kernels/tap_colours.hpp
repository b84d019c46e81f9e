// Anisotropic filtering: shades pixels once for each tap of their patch, and averages the light.
#pragma once

#include "raster/kernels/block_colours.hpp"
#include "raster/kernels/loose_colours.hpp"

MULTUM_KERNELS_BEGIN

/// The most pixels for `average_taps`.
inline constexpr std::size_t tap_batch = LooseColours::batch;
using TapColours = std::array<LooseColours::Colours, 8>;

/// The root of the mean square of each colour channel, which is close to averaging their light, and the mean of alpha.
/// Equal colours stay as they are.
MULTUM_NOINLINE inline void mean_light(std::span<const LooseColours::Colours> taps, std::size_t pixels, Argb* means) {
    const auto count = static_cast<std::int32_t>(taps.size());
    const I32 share = splat((4096 + (count / 2)) / count);
    for (std::size_t first = 0; first < pixels; first += lanes) {
        // Blue is what remains of the first sum, modulo 2^32, without red.
        I32 blue_red = splat(0);
        I32 red = splat(0);
        I32 green = splat(0);
        I32 alpha = splat(0);
        for (const LooseColours::Colours& tap : taps) {
            const I32 colour = load(&tap[first]);
            const I16 even = as_i16(colour & splat(0xff00ff));
            const I16 odd = as_i16(hn::ShiftRight<8>(hn::BitCast(du16, colour)));
            blue_red += as_i32(even * even);
            red += right_unsigned<16>(as_i32(even * even));
            green += as_i32(odd * odd) & splat(0xffff);
            alpha += right_unsigned<24>(colour);
        }
        const auto channel = [&](I32 squares) MULTUM_LAMBDA {
            const I32 mean = squares * share;
            const I32 doublings = right<1>(spare_bits(mean) - splat(1));
            return right_rounded<1>(scale(root(left(mean, doublings + doublings)), splat(-20) - doublings));
        };
        store(channel(blue_red - left<16>(red)) | left<8>(channel(green)) | left<16>(channel(red)) |
                  left<24>(right_rounded<12>(alpha * share)),
              means + first);
    }
}

/// For tickets whose patches all have that many taps, and which stand for `pixels` pixels in all.
/// `shade(planes, colours)` gives the colours of those planes.
template <class Shade>
MULTUM_INLINE void average_taps(const Patches& patches, std::span<const Ticket> tickets, std::size_t taps,
                                std::size_t pixels, Argb* colours, const Shade& shade) {
    std::array<std::uint8_t, tap_batch> used;
    std::size_t count = 0;
    std::size_t previous = Patches::capacity;
    for (const Ticket ticket : tickets) {
        used[count] = static_cast<std::uint8_t>(patch_of(ticket));
        count += std::exchange(previous, patch_of(ticket)) != patch_of(ticket) ? 1 : 0;
    }
    TapColours found;
    PatchPlanes planes(patches);
    shade(planes, found[0]);
    Aligned<Row, Patches::capacity> origins;
    planes.terms[0] = origins.data();
    for (std::size_t tap = 1; tap < taps; ++tap) {
        const auto steps = static_cast<std::int32_t>(tap);
        for (const std::size_t patch : std::span(used.data(), count)) {
            const Row& first = patches.planes[0][patch];
            origins[patch] = {first[0] + (steps * patches.tap_steps[0][patch]),
                              first[1] + (steps * patches.tap_steps[1][patch]), first[2], first[3]};
        }
        shade(planes, found[tap]);
    }
    mean_light({found.data(), taps}, pixels, colours);
}

MULTUM_KERNELS_END
