// The vector types of one back end. A translation unit that includes this is compiled once per back end, with
// MULTUM_BACK_END naming it; see back_ends.cmake.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <hwy/highway.h>

// Spare lanes of scratch arrays are never initialised, and never used.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

// Forced inlining and unrolling keep vectors in registers. Without them, the builds that are only for checking
// compile many times sooner.
#if MULTUM_PORTABLE || !defined(NDEBUG)
#define MULTUM_FORCED
#define MULTUM_UNROLL
#else
#define MULTUM_FORCED __attribute__((always_inline))
#define MULTUM_UNROLL _Pragma("GCC unroll 16")
#endif
#define MULTUM_INLINE inline MULTUM_FORCED
#define MULTUM_NOINLINE __attribute__((noinline))

// Instruction sets are enabled by attribute, not by flag, so that no shared inline function is compiled with them.
#if HWY_TARGET == HWY_AVX3
#define MULTUM_TARGET_STR HWY_TARGET_STR ",avx512cd,popcnt"
#elif HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4
#define MULTUM_TARGET_STR HWY_TARGET_STR ",popcnt"
#endif

#ifdef MULTUM_TARGET_STR
#define MULTUM_X86 1
// The pragma must come last: GCC discards the tokens that follow it in one macro expansion.
#define MULTUM_KERNELS_BEGIN            \
    namespace multum::MULTUM_BACK_END { \
    HWY_PUSH_ATTRIBUTES(MULTUM_TARGET_STR)
#define MULTUM_KERNELS_END \
    }                      \
    HWY_POP_ATTRIBUTES
#define MULTUM_LAMBDA MULTUM_FORCED __attribute__((target(MULTUM_TARGET_STR)))
#else
#define MULTUM_X86 0
#define MULTUM_KERNELS_BEGIN namespace multum::MULTUM_BACK_END {
#define MULTUM_KERNELS_END }
#define MULTUM_LAMBDA MULTUM_FORCED
#endif

// An intrinsic at the back end's width.
#if HWY_TARGET == HWY_AVX3
#define MULTUM_X86_CALL(name) _mm512_##name
#elif HWY_TARGET == HWY_AVX2
#define MULTUM_X86_CALL(name) _mm256_##name
#else
#define MULTUM_X86_CALL(name) _mm_##name
#endif

#define MULTUM_NEON (HWY_ARCH_ARM && HWY_TARGET != HWY_EMU128)
#define MULTUM_NEON_A64 (MULTUM_NEON && HWY_ARCH_ARM_A64)
// Here a vector is a pair of 64-bit registers. Highway often moves their lanes through general ones, which stalls.
#define MULTUM_NEON_V7 (MULTUM_NEON && !HWY_ARCH_ARM_A64)

static_assert(HWY_TARGET != HWY_SCALAR, "the kernels need at least 128-bit vectors");
static_assert((HWY_TARGET == HWY_EMU128) == (MULTUM_PORTABLE == 1), "the compiler flags select another back end");

MULTUM_KERNELS_BEGIN

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<std::int32_t> d32;
inline constexpr hn::ScalableTag<std::uint32_t> du32;
inline constexpr hn::ScalableTag<std::int16_t> d16;
inline constexpr hn::ScalableTag<std::uint16_t> du16;
inline constexpr hn::ScalableTag<std::uint8_t> du8;

using I32 = hn::Vec<decltype(d32)>;
using U32 = hn::Vec<decltype(du32)>;
using I16 = hn::Vec<decltype(d16)>;
using U16 = hn::Vec<decltype(du16)>;
using U8 = hn::Vec<decltype(du8)>;
using Mask = hn::Mask<decltype(d32)>;

/// 32-bit lanes in a vector: 4, 8 or 16.
inline constexpr std::size_t lanes = hn::MaxLanes(d32);
/// Vectors in a 4x4 block, whose 16 lanes run row by row.
inline constexpr std::size_t block_vectors = 16 / lanes;

/// An array that vectors load from and store to.
template <class T, std::size_t count>
struct alignas(4 * lanes) Aligned : std::array<T, count> {};

MULTUM_INLINE I32 splat(std::int32_t value) { return hn::Set(d32, value); }
MULTUM_INLINE I16 splat16(std::int32_t value) { return hn::Set(d16, static_cast<std::int16_t>(value)); }

/// Loads `lanes` integers of any size, and widens them. It may read up to 8 bytes even where they take fewer.
template <class T>
MULTUM_INLINE I32 load(const T* from) {
    if constexpr (sizeof(T) == 4) {
        return hn::LoadU(d32, reinterpret_cast<const std::int32_t*>(from));
#if MULTUM_NEON
    } else if constexpr (sizeof(T) == 1) {
        const hn::Full128<hwy::MakeWide<T>> halves;
        return hn::PromoteTo(d32, hn::LowerHalf(hn::PromoteTo(halves, hn::LoadU(hn::Full64<T>(), from))));
#endif
    } else {
        return hn::PromoteTo(d32, hn::LoadU(hn::Rebind<T, decltype(d32)>(), from));
    }
}

/// Stores `lanes` integers, saturated if `T` is narrower.
template <class T>
MULTUM_INLINE void store(I32 values, T* to) {
    if constexpr (sizeof(T) == 4) {
        hn::StoreU(values, d32, reinterpret_cast<std::int32_t*>(to));
    } else {
        const hn::Rebind<T, decltype(d32)> narrow;
        hn::StoreU(hn::DemoteTo(narrow, values), narrow, to);
    }
}

#if MULTUM_PORTABLE
/// Lane i is `value(i)`, modulo 2^32.
template <class Value>
MULTUM_INLINE I32 by_lane(const Value& value) {
    I32 made;
    for (std::size_t i = 0; i < lanes; ++i) made.raw[i] = static_cast<std::int32_t>(value(i));
    return made;
}
#endif

MULTUM_INLINE U32 as_unsigned(I32 values) { return hn::BitCast(du32, values); }

template <class V>
MULTUM_INLINE I32 as_i32(V values) {
    return hn::BitCast(d32, values);
}

template <class V>
MULTUM_INLINE I16 as_i16(V values) {
    return hn::BitCast(d16, values);
}

template <int bits>
MULTUM_INLINE I32 left(I32 values) {
    return hn::ShiftLeft<bits>(values);
}

template <int bits>
MULTUM_INLINE I32 right(I32 values) {
    return hn::ShiftRight<bits>(values);
}

/// Nothing overflows on the way.
template <int bits>
MULTUM_INLINE I32 right_rounded(I32 values) {
#if MULTUM_NEON
    return I32(vrshrq_n_s32(values.raw, bits));
#else
    const I32 doubled = right<bits - 1>(values);
    return doubled - right<1>(doubled);
#endif
}

template <int bits>
MULTUM_INLINE I32 right_unsigned(I32 values) {
    return as_i32(hn::ShiftRight<bits>(as_unsigned(values)));
}

MULTUM_INLINE I32 min_unsigned(I32 a, I32 b) { return as_i32(Min(as_unsigned(a), as_unsigned(b))); }
MULTUM_INLINE I32 max_unsigned(I32 a, I32 b) { return as_i32(Max(as_unsigned(a), as_unsigned(b))); }
MULTUM_INLINE I32 clamp(I32 values, I32 low, I32 high) { return Min(Max(values, low), high); }
MULTUM_INLINE I32 negate_if(Mask mask, I32 values) { return IfThenElse(mask, Neg(values), values); }
/// The bits of `set` where `mask` has ones, else those of `clear`.
MULTUM_INLINE I32 select_bits(I32 mask, I32 set, I32 clear) {
#if MULTUM_NEON
    return I32(vbslq_s32(as_unsigned(mask).raw, set.raw, clear.raw));
#else
    return clear ^ (mask & (set ^ clear));
#endif
}

MULTUM_INLINE bool any(Mask mask) { return !hn::AllFalse(d32, mask); }

MULTUM_KERNELS_END
