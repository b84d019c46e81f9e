// Bilinear filtering of 8-bit texels, whose best instructions differ between NEON and x86.
#pragma once

#include "simd/movement.hpp"

MULTUM_KERNELS_BEGIN

/// Four 16-bit channels a pixel. Of each four pixels, vector 0 holds the first two and vector 1 the others.
using Channels = std::array<I16, 2>;

/// Rearranges the bytes of each group of four lanes; `half` 1 takes them from 8 bytes further on.
MULTUM_INLINE U8 pick_bytes(I32 values, const std::uint8_t (&order)[16], std::size_t half) {
    const U8 indices = hn::LoadDup128(du8, order) + hn::Set(du8, static_cast<std::uint8_t>(8 * half));
    return TableLookupBytes(hn::BitCast(du8, values), indices);
}

/// Copies the low (0) or high (1) 16 bits of each pixel's lane to its four channels.
template <std::uint8_t part>
MULTUM_INLINE I16 spread(I32 values, std::size_t half) {
    constexpr std::uint8_t a = 2 * part;
    alignas(16) static constexpr std::uint8_t order[16] = {a,     a + 1, a,     a + 1, a,     a + 1, a,     a + 1,
                                                           a + 4, a + 5, a + 4, a + 5, a + 4, a + 5, a + 4, a + 5};
    return as_i16(pick_bytes(values, order, half));
}

/// Channels in 64ths, rounded and saturated to bytes.
MULTUM_INLINE I32 pack_channels(const Channels& channels) {
#if MULTUM_NEON_A64
    return as_i32(U8(vqrshrun_high_n_s16(vqrshrun_n_s16(channels[0].raw, 6), channels[1].raw, 6)));
#elif MULTUM_NEON
    return as_i32(U8(vcombine_u8(vqrshrun_n_s16(channels[0].raw, 6), vqrshrun_n_s16(channels[1].raw, 6))));
#else
    const I16 low = MulFixedPoint15(channels[0], splat16(512));
    const I16 high = MulFixedPoint15(channels[1], splat16(512));
#if MULTUM_X86
    return I32{MULTUM_X86_CALL(packus_epi16)(low.raw, high.raw)};
#else
    const hn::Half<hn::Full128<std::uint8_t> > bytes;
    return as_i32(hn::Combine(du8, hn::DemoteTo(bytes, high), hn::DemoteTo(bytes, low)));
#endif
#endif
}

/// What the weights of a pixel's eight texels add up to. They are signed bytes on x86.
inline constexpr std::int32_t texel_weight = 127;

/// Of the upper texels and of the lower. A lane's bytes are for the left and right ones of the finer level, and then
/// for those of the coarser.
using TexelWeights = std::array<I32, 2>;

/// Each lane's halves are for the finer and the coarser level: the way across and down in 65536ths, and the level's
/// weight. The sums along rows and along columns are rounded only once.
MULTUM_INLINE void weigh_footprints(I32 across, I32 down, I32 shares, TexelWeights& weights) {
    const auto q15 = [](I32 fractions)
                         MULTUM_LAMBDA { return as_i16(hn::ShiftRight<1>(hn::BitCast(du16, fractions))); };
    const I16 all = as_i16(shares);
    const I16 lower = MulFixedPoint15(q15(down), all);
    const I16 lower_right = MulFixedPoint15(q15(across), lower);
    const I16 upper_right = MulFixedPoint15(q15(across), all) - lower_right;
    const I16 to_high_byte = concealed_factor(splat16(255));
    weights[0] = as_i32(multiply_add(all - lower, upper_right, to_high_byte));
    weights[1] = as_i32(multiply_add(lower, lower_right, to_high_byte));
}

/// For one half of the pixels, the texel at `base + offsets[pixel]` and the one after it, from two rows at once.
/// x86 gets each pixel's pair together; the others get the left texels of two pixels, and then their right ones.
MULTUM_INLINE std::array<I32, 2> load_texel_pairs(const std::uint8_t* upper, const std::uint32_t* upper_offsets,
                                                  const std::uint8_t* lower, const std::uint32_t* lower_offsets) {
    const auto pair = [](const std::uint8_t* base, const std::uint32_t* offsets, std::size_t i)
                          MULTUM_LAMBDA { return base + offsets[(i / 2 * 4) + (i % 2)]; };
#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2
    // A broadcast is only a load, and a blend can go to any vector unit.
    const auto four = [&](std::size_t first, __m256i& above, __m256i& below) MULTUM_LAMBDA {
        const auto take = [&]<int i>() MULTUM_LAMBDA {
            const auto broadcast = [](const std::uint8_t* from) MULTUM_LAMBDA {
                __m256i copies;
                asm volatile("vpbroadcastq %1, %0"
                             : "=x"(copies)
                             : "m"(*reinterpret_cast<const std::uint8_t (*)[8]>(from)));
                return copies;
            };
            const __m256i a = broadcast(pair(upper, upper_offsets, first + i));
            const __m256i b = broadcast(pair(lower, lower_offsets, first + i));
            above = i == 0 ? a : _mm256_blend_epi32(above, a, 3 << (2 * i));
            below = i == 0 ? b : _mm256_blend_epi32(below, b, 3 << (2 * i));
        };
        take.template operator()<0>();
        take.template operator()<1>();
        take.template operator()<2>();
        take.template operator()<3>();
    };
    __m256i above{};
    __m256i below{};
    four(0, above, below);
#if HWY_TARGET == HWY_AVX3
    const __m512i first_above = _mm512_castsi256_si512(above);
    const __m512i first_below = _mm512_castsi256_si512(below);
    four(4, above, below);
    return {I32{_mm512_inserti64x4(first_above, above, 1)}, I32{_mm512_inserti64x4(first_below, below, 1)}};
#else
    return {I32{above}, I32{below}};
#endif
#else
    const auto two = [&](const std::uint8_t* base, const std::uint32_t* offsets) MULTUM_LAMBDA {
        const hn::Full64<std::uint8_t> bytes;
        const U8 first = hn::ZeroExtendVector(du8, hn::LoadU(bytes, pair(base, offsets, 0)));
        const U8 second = hn::ZeroExtendVector(du8, hn::LoadU(bytes, pair(base, offsets, 1)));
        return MULTUM_X86 ? as_i32(hn::ConcatLowerLower(du8, second, first))
                          : hn::InterleaveLower(d32, as_i32(first), as_i32(second));
    };
    return {two(upper, upper_offsets), two(lower, lower_offsets)};
#endif
}

/// RGB565 texel pairs at `base + offsets[pixel]`, widened by repeating their top bits; for each half of the pixels,
/// as `load_texel_pairs` gives them.
MULTUM_INLINE std::array<I32, 2> load_rgb565_pairs(const std::uint8_t* base, const std::uint32_t* offsets) {
    const U16 packed = hn::BitCast(du16, load_words([&](std::size_t lane) { return base + offsets[lane]; }));
    const auto widened = [&]<int low, int bits>() MULTUM_LAMBDA {
        const U16 field = hn::ShiftRight<16 - bits>(hn::ShiftLeft<16 - bits - low>(packed));
        return hn::ShiftLeft<8 - bits>(field) | hn::ShiftRight<(2 * bits) - 8>(field);
    };
    const U16 blue_green = widened.template operator()<0, 5>() | hn::ShiftLeft<8>(widened.template operator()<5, 6>());
    const U16 red_alpha = widened.template operator()<11, 5>() | hn::Set(du16, 0xff00);
    const std::array<I32, 2> pairs{as_i32(hn::InterleaveLower(du16, blue_green, red_alpha)),
                                   as_i32(hn::InterleaveUpper(du16, blue_green, red_alpha))};
    alignas(16) static constexpr std::uint8_t by_side[16] = {0, 1, 2, 3, 8, 9, 10, 11, 4, 5, 6, 7, 12, 13, 14, 15};
    return MULTUM_X86 ? pairs
                      : std::array{as_i32(pick_bytes(pairs[0], by_side, 0)), as_i32(pick_bytes(pairs[1], by_side, 0))};
}

/// Adds each pair of texels, times its two weights in the lanes' low (0) or high (1) 16 bits.
template <std::uint8_t level>
MULTUM_INLINE I16 add_texel_pairs(I16 sums, I32 pairs, I32 weights, std::size_t half) {
#if MULTUM_X86
    alignas(16) static constexpr std::uint8_t by_channel[16] = {0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15};
    return sums +
           I16{MULTUM_X86_CALL(maddubs_epi16)(pick_bytes(pairs, by_channel, 0).raw, spread<level>(weights, half).raw)};
#elif MULTUM_PORTABLE
    // Two channels at a time, in the halves of a word.
    I32 words = as_i32(sums);
    for (std::size_t i = 0; i < 4; ++i) {
        const std::size_t pixel = i % 2;
        const std::uint32_t weight = (weights.raw[(2 * half) + pixel] >> ((16 * level) + (i / 2 * 8))) & 255;
        const auto texel = static_cast<std::uint32_t>(pairs.raw[i]);
        words.raw[2 * pixel] += static_cast<std::int32_t>(((texel & 255) | ((texel & 0xff00) << 8)) * weight);
        words.raw[(2 * pixel) + 1] += static_cast<std::int32_t>((((texel >> 16) & 255) | (texel >> 24 << 16)) * weight);
    }
    return as_i16(words);
#else
    constexpr std::uint8_t a = 2 * level;
    alignas(16) static constexpr std::uint8_t by_side[16] = {a,     a,     a,     a,     a + 4, a + 4, a + 4, a + 4,
                                                             a + 1, a + 1, a + 1, a + 1, a + 5, a + 5, a + 5, a + 5};
    const U8 texels = hn::BitCast(du8, pairs);
    const U8 factors = pick_bytes(weights, by_side, half);
    const uint16x8_t lefts =
        vaddq_u16(hn::BitCast(du16, sums).raw, vmull_u8(vget_low_u8(texels.raw), vget_low_u8(factors.raw)));
    return as_i16(U16(vmlal_u8(lefts, vget_high_u8(texels.raw), vget_high_u8(factors.raw))));
#endif
}

#if MULTUM_NEON_V7
/// `load_texel_pairs` and `add_texel_pairs` for one row, in 64-bit registers.
template <std::size_t level>
MULTUM_INLINE uint16x8_t add_row(uint16x8_t sums, const std::uint8_t* base, const std::uint32_t* offsets, I32 weights,
                                 std::size_t half) {
    const auto pair = [&](std::size_t i)
                          MULTUM_LAMBDA { return vreinterpret_u32_u8(vld1_u8(base + offsets[(2 * half) + i])); };
    const uint32x2x2_t sides = vtrn_u32(pair(0), pair(1));
    const uint8x8_t factors = vreinterpret_u8_s32(half == 0 ? vget_low_s32(weights.raw) : vget_high_s32(weights.raw));
    MULTUM_UNROLL
    for (std::size_t side = 0; side < 2; ++side) {
        const uint8x8_t order = vcreate_u8(0x0404040400000000 + (((2 * level) + side) * 0x0101010101010101));
        sums = vmlal_u8(sums, vreinterpret_u8_u32(sides.val[side]), vtbl1_u8(factors, order));
    }
    return sums;
}
#endif

/// Weighs the 2x2 texels of one level, whose left ones are at `upper + upper_offsets[pixel]` and likewise below.
/// The finer level, 0, starts the sums, and the coarser adds to them.
template <bool rgb565, std::size_t level>
MULTUM_INLINE void add_footprints(const std::uint8_t* upper, const std::uint32_t* upper_offsets,
                                  const std::uint8_t* lower, const std::uint32_t* lower_offsets,
                                  const TexelWeights& weights, Channels& sums) {
#if MULTUM_NEON_V7
    if constexpr (!rgb565) {
        MULTUM_UNROLL
        for (std::size_t half = 0; half < 2; ++half) {
            const uint16x8_t before = level == 0 ? vdupq_n_u16(0) : hn::BitCast(du16, sums[half]).raw;
            const uint16x8_t above = add_row<level>(before, upper, upper_offsets, weights[0], half);
            sums[half] = as_i16(U16(add_row<level>(above, lower, lower_offsets, weights[1], half)));
            schedule_barrier();
        }
        return;
    }
#endif
    std::array<std::array<I32, 2>, 2> rows;
    if constexpr (rgb565) rows = {load_rgb565_pairs(upper, upper_offsets), load_rgb565_pairs(lower, lower_offsets)};
    MULTUM_UNROLL
    for (std::size_t half = 0; half < 2; ++half) {
        const auto [above, below] =
            rgb565 ? std::array{rows[0][half], rows[1][half]}
                   : load_texel_pairs(upper, upper_offsets + (2 * half), lower, lower_offsets + (2 * half));
        const I16 before = level == 0 ? splat16(0) : sums[half];
        sums[half] =
            add_texel_pairs<level>(add_texel_pairs<level>(before, above, weights[0], half), below, weights[1], half);
    }
}

MULTUM_KERNELS_END
