// Moving data between memory, lanes and bit masks, without the gather instruction that NEON lacks.
#pragma once

#include <bit>
#include <cstring>

#include "simd/lanes.hpp"

MULTUM_KERNELS_BEGIN

/// Four values that belong together, so that one load fetches them.
using Row = std::array<std::int32_t, 4>;
using Columns = std::array<I32, 4>;
/// One value for each pixel of a 4x4 block.
using Block = std::array<I32, block_vectors>;

/// The same value, whose origin the compiler forgets. A pointer then serves as a base register for indexed loads, and
/// a choice between numbers does not become a branch.
template <class T>
MULTUM_INLINE T concealed(T value) {
    asm("" : "+r"(value));
    return value;
}

/// The same for a constant, so that NEON multiplies by it in one instruction and not by shifts and additions.
template <class V>
MULTUM_INLINE V concealed_factor(V factor) {
#if MULTUM_NEON
    asm("" : "+w"(factor.raw));
#endif
    return factor;
}

/// No load moves across this. It keeps the scheduler for NEON from starting so many that it runs out of registers.
MULTUM_INLINE void schedule_barrier() {
    if constexpr (MULTUM_NEON) asm volatile("" ::: "memory");
}

/// Starts bringing memory into the cache. It need not all exist.
template <std::size_t bytes>
MULTUM_INLINE void prefetch_bytes(const void* from) {
    from = concealed(from);
    MULTUM_UNROLL
    for (std::size_t offset = 0; offset < bytes; offset += 64)
        __builtin_prefetch(static_cast<const char*>(from) + offset);
}

/// `sum + a * b`, modulo the lanes' size, as one NEON instruction whatever else is added to it.
template <class V>
MULTUM_INLINE V multiply_add(V sum, V a, V b) {
#if MULTUM_NEON
    if constexpr (std::is_same_v<V, I16>)
        return V(vmlaq_s16(sum.raw, a.raw, b.raw));
    else
        return V(vmlaq_s32(sum.raw, a.raw, b.raw));
#else
    return sum + (a * b);
#endif
}

/// Reads all the values before anything is stored, so that they load in pairs.
template <class T, std::size_t count>
MULTUM_INLINE std::array<T, count> read_array(const T* from) {
    std::array<T, count> values;
    MULTUM_UNROLL
    for (std::size_t i = 0; i < count; ++i) values[i] = from[i];
    return values;
}

/// 0, 1, 2 and so on.
MULTUM_INLINE I32 counting() {
    alignas(64) static constexpr std::int32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load(numbers);
}

MULTUM_INLINE Block same_block(std::int32_t value) {
    Block block;
    MULTUM_UNROLL
    for (I32& vector : block) vector = splat(value);
    return block;
}

template <class T>
MULTUM_INLINE Block load_block(const T* from) {
    Block block;
    MULTUM_UNROLL
    for (std::size_t k = 0; k < block_vectors; ++k) block[k] = load(from + (k * lanes));
    return block;
}

template <class T>
MULTUM_INLINE void store_block(const Block& block, T* to) {
    MULTUM_UNROLL
    for (std::size_t k = 0; k < block_vectors; ++k) store(block[k], to + (k * lanes));
}

/// The row in each group of four lanes.
MULTUM_INLINE I32 same_quad(const Row& row) { return hn::LoadDup128(d32, row.data()); }

/// Lane j of each group of four, in all the lanes of that group.
template <int j>
MULTUM_INLINE I32 spread_lane(I32 quads) {
#if MULTUM_NEON_V7
    return I32(vdupq_lane_s32(j < 2 ? vget_low_s32(quads.raw) : vget_high_s32(quads.raw), j % 2));
#else
    return hn::Broadcast<j>(quads);
#endif
}

MULTUM_INLINE Columns spread_quads(I32 quads) {
    return {spread_lane<0>(quads), spread_lane<1>(quads), spread_lane<2>(quads), spread_lane<3>(quads)};
}

/// The row in every lane.
MULTUM_INLINE Columns same_row(const Row& row) {
#if MULTUM_NEON_A64
    const int32x4x4_t columns = vld4q_dup_s32(row.data());
    return {I32(columns.val[0]), I32(columns.val[1]), I32(columns.val[2]), I32(columns.val[3])};
#elif MULTUM_NEON
    return spread_quads(same_quad(row));
#else
    return {splat(row[0]), splat(row[1]), splat(row[2]), splat(row[3])};
#endif
}

/// In each lane, the low 16 bits of `first`, and above them those of `second`.
MULTUM_INLINE I32 low_halves(I32 first, I32 second) {
#if MULTUM_NEON_A64
    return as_i32(I16(vtrn1q_s16(as_i16(first).raw, as_i16(second).raw)));
#elif MULTUM_NEON
    return I32(vsliq_n_s32(first.raw, second.raw, 16));
#else
    return select_bits(splat(0xffff), first, left<16>(second));
#endif
}

/// Likewise the high 16 bits.
MULTUM_INLINE I32 high_halves(I32 first, I32 second) {
#if MULTUM_NEON_A64
    return as_i32(I16(vtrn2q_s16(as_i16(first).raw, as_i16(second).raw)));
#elif MULTUM_NEON
    return I32(vsriq_n_s32(second.raw, first.raw, 16));
#else
    return select_bits(splat(0xffff), right_unsigned<16>(first), second);
#endif
}

/// A vector whose k-th group of four lanes is the 128-bit vector `quad(k)`.
template <class D = decltype(d32), class Quad>
MULTUM_INLINE hn::Vec<D> join_quads(const Quad& quad, std::size_t first = 0) {
    if constexpr (hn::MaxLanes(D()) == 4) {
        return quad(first);
    } else {
        using Half = hn::Half<std::remove_const_t<D>>;
        const auto low = join_quads<Half>(quad, first);
        return hn::Combine(D(), join_quads<Half>(quad, first + (hn::MaxLanes(D()) / 8)), low);
    }
}

/// A vector whose k-th group of four lanes is loaded from `address(k)`.
template <class Address>
MULTUM_INLINE I32 load_quads(const Address& address) {
    return join_quads([&](std::size_t k) MULTUM_LAMBDA {
        return hn::LoadU(hn::Full128<std::int32_t>(), reinterpret_cast<const std::int32_t*>(address(k)));
    });
}

/// Lane i is the 32 bits at `address(i)`, of any alignment.
template <class Address>
MULTUM_INLINE I32 load_words(const Address& address) {
    return join_quads([&](std::size_t k) MULTUM_LAMBDA {
        auto quad = hn::Zero(hn::Full128<std::int32_t>());
        MULTUM_UNROLL
        for (std::size_t i = 0; i < 4; ++i) {
            std::int32_t word = 0;
            std::memcpy(&word, address((4 * k) + i), sizeof word);
            quad = i == 0 ? hn::Set(hn::Full128<std::int32_t>(), word) : hn::InsertLane(quad, i, word);
        }
        return quad;
    });
}

/// Stores each group of four lanes `pitch` words after the one before.
template <class V>
MULTUM_INLINE void store_quads(V values, std::uint32_t* to, std::size_t pitch) {
    const hn::DFromV<V> d;
    if constexpr (hn::MaxLanes(d) == 4) {
        hn::StoreU(values, d, reinterpret_cast<std::int32_t*>(to));
    } else {
        const hn::Half<hn::DFromV<V>> half;
        store_quads(hn::LowerHalf(half, values), to, pitch);
        store_quads(hn::UpperHalf(half, values), to + (pitch * hn::MaxLanes(d) / 8), pitch);
    }
}

/// Stores past the cache, to an address that is a multiple of 16. `hwy::FlushStream` makes other threads see it.
template <class V>
MULTUM_INLINE void stream_quads(V values, std::int32_t* to) {
    const hn::DFromV<V> d;
    if constexpr (hn::MaxLanes(d) == 4) {
        hn::Stream(values, d, to);
    } else {
        const hn::Half<hn::DFromV<V>> half;
        stream_quads(hn::LowerHalf(half, values), to);
        stream_quads(hn::UpperHalf(half, values), to + hn::MaxLanes(half));
    }
}

/// Of each group of four lanes, the first two of `a`, and then those of `b`.
MULTUM_INLINE I32 lower_pairs(I32 a, I32 b) {
#if MULTUM_NEON_V7
    return I32(vcombine_s32(vget_low_s32(a.raw), vget_low_s32(b.raw)));
#else
    const hn::Repartition<std::uint64_t, decltype(d32)> pairs;
    return as_i32(hn::InterleaveLower(pairs, hn::BitCast(pairs, a), hn::BitCast(pairs, b)));
#endif
}

/// Likewise the last two.
MULTUM_INLINE I32 upper_pairs(I32 a, I32 b) {
#if MULTUM_NEON_V7
    return I32(vcombine_s32(vget_high_s32(a.raw), vget_high_s32(b.raw)));
#else
    const hn::Repartition<std::uint64_t, decltype(d32)> pairs;
    return as_i32(hn::InterleaveUpper(pairs, hn::BitCast(pairs, a), hn::BitCast(pairs, b)));
#endif
}

/// Transposes each 4x4 square.
template <class V = I32>
MULTUM_INLINE std::array<V, 4> transpose(const std::array<V, 4>& in) {
#if MULTUM_NEON_V7
    const int32x4x2_t top = vtrnq_s32(in[0].raw, in[1].raw);
    const int32x4x2_t bottom = vtrnq_s32(in[2].raw, in[3].raw);
    return {lower_pairs(V(top.val[0]), V(bottom.val[0])), lower_pairs(V(top.val[1]), V(bottom.val[1])),
            upper_pairs(V(top.val[0]), V(bottom.val[0])), upper_pairs(V(top.val[1]), V(bottom.val[1]))};
#else
    const hn::DFromV<V> words;
    const hn::Repartition<std::uint64_t, decltype(words)> pairs;
    const auto a = hn::BitCast(pairs, hn::InterleaveLower(words, in[0], in[1]));
    const auto b = hn::BitCast(pairs, hn::InterleaveLower(words, in[2], in[3]));
    const auto c = hn::BitCast(pairs, hn::InterleaveUpper(words, in[0], in[1]));
    const auto d = hn::BitCast(pairs, hn::InterleaveUpper(words, in[2], in[3]));
    return {hn::BitCast(words, hn::InterleaveLower(pairs, a, b)), hn::BitCast(words, hn::InterleaveUpper(pairs, a, b)),
            hn::BitCast(words, hn::InterleaveLower(pairs, c, d)), hn::BitCast(words, hn::InterleaveUpper(pairs, c, d))};
#endif
}

/// Lane i of column j is value j of the row at `address(i)`.
template <class Address>
MULTUM_INLINE Columns gather_rows(const Address& address) {
#if MULTUM_NEON_A64 && !defined(__clang__)  // with the intrinsics, GCC 15 needs 0.5% more instructions a frame
    const auto row = [&](std::size_t lane) MULTUM_LAMBDA { return reinterpret_cast<const Row*>(address(lane)); };
    int32x4x4_t in;
    asm("ld4r {%S0.4s - %V0.4s}, %1\n\t"
        "ld4 {%S0.s - %V0.s}[1], %2\n\t"
        "ld4 {%S0.s - %V0.s}[2], %3\n\t"
        "ld4 {%S0.s - %V0.s}[3], %4"
        : "=&w"(in)
        : "Q"(*row(0)), "Q"(*row(1)), "Q"(*row(2)), "Q"(*row(3)));
    return {I32(in.val[0]), I32(in.val[1]), I32(in.val[2]), I32(in.val[3])};
#else
    Columns rows;
    MULTUM_UNROLL
    for (std::size_t j = 0; j < 4; ++j) rows[j] = load_quads([&](std::size_t k) { return address((4 * k) + j); });
    return transpose(rows);
#endif
}

/// Writes `lanes` rows.
MULTUM_INLINE void store_rows(const Columns& columns, Row* rows) {
#if MULTUM_NEON_A64
    const int32x4x4_t registers{columns[0].raw, columns[1].raw, columns[2].raw, columns[3].raw};
    vst4q_s32(rows->data(), registers);
#else
    if constexpr (lanes == 4) {
        const Columns transposed = transpose(columns);
        MULTUM_UNROLL
        for (std::size_t i = 0; i < 4; ++i) store(transposed[i], rows[i].data());
    } else {
        hn::StoreInterleaved4(columns[0], columns[1], columns[2], columns[3], d32,
                              reinterpret_cast<std::int32_t*>(rows));
    }
#endif
}

#if MULTUM_NEON_V7
/// Bit i is set where byte i, of `low` and then of `high`, is all ones and not zero.
MULTUM_INLINE std::uint32_t bits_of_bytes(uint8x8_t low, uint8x8_t high) {
    const uint8x8_t weights = vcreate_u8(0x8040201008040201);
    uint8x8_t sums = vpadd_u8(vand_u8(low, weights), vand_u8(high, weights));
    sums = vpadd_u8(sums, sums);
    return vget_lane_u16(vreinterpret_u16_u8(vpadd_u8(sums, sums)), 0);
}
#endif

/// Bit i is set where lane i is true.
template <class D>
MULTUM_INLINE std::uint64_t bits_of(D d, hn::Mask<D> mask) {
    std::uint64_t bits = 0;
#if MULTUM_PORTABLE
    for (std::size_t i = 0; i < hn::MaxLanes(d); ++i) bits |= (mask.bits[i] & 1U) << i;
#elif MULTUM_NEON_V7
    const auto set = hn::BitCast(hn::RebindToUnsigned<D>(), hn::VecFromMask(d, mask)).raw;
    if constexpr (hn::MaxLanes(D()) == 16) {
        bits = bits_of_bytes(vget_low_u8(set), vget_high_u8(set));
    } else if constexpr (hn::MaxLanes(D()) == 8) {
        bits = bits_of_bytes(vmovn_u16(set), vdup_n_u8(0));
    } else {
        const uint16x4_t weighed = vand_u16(vmovn_u32(set), vcreate_u16(0x0008000400020001));
        const uint16x4_t sums = vpadd_u16(weighed, weighed);
        bits = vget_lane_u16(vpadd_u16(sums, sums), 0);
    }
#else
    hwy::UnsignedFromSize<(hn::MaxLanes(D()) + 7) / 8> stored;
    hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&stored));
    bits = stored;
#endif
    return bits;
}

MULTUM_INLINE std::uint32_t bits_of(Mask mask) { return static_cast<std::uint32_t>(bits_of(d32, mask)); }

/// Bit i is set where the block's lane i of `a` is above that of `b`.
MULTUM_INLINE std::uint32_t bits_above(const Block& a, const Block& b) {
#if MULTUM_NEON_A64
    const auto above = [&](std::size_t k) { return vreinterpretq_u16_u32(vcgtq_s32(a[k].raw, b[k].raw)); };
    const uint16x8_t weights = {1, 2, 4, 8, 16, 32, 64, 128};
    const uint16x8_t both = vreinterpretq_u16_u8(vtrn1q_u8(vreinterpretq_u8_u16(vuzp1q_u16(above(0), above(1))),
                                                           vreinterpretq_u8_u16(vuzp1q_u16(above(2), above(3)))));
    return vaddvq_u16(vandq_u16(both, vmulq_n_u16(weights, 257)));
#elif MULTUM_NEON
    const auto above = [&](std::size_t k) MULTUM_LAMBDA { return vmovn_u32(vcgtq_s32(a[k].raw, b[k].raw)); };
    return bits_of_bytes(vmovn_u16(vcombine_u16(above(0), above(1))), vmovn_u16(vcombine_u16(above(2), above(3))));
#else
    std::uint32_t bits = 0;
    MULTUM_UNROLL
    for (std::size_t k = 0; k < block_vectors; ++k) bits |= bits_of(a[k] > b[k]) << (k * lanes);
    return bits;
#endif
}

/// The lanes of a block's vector `k` whose bits are set.
MULTUM_INLINE Mask block_mask(std::uint32_t bits, std::size_t k) {
#if HWY_TARGET == HWY_AVX3
    return Mask{static_cast<__mmask16>(bits >> k)};
#else
    alignas(64) static constexpr std::int32_t lane_bits[16] = {1,   2,   4,    8,    16,   32,   64,    128,
                                                               256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    return TestBit(splat(static_cast<std::int32_t>(bits)), load(lane_bits + (k * lanes)));
#endif
}

/// The column, and the row, of each lane of a block's vector `k`.
MULTUM_INLINE I32 block_columns() { return counting() & splat(3); }
MULTUM_INLINE I32 block_rows(std::size_t k) {
    return right<2>(counting() + splat(static_cast<std::int32_t>(k * lanes)));
}

MULTUM_KERNELS_END
