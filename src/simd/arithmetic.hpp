// Integer operations that Highway 1.0.3 lacks. Every back end gives the same bits.
#pragma once

#include <bit>

#include "simd/movement.hpp"

MULTUM_KERNELS_BEGIN

/// floor(a * b / 2^31). The two must not both be -2^31.
MULTUM_INLINE I32 mul_q31(I32 a, I32 b) {
#if MULTUM_NEON
    return I32(vqdmulhq_s32(a.raw, b.raw));
#elif MULTUM_PORTABLE
    return by_lane([&](std::size_t i) { return (std::int64_t{a.raw[i]} * b.raw[i]) >> 31; });
#else
    const hn::Repartition<std::uint64_t, decltype(d32)> du64;
    const auto even = hn::BitCast(du64, MulEven(a, b));
    const auto odd = hn::BitCast(du64, MulEven(Shuffle2301(a), Shuffle2301(b)));
#if HWY_TARGET == HWY_AVX3
    return I32{_mm512_mask_blend_epi32(0xaaaa, hn::ShiftRight<31>(even).raw, (odd + odd).raw)};
#else
    return OddEven(as_i32(odd + odd), as_i32(hn::ShiftRight<31>(even)));
#endif
#endif
}

/// How far each value can move left and keep its sign; 31 for 0 and -1.
MULTUM_INLINE I32 spare_bits(I32 values) {
#if MULTUM_NEON
    return I32(vclsq_s32(values.raw));
#elif MULTUM_PORTABLE
    return by_lane([&](std::size_t i) {
        return std::countl_zero(static_cast<std::uint32_t>(values.raw[i] ^ (values.raw[i] >> 31))) - 1;
    });
#elif HWY_TARGET == HWY_AVX3
    return I32{_mm512_lzcnt_epi32(((values ^ (values + values)) | splat(1)).raw)};
#else
    values = (values ^ (values + values)) | splat(1);
    // Each nibble looks up its own count of zeros, offset by its place; the least one wins.
    alignas(16) static constexpr std::uint8_t counts[16] = {32, 3, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0};
    const U8 table = hn::LoadDup128(du8, counts);
    const I32 nibbles = splat(0x0f0f0f0f);
    const U8 low = TableLookupBytes(table, hn::BitCast(du8, values & nibbles)) + hn::Set(du8, 4);
    const U8 high = TableLookupBytes(table, hn::BitCast(du8, right<4>(values) & nibbles));
    U8 least = Min(low, high) + hn::BitCast(du8, splat(0x00081018));
    least = Min(least, hn::BitCast(du8, right<16>(as_i32(least))));
    least = Min(least, hn::BitCast(du8, right<8>(as_i32(least))));
    return as_i32(least) & splat(255);
#endif
}

/// floor((a + b) / 2) of unsigned values, one of which is even.
MULTUM_INLINE I32 mean_unsigned(I32 a, I32 b) {
#if MULTUM_NEON
    return as_i32(U32(vhaddq_u32(as_unsigned(a).raw, as_unsigned(b).raw)));
#else
    return right_unsigned<1>(a) + right_unsigned<1>(b);
#endif
}

/// values << bits, wrapping, for bits from 0 to 31.
MULTUM_INLINE I32 left(I32 values, I32 bits) { return as_i32(as_unsigned(values) << as_unsigned(bits)); }

/// values << bits where the magnitude is at most `limit`, for which that fits. Beyond, the back ends differ: each gives
/// some value of the same sign that is at least as large as the limit's.
MULTUM_INLINE I32 left_limited(I32 values, I32 bits, [[maybe_unused]] I32 limit) {
#if MULTUM_NEON
    return I32(vqshlq_s32(values.raw, bits.raw));
#else
    return left(clamp(values, Neg(limit), limit), bits);
#endif
}

/// floor(values * 2^exponent), wrapping, for exponents from -127 to 127.
MULTUM_INLINE I32 scale(I32 values, I32 exponent) {
#if MULTUM_NEON
    return I32(vshlq_s32(values.raw, exponent.raw));
#elif MULTUM_PORTABLE
    return by_lane([&](std::size_t i) {
        const std::int32_t bits = exponent.raw[i];
        if (bits < 0) return values.raw[i] >> (bits < -31 ? 31 : -bits);
        return bits > 31 ? 0 : values.raw[i] << bits;
    });
#elif HWY_TARGET == HWY_AVX3
    const __m512i up = _mm512_sllv_epi32(values.raw, exponent.raw);
    return I32{_mm512_mask_srav_epi32(up, (exponent < splat(0)).raw, values.raw, Neg(exponent).raw)};
#else
    const I32 up = IfThenZeroElse(exponent > splat(31), left(values, clamp(exponent, splat(0), splat(31))));
    return up >> clamp(Neg(exponent), splat(0), splat(31));
#endif
}

/// 2^28 / m, within 1.03%, for m from 2^14 to 2^15 - 1. With x = m / 2^15, it is (256 (x - 9/8)^2 + 96) / 99.
MULTUM_INLINE I16 rough_reciprocal(I16 m) {
    const I16 centred = m - splat16(9 << 12);
    return MulFixedPoint15(MulFixedPoint15(centred, centred), splat16(21183)) + splat16(7944);
}

/// Divides by values from 2^14 to 2^15 - 1.
class NarrowDivisor {
public:
    explicit MULTUM_INLINE NarrowDivisor(I16 whole) {
        const I16 rough = rough_reciprocal(whole);
        const I16 error = hn::ShiftLeft<4>(splat16(1 << 13) - MulFixedPoint15(whole, rough));
        excess_ = hn::ShiftLeft<2>(rough) + MulFixedPoint15(rough, error) - hn::SignBit(d16);
    }

    /// part / whole in 2^-15, within 12, for a part from -1 to the whole.
    [[nodiscard]] MULTUM_INLINE I16 share(I16 part) const { return SaturatedAdd(part, MulFixedPoint15(part, excess_)); }

private:
    I16 excess_;  // 2^30 / whole - 2^15
};

/// 2^60 / m, within a share of 2^-25, for m from 2^30 to 2^31 - 1.
MULTUM_INLINE I32 reciprocal(I32 m) {
    I32 estimate = as_i32(rough_reciprocal(as_i16(m)));  // its low half is noise
    const I32 error = left<2>(splat(1 << 29) - mul_q31(m, estimate));
    estimate = estimate + mul_q31(estimate, error);
    return estimate + mul_q31(estimate, mul_q31(error, error));
}

/// A polynomial in 2 (m / 2^30 - 5/8), for m from 2^28 to 2^30, times 2^16. The highest term comes first. It works on
/// the high halves, and the low half of the result is noise.
template <std::size_t count>
MULTUM_INLINE I32 fitted_curve(I32 m, const std::array<std::int32_t, count>& terms) {
    const I16 t = as_i16(left<2>(m - splat(5 << 27)));
    I16 sum = splat16(terms[0]);
    MULTUM_UNROLL
    for (std::size_t i = 1; i < count; ++i) sum = MulFixedPoint15(sum, t) + splat16(terms[i]);
    return as_i32(sum);
}

/// 2^15 sqrt(m), within a share of 2^-10, for m from 2^28 to 2^30.
MULTUM_INLINE I32 root(I32 m) { return fitted_curve<5>(m, {-312, 520, -1004, 5165, 12951}); }

/// 2^44 / sqrt(m), within a share of 2^-11, for the same m.
MULTUM_INLINE I32 reciprocal_root(I32 m) {
    const I32 estimate = fitted_curve<4>(m, {-2278, 3367, -4107, 10299});
    const I32 square = mul_q31(mul_q31(estimate, estimate), m);  // 2^26 when exact
    return estimate + mul_q31(estimate, left<4>(splat(1 << 26) - square));
}

/// 256 * log2(values), within 3, for positive values.
MULTUM_INLINE I32 log2_q8(I32 values) {
    const I32 spare = spare_bits(values);
    const I32 x = right<20>(left(values, spare));  // 1 to 2, in 1024ths
    // With f = x - 1, f + 0.3466 f (1 - f), times 2^30.
    const I32 curve =
        (x * (splat((1 << 20) + (355 * 3072)) + (x * splat(-355)))) + splat((1 << 21) - (1 << 30) - (355 << 21));
    return splat(30 << 8) + (spare * concealed_factor(splat(-256))) + right<22>(curve);
}

template <class V>
MULTUM_INLINE std::int32_t least_lane(V values) {
#if MULTUM_NEON_A64
    return vminvq_s32(values.raw);
#elif MULTUM_NEON
    const int32x2_t two = vmin_s32(vget_low_s32(values.raw), vget_high_s32(values.raw));
    return vget_lane_s32(vpmin_s32(two, two), 0);
#else
    const hn::DFromV<V> d;
    if constexpr (hn::MaxLanes(d) == 4) {
        return GetLane(hn::MinOfLanes(d, values));
    } else {  // ever narrower vectors are sooner done than Highway's, which stay wide
        const hn::Half<hn::DFromV<V> > half;
        return least_lane(Min(hn::LowerHalf(half, values), hn::UpperHalf(half, values)));
    }
#endif
}

MULTUM_INLINE std::int32_t least_in_block(const Block& block) {
    I32 least = block[0];
    MULTUM_UNROLL
    for (std::size_t k = 1; k < block_vectors; ++k) least = Min(least, block[k]);
    return least_lane(least);
}

MULTUM_KERNELS_END
