// From bit masks to lists, without the compress instruction that NEON lacks.
#pragma once

#include <bit>
#include <cstring>

#include "simd/movement.hpp"

MULTUM_KERNELS_BEGIN

/// A word whose lowest `count` bits are set, or all of them.
MULTUM_INLINE std::uint64_t low_bits(std::uint32_t count) {
    return count < 64 ? (std::uint64_t{1} << count) - 1 : ~std::uint64_t{0};
}

/// The order in which the bits of a grid with rows of four are listed.
enum class GridOrder : std::uint8_t { rows, squares };  // the latter takes 2x2 together

inline constexpr auto bit_counts = [] {
    std::array<std::uint8_t, 256> counts{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) counts[byte] = static_cast<std::uint8_t>(std::popcount(byte));
    return counts;
}();

MULTUM_INLINE std::size_t bits_in_byte(std::size_t byte) { return MULTUM_X86 ? std::popcount(byte) : bit_counts[byte]; }

/// For each byte, `i / 4 * pitch + i % 4` for each of its set bits i.
template <std::uint32_t pitch, GridOrder order>
struct SetBits {
    std::array<std::array<std::uint8_t, 8>, 256> offsets{};

    constexpr SetBits() {
        constexpr std::array<std::uint32_t, 8> by_squares{0, 1, 4, 5, 2, 3, 6, 7};
        for (std::uint32_t byte = 0; byte < 256; ++byte) {
            for (std::uint32_t turn = 0, count = 0; turn < 8; ++turn) {
                const std::uint32_t i = order == GridOrder::rows ? turn : by_squares[turn];
                if (((byte >> i) & 1) == 0) continue;
                offsets[byte][count++] = static_cast<std::uint8_t>((i / 4 * pitch) + (i % 4));
            }
        }
    }
};
template <std::uint32_t pitch, GridOrder order = GridOrder::rows>
inline constexpr SetBits<pitch, order> set_bits;  // NOLINT(modernize-avoid-c-style-cast): there is no cast

/// For each set bit i of the lowest `width`, appends `base + i`, which is below 256, and returns the new end. Writes up
/// to 8 bytes past it.
template <std::size_t width>
MULTUM_INLINE std::uint8_t* append_set_bytes(std::uint64_t bits, std::size_t base, std::uint8_t* end) {
    constexpr std::uint64_t in_each_byte = 0x0101010101010101;
    MULTUM_UNROLL
    for (std::uint32_t first = 0; first < width; first += 8) {
        const std::size_t byte = (bits >> first) & 255;
        const std::uint64_t listed =
            std::bit_cast<std::uint64_t>(set_bits<4>.offsets[byte]) + (base * in_each_byte) + (first * in_each_byte);
        std::memcpy(end, &listed, sizeof listed);
        end += bits_in_byte(byte);
    }
    return end;
}

/// In each lane, how many lanes up to it are true, itself included.
MULTUM_INLINE I32 running_count(Mask mask) {
    alignas(64) static constexpr std::int32_t so_far[16] = {1,   3,    7,    15,   31,   63,    127,   255,
                                                            511, 1023, 2047, 4095, 8191, 16383, 32767, 65535};
    const I32 bits = splat(static_cast<std::int32_t>(bits_of(mask))) & load(so_far);
    return as_i32(hn::PopulationCount(hn::BitCast(du16, bits)));
}

// AVX-512 compresses onto its input below, since with zeroing AMD waits for the last value of the register.

/// Appends the lanes where `keep` is true, and returns the new end. Writes up to a vector.
MULTUM_INLINE std::uint32_t* append_lanes(Mask keep, I32 values, std::uint32_t* end) {
    const std::uint32_t bits = bits_of(keep);
#if HWY_TARGET == HWY_AVX3
    store(I32{_mm512_mask_compress_epi32(values.raw, keep.raw, values.raw)}, end);
#elif HWY_TARGET == HWY_AVX2
    store(I32{_mm256_permutevar8x32_epi32(values.raw, load(set_bits<4>.offsets[bits].data()).raw)}, end);
#else
    alignas(16) static constexpr auto orders = [] {
        std::array<std::array<std::int32_t, 4>, 16> made{};
        for (std::size_t i = 0; i < 64; ++i)
            made[i / 4][i % 4] = (set_bits<4>.offsets[i / 4][i % 4] * 0x04040404) + 0x03020100;
        return made;
    }();
    store(TableLookupBytes(values, load(orders[bits].data())), end);
#endif
    return end + bits_in_byte(bits);
}

/// For each set bit i of 16, appends `base + i / 4 * pitch + i % 4`, and returns the new end. Writes up to 16 words.
template <std::uint32_t pitch, GridOrder order = GridOrder::rows>
MULTUM_INLINE std::uint32_t* append_set_bits(std::uint32_t bits, std::uint32_t base, std::uint32_t* end) {
#if HWY_TARGET == HWY_AVX3
    const I32 by_rows = (block_rows(0) * splat(pitch)) + block_columns();
    const I32 offsets = order == GridOrder::rows ? by_rows : I32{_mm512_permutex_epi64(by_rows.raw, 0xd8)};
    if constexpr (order == GridOrder::squares) {
        const std::uint32_t swapped = (bits ^ (bits >> 2)) & 0x0c0c;
        bits ^= swapped | (swapped << 2);
    }
    const I32 packed{_mm512_mask_compress_epi32(offsets.raw, static_cast<__mmask16>(bits), offsets.raw)};
    store(packed + splat(static_cast<std::int32_t>(base)), end);
    return end + std::popcount(bits);
#else
    MULTUM_UNROLL
    for (std::uint32_t half = 0; half < 2; ++half) {
        if (lanes == 4 && half == 1) {
            if (bits < 256) break;
            bits = concealed(bits);
            base = concealed(base);
            schedule_barrier();
        }
        const std::uint32_t byte = (bits >> (8 * half)) & 255;
        const std::uint8_t* listed = set_bits<pitch, order>.offsets[byte].data();
        const I32 start = splat(static_cast<std::int32_t>(base + (2 * half * pitch)));
#if MULTUM_NEON
        const uint16x8_t offsets = vmovl_u8(vld1_u8(listed));
        vst1q_u32(end, vaddw_u16(as_unsigned(start).raw, vget_low_u16(offsets)));
        vst1q_u32(end + 4, vaddw_u16(as_unsigned(start).raw, vget_high_u16(offsets)));
#else
        MULTUM_UNROLL
        for (std::size_t i = 0; i < 8; i += lanes) store(load(listed + i) + start, end + i);
#endif
        end += bits_in_byte(byte);
    }
    return end;
#endif
}

MULTUM_KERNELS_END
