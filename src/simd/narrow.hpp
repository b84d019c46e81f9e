// Between 16-bit lanes and 32-bit ones. Every back end gives the same bits.
#pragma once

#include "simd/movement.hpp"

MULTUM_KERNELS_BEGIN

using Mask16 = hn::Mask<decltype(d16)>;
/// The 32-bit form of a vector of 16-bit lanes. Of each eight lanes, vector 0 holds the first four.
using Widened = std::array<I32, 2>;

MULTUM_INLINE U16 as_u16(I16 values) { return hn::BitCast(du16, values); }

/// The low halves, and the high halves, of `2 * lanes` words.
MULTUM_INLINE std::array<I16, 2> load_halves(const std::uint32_t* words) {
#if MULTUM_NEON
    int16x8x2_t halves = vld2q_s16(reinterpret_cast<const std::int16_t*>(words));
    return {I16(halves.val[0]), I16(halves.val[1])};
#else
    const I16 first = as_i16(load(words));
    const I16 second = as_i16(load(words + lanes));
    return {hn::ConcatEven(d16, second, first), hn::ConcatOdd(d16, second, first)};
#endif
}

/// In each lane `first`, and above it `second`, both over 2^`bits`, rounded, and clamped to 16 unsigned bits.
template <int bits>
MULTUM_INLINE I32 clamped_halves(I32 first, I32 second) {
#if MULTUM_NEON_A64
    const auto narrow = [](I32 values) { return vcombine_u16(vqrshrun_n_s32(values.raw, bits), vdup_n_u16(0)); };
    return as_i32(U16(vzip1q_u16(narrow(first), narrow(second))));
#elif MULTUM_NEON
    const uint16x4x2_t zipped = vzip_u16(vqrshrun_n_s32(first.raw, bits), vqrshrun_n_s32(second.raw, bits));
    return as_i32(U16(vcombine_u16(zipped.val[0], zipped.val[1])));
#else
    const auto narrow = [](I32 values)
                            MULTUM_LAMBDA { return clamp(right_rounded<bits>(values), splat(0), splat(0xffff)); };
    return narrow(first) | left<16>(narrow(second));
#endif
}

/// a * b - c * d. No factor is -32768.
MULTUM_INLINE Widened cross_product(I16 a, I16 b, I16 c, I16 d) {
#if MULTUM_NEON_A64
    return {
        I32(vmlsl_s16(vmull_s16(vget_low_s16(a.raw), vget_low_s16(b.raw)), vget_low_s16(c.raw), vget_low_s16(d.raw))),
        I32(vmlsl_high_s16(vmull_high_s16(a.raw, b.raw), c.raw, d.raw))};
#elif MULTUM_NEON
    const auto half = [&](auto part)
                          MULTUM_LAMBDA { return I32(vmlsl_s16(vmull_s16(part(a), part(b)), part(c), part(d))); };
    return {half([](I16 v) { return vget_low_s16(v.raw); }), half([](I16 v) { return vget_high_s16(v.raw); })};
#else
    const auto half = [&](auto pairs) MULTUM_LAMBDA {
        const I16 left_factors = pairs(a, c);
        const I16 right_factors = pairs(b, Neg(d));
#if MULTUM_X86
        return I32{MULTUM_X86_CALL(madd_epi16)(left_factors.raw, right_factors.raw)};
#else
        const I32 x = as_i32(left_factors);
        const I32 y = as_i32(right_factors);
        return (right<16>(x) * right<16>(y)) + (right<16>(left<16>(x)) * right<16>(left<16>(y)));
#endif
    };
    return {half([](I16 x, I16 y) MULTUM_LAMBDA { return hn::InterleaveLower(d16, x, y); }),
            half([](I16 x, I16 y) MULTUM_LAMBDA { return hn::InterleaveUpper(d16, x, y); })};
#endif
}

MULTUM_INLINE Widened add_narrow(const Widened& sums, I16 values) {
#if MULTUM_NEON
    return {I32(vaddw_s16(sums[0].raw, vget_low_s16(values.raw))),
            I32(vaddw_s16(sums[1].raw, vget_high_s16(values.raw)))};
#else
    return {sums[0] + right<16>(as_i32(hn::InterleaveLower(d16, values, values))),
            sums[1] + right<16>(as_i32(hn::InterleaveUpper(d16, values, values)))};
#endif
}

/// `2 * lanes` values, times 2^8.
MULTUM_INLINE I16 load_as_upper_bytes(const std::int8_t* from) {
#if MULTUM_NEON
    return I16(vshll_n_s8(vld1_s8(from), 8));
#else
    return hn::ShiftLeft<8>(hn::PromoteTo(d16, hn::LoadU(hn::Rebind<std::int8_t, decltype(d16)>(), from)));
#endif
}

/// The first (0) or the last (1) `lanes` values, times 2^16.
MULTUM_INLINE I32 as_upper_halves(I16 values, std::size_t half) {
#if MULTUM_NEON
    return I32(vshll_n_s16(half == 0 ? vget_low_s16(values.raw) : vget_high_s16(values.raw), 16));
#else
    const hn::Half<std::remove_const_t<decltype(d16)> > some;
    return left<16>(hn::PromoteTo(d32, half == 0 ? hn::LowerHalf(some, values) : hn::UpperHalf(some, values)));
#endif
}

/// The first (0) or the last (1) half of `2 * lanes` values of 24 bits, from planes of their low 16 bits and their
/// high 8.
MULTUM_INLINE I32 load_24_bits(const std::uint16_t* low, const std::uint8_t* high, std::size_t half) {
#if MULTUM_NEON_A64
    const uint16x8_t highs = vmovl_u8(vld1_u8(high));
    return as_i32(U16(half == 0 ? vzip1q_u16(vld1q_u16(low), highs) : vzip2q_u16(vld1q_u16(low), highs)));
#elif MULTUM_NEON
    const uint16x8_t highs = vmovl_u8(vld1_u8(high));
    const uint32x4_t upper = vshll_n_u16(half == 0 ? vget_low_u16(highs) : vget_high_u16(highs), 16);
    return as_i32(U32(vaddw_u16(upper, vld1_u16(low + (half * lanes)))));
#else
    return load(low + (half * lanes)) | left<16>(load(high + (half * lanes)));
#endif
}

/// Each value, clamped to 16 signed bits.
MULTUM_INLINE I16 saturated(const Widened& values) {
#if MULTUM_X86
    return I16{MULTUM_X86_CALL(packs_epi32)(values[0].raw, values[1].raw)};
#else
    const hn::Full64<std::int16_t> half;
    return hn::Combine(d16, hn::DemoteTo(half, values[1]), hn::DemoteTo(half, values[0]));
#endif
}

/// floor(value / 2^`bits`), which fits.
template <int bits = 16>
MULTUM_INLINE I16 upper_halves(const Widened& values) {
#if MULTUM_NEON
    if constexpr (bits == 16) return hn::ConcatOdd(d16, as_i16(values[1]), as_i16(values[0]));
    return I16(vcombine_s16(vshrn_n_s32(values[0].raw, bits), vshrn_n_s32(values[1].raw, bits)));
#else
    return saturated({right<bits>(values[0]), right<bits>(values[1])});
#endif
}

/// Moves `bits` one place down, and puts the sign of `value` on top.
MULTUM_INLINE I16 shift_in_sign(I16 bits, I16 value) {
#if MULTUM_NEON
    return I16(vsriq_n_s16(value.raw, bits.raw, 1));
#else
    return OrAnd(as_i16(hn::ShiftRight<1>(as_u16(bits))), value, hn::SignBit(d16));
#endif
}

/// Blue, green and red of two vectors of ARGB words, each times its factor.
MULTUM_INLINE std::array<U16, 3> scaled_channels(I32 first, I32 second, const std::array<std::uint8_t, 3>& factors) {
    const U16 blue_green = as_u16(hn::ConcatEven(d16, as_i16(second), as_i16(first)));
    const U16 red_alpha = as_u16(hn::ConcatOdd(d16, as_i16(second), as_i16(first)));
    const U16 byte = hn::Set(du16, 255);
    return {(blue_green & byte) * hn::Set(du16, factors[0]), hn::ShiftRight<8>(blue_green) * hn::Set(du16, factors[1]),
            (red_alpha & byte) * hn::Set(du16, factors[2])};
}

/// The same for the first and the second half of `4 * lanes` words.
MULTUM_INLINE std::array<std::array<U16, 3>, 2> load_scaled_channels(const std::uint32_t* words,
                                                                     const std::array<std::uint8_t, 3>& factors) {
    std::array<std::array<U16, 3>, 2> scaled;
#if MULTUM_NEON
    const uint8x16x4_t bytes = vld4q_u8(reinterpret_cast<const std::uint8_t*>(words));
    MULTUM_UNROLL
    for (std::size_t c = 0; c < 3; ++c) {
        const uint8x16_t factor = vdupq_n_u8(factors[c]);
        scaled[0][c] = U16(vmull_u8(vget_low_u8(bytes.val[c]), vget_low_u8(factor)));
#if MULTUM_NEON_A64
        scaled[1][c] = U16(vmull_high_u8(bytes.val[c], factor));
#else
        scaled[1][c] = U16(vmull_u8(vget_high_u8(bytes.val[c]), vget_high_u8(factor)));
#endif
    }
#else
    MULTUM_UNROLL
    for (std::size_t half = 0; half < 2; ++half)
        scaled[half] =
            scaled_channels(load(words + (2 * half * lanes)), load(words + (((2 * half) + 1) * lanes)), factors);
#endif
    return scaled;
}

/// The top 5 bits of `high`, the top 6 of `middle`, and the top 5 of `low`.
MULTUM_INLINE U16 join_565(U16 high, U16 middle, U16 low) {
#if MULTUM_NEON
    return U16(vsriq_n_u16(vsriq_n_u16(high.raw, middle.raw, 5), low.raw, 11));
#else
    return OrAnd(OrAnd(hn::ShiftRight<11>(low), hn::ShiftRight<5>(middle), hn::Set(du16, 0x07e0)), high,
                 hn::Set(du16, 0xf800));
#endif
}

MULTUM_INLINE std::int32_t greatest_lane(I16 values) {
#if MULTUM_NEON_A64
    return vmaxvq_s16(values.raw);
#elif MULTUM_NEON
    int16x4_t some = vmax_s16(vget_low_s16(values.raw), vget_high_s16(values.raw));
    some = vpmax_s16(some, some);
    return vget_lane_s16(vpmax_s16(some, some), 0);
#else
    return GetLane(hn::MaxOfLanes(d32, Max(right<16>(as_i32(values)), right<16>(left<16>(as_i32(values))))));
#endif
}

/// `table[index]`, for indices from 0 to 7.
MULTUM_INLINE I16 look_up_halves(const std::uint16_t (&table)[8], I16 index) {
    const U8 bytes = hn::BitCast(du8, (index * splat16(0x0202)) + splat16(0x0100));
    return as_i16(TableLookupBytes(hn::BitCast(du8, hn::LoadDup128(du16, table)), bytes));
}

MULTUM_KERNELS_END
