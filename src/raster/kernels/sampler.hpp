// From texture coordinates to colours, in two steps so that many loads can be under way at once.
#pragma once

#include "raster/kernels/patches.hpp"
#include "simd/texels.hpp"

MULTUM_KERNELS_BEGIN

/// A pixel's patch, the block of the output that takes it, and its pixel number, in 8, 10 and 14 bits.
using Ticket = std::uint32_t;
constexpr std::size_t patch_of(Ticket ticket) { return ticket >> 24; }

/// The arrays of `Patches` that pixels read.
struct PatchPlanes {
    std::array<const Row*, 3> terms;
    const std::int32_t* lods;

    explicit MULTUM_INLINE PatchPlanes(const Patches& patches)
        : terms{patches.planes[0].data(), patches.planes[1].data(), patches.planes[2].data()},
          lods(patches.lods.data()) {}
};

/// The bits of a lod that give the coarser level its weight.
inline constexpr std::int32_t two_level_bits = 254;
constexpr std::size_t level_of(std::int32_t lod) { return (lod >> 8) & 15; }
constexpr bool has_two_levels(std::int32_t lod) { return (lod & two_level_bits) != 0; }

/// The weight of the finer level, and above it that of the coarser.
MULTUM_INLINE I32 level_shares(I32 lod) {
    return splat(texel_weight) + ((right<1>(lod) & splat(texel_weight)) * concealed_factor(splat(0xffff)));
}

/// Where a vector of pixels reads its finer and its coarser mip level.
struct Footprints {
    std::array<Aligned<std::uint32_t, lanes>, 2> offsets;  // of the upper left texels, in bytes
    TexelWeights weights;
};

/// Entries of `Sampling`'s tables in each lane.
struct Levels {
    I32 last_texel;
    I32 row_step;
    I32 start = splat(0);
};

/// The texture coordinates of a vector of pixels.
template <bool plain>
class TexturePoints {
public:
    /// `u` and `v` are as in `Patches::planes`.
    MULTUM_INLINE TexturePoints(I32 u, I32 v, I32 lod, const Sampling& sampling) : uv_{u, v}, wraps_(sampling.wraps) {
        if constexpr (!plain) {
            uv_ = {fold(u, wraps_[0]), fold(v, wraps_[1])};
            nearest_ = hn::VecFromMask(d32, TestBit(lod, splat(Patches::nearest_bit)));
        }
    }

    /// For the patch's own level and the next. Returns the offsets too.
    MULTUM_INLINE std::array<I32, 2> locate(const Levels& fine, const Levels& coarse, I32 texel_bits, I32 shares,
                                            Footprints& found) const {
        const auto texels = [&](std::size_t axis, I32 if_plain, const Levels& level) MULTUM_LAMBDA {
            if constexpr (plain) return if_plain;
            return to_texels(axis,
                             (axis == 0 ? level.last_texel & splat(0xffff) : right<16>(level.last_texel)) + splat(1));
        };
        const auto offsets = [&](I32 u, I32 v, const Levels& level, std::size_t which) MULTUM_LAMBDA {
            const I32 whole = high_halves(u, v) & (plain ? level.last_texel : splat(-1));
            const I32 bytes = left(whole, texel_bits) + (right<16>(whole) * level.row_step) + level.start;
            store(bytes, found.offsets[which].data());
            return bytes;
        };
        const I32 fine_u = texels(0, uv_[0], fine);
        const I32 fine_v = texels(1, uv_[1], fine);
        const I32 coarse_u = texels(0, halved(uv_[0]), coarse);
        const I32 coarse_v = texels(1, halved(uv_[1]), coarse);
        weigh_footprints(low_halves(fine_u, coarse_u), low_halves(fine_v, coarse_v), shares, found.weights);
        return {offsets(fine_u, fine_v, fine, 0), offsets(coarse_u, coarse_v, coarse, 1)};
    }

private:
    /// Bits in a place within the image, which leave 14 for the largest size.
    static constexpr int place_bits = 18;
    static_assert(max_texture_size == 1U << (32 - place_bits));

    /// A plain coordinate in the next level, whose guard is twice as wide.
    static MULTUM_INLINE I32 halved(I32 coordinate) { return mean_unsigned(coordinate, splat(1 << 15)); }

    static MULTUM_INLINE I32 fold(I32 coordinate, Wrap wrap) {
        if (wrap == Wrap::repeat) return right_unsigned<32 - place_bits>(coordinate);
        if (wrap == Wrap::mirror) return right<31 - place_bits>(coordinate ^ BroadcastSignBit(coordinate));
        return right<24 - place_bits>(clamp(coordinate, splat(0), splat((1 << 24) - 1)));
    }

    /// In 65536ths of a texel from the centre of the guard.
    [[nodiscard]] MULTUM_INLINE I32 to_texels(std::size_t axis, I32 size) const {
        const I32 half = splat(1 << 15);
        const I32 period = left<16>(size);
        I32 texels = right_unsigned<place_bits - 16>(uv_[axis] * size);
        if (wraps_[axis] != Wrap::repeat) texels = clamp(texels, half, period - half);
        texels = AndNot(right_unsigned<16>(nearest_), texels + half + (nearest_ & half));
        return min_unsigned(texels, texels - period);
    }

    std::array<I32, 2> uv_;
    std::array<Wrap, 2> wraps_;
    I32 nearest_;  // all ones where the nearest texel is taken
};

MULTUM_INLINE I32 lit(const Channels& texel, const Channels& light) {
    return pack_channels({MulFixedPoint15(texel[0], light[0]), MulFixedPoint15(texel[1], light[1])});
}

/// The colours of untextured pixels.
MULTUM_INLINE I32 plain_colours(const Channels& light) {
    const I16 white = splat16(255 * texel_weight);
    return lit({white, white}, light);
}

MULTUM_KERNELS_END
