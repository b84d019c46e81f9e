// Look-ups in small tables across lanes. They stand in for the gather that NEON lacks.
#pragma once

#include "simd/movement.hpp"

MULTUM_KERNELS_BEGIN

/// `table[index]` in each byte, for a table of 64 or 128 bytes. An index beyond it finds some value.
template <std::size_t size>
MULTUM_INLINE U8 look_up_bytes(const std::uint8_t* table, U8 index) {
#if MULTUM_NEON_A64
    const uint8x16_t low = vqtbl4q_u8(vld1q_u8_x4(table), index.raw);
    return U8(size == 64 ? low : vqtbx4q_u8(low, vld1q_u8_x4(table + 64), vsubq_u8(index.raw, vdupq_n_u8(64))));
#elif MULTUM_NEON  // with the intrinsics, Clang 22 needs 1% more instructions a frame
    uint8x16_t found = index.raw;
    MULTUM_UNROLL
    for (std::size_t first = 0; first < size; first += 32) {
        const uint8x16_t within = vsubq_u8(index.raw, vdupq_n_u8(static_cast<std::uint8_t>(first)));
        asm("vld1.8 {d28-d31}, [%[table]]!\n\t"
            "vtbx.8 %e[found], {d28-d31}, %e[within]\n\t"
            "vtbx.8 %f[found], {d28-d31}, %f[within]"
            : [found] "+w"(found), [table] "+r"(table)
            : [within] "w"(within), "m"(*reinterpret_cast<const std::uint8_t (*)[32]>(table))
            : "d28", "d29", "d30", "d31");
    }
    return U8(found);
#elif MULTUM_PORTABLE
    for (std::uint8_t& byte : index.raw) byte = table[byte % size];
    return index;
#else
    const U8 within = index & hn::Set(du8, 15);
    U8 result = TableLookupBytes(hn::LoadDup128(du8, table), within);
    MULTUM_UNROLL
    for (std::size_t first = 16; first < size; first += 16) {
        const auto here = (index ^ within) == hn::Set(du8, static_cast<std::uint8_t>(first));
        result = IfThenElse(here, TableLookupBytes(hn::LoadDup128(du8, table + first), within), result);
    }
    return result;
#endif
}

/// An index into a `SmallTable` in each lane.
struct SmallIndex {
    I32 form;  // with 128-bit vectors, the indices of the word's bytes

    explicit MULTUM_INLINE SmallIndex(I32 index)
        : form(lanes == 4 ? (index * splat(0x04040404)) + splat(0x03020100) : index) {}

    [[nodiscard]] MULTUM_INLINE SmallIndex next() const {
        SmallIndex after = *this;
        after.form += splat(lanes == 4 ? 0x04040404 : 1);
        return after;
    }
};

/// 16 words, for indices below that.
class SmallTable {
public:
    explicit MULTUM_INLINE SmallTable(const std::array<std::int32_t, 16>& words)
#if MULTUM_NEON_A64
        : bytes_(vld1q_u8_x4(reinterpret_cast<const std::uint8_t*>(words.data()))){}
#else
        : words_(words.data()) {
    }
#endif

          MULTUM_INLINE I32 operator[](const SmallIndex& index) const {
#if HWY_TARGET == HWY_AVX3
        return I32{_mm512_permutexvar_epi32(index.form.raw, load(words_).raw)};
#elif HWY_TARGET == HWY_AVX2
        return IfThenElse(index.form > splat(7), I32{_mm256_permutevar8x32_epi32(load(words_ + 8).raw, index.form.raw)},
                          I32{_mm256_permutevar8x32_epi32(load(words_).raw, index.form.raw)});
#elif MULTUM_NEON_A64
        return as_i32(U8(vqtbl4q_u8(bytes_, hn::BitCast(du8, index.form).raw)));
#else
        return as_i32(look_up_bytes<64>(reinterpret_cast<const std::uint8_t*>(words_), hn::BitCast(du8, index.form)));
#endif
    }

private:
#if MULTUM_NEON_A64
    uint8x16x4_t bytes_;
#else
    const std::int32_t* words_;
#endif
};

#define MULTUM_LOOK_UP(index, to)                                                               \
    "tbl v0.16b, {v16.16b - v19.16b}, " index ".16b\n\ttbl v1.16b, {v20.16b - v23.16b}, " index \
    ".16b\n\t"                                                                                  \
    "tbl v2.16b, {v24.16b - v27.16b}, " index ".16b\n\ttbl v3.16b, {v28.16b - v31.16b}, " index \
    ".16b\n\t"                                                                                  \
    "st4 {v0.16b - v3.16b}, [%[" to "]], 64\n\t"

/// 64 words, for looking up lists of byte indices. An index beyond them finds some value.
class WordTable {
public:
    Aligned<std::uint32_t, 64> words;

    /// Call it after writing the words, and before looking any up.
    MULTUM_INLINE void seal() {
#if MULTUM_NEON_A64
        MULTUM_UNROLL
        for (std::size_t first = 0; first < 64; first += 32) {
            const auto* bytes = reinterpret_cast<const std::uint8_t*>(&words[first]);
            const uint8x16x4_t some = vld4q_u8(bytes);
            const uint8x16x4_t more = vld4q_u8(bytes + 64);
            MULTUM_UNROLL
            for (std::size_t j = 0; j < 4; ++j) {
                vst1q_u8(&planes_[j][first], some.val[j]);
                vst1q_u8(&planes_[j][first + 16], more.val[j]);
            }
        }
#endif
    }

    /// For three lists of `count` indices. Both they and the results have room for a multiple of 16, at least one.
    template <class Indices, class Found>
    MULTUM_INLINE void look_up(const std::array<Indices, 3>& lists, std::size_t count,
                               std::array<Found, 3>& found) const {
#if MULTUM_NEON_A64  // with the intrinsics, GCC 15 needs 0.4% more instructions a frame
        const std::uint8_t* table = planes_[0].data();
        const std::uint8_t* indices = lists[0].data();
        std::array to{found[0].data(), found[1].data(), found[2].data()};
        asm volatile(
            "ld1 {v16.16b - v19.16b}, [%[table]], 64\n\t"
            "ld1 {v20.16b - v23.16b}, [%[table]], 64\n\t"
            "ld1 {v24.16b - v27.16b}, [%[table]], 64\n\t"
            "ld1 {v28.16b - v31.16b}, [%[table]]\n"
            "1:\n\t"
            "ldr q6, [%[indices], %[third]]\n\t"
            "ldr q5, [%[indices], %[second]]\n\t"
            "ldr q4, [%[indices]], 16\n\t"
            "subs %[count], %[count], 16\n\t"                                              //
            MULTUM_LOOK_UP("v4", "a") MULTUM_LOOK_UP("v5", "b") MULTUM_LOOK_UP("v6", "c")  //
            "b.hi 1b"
            : [table] "+r"(table), [indices] "+r"(indices), [count] "+r"(count), [a] "+r"(to[0]), [b] "+r"(to[1]),
              [c] "+r"(to[2])
            : [second] "i"(sizeof(Indices)), [third] "i"(2 * sizeof(Indices))
            : "memory", "cc", "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v16", "v17", "v18", "v19", "v20", "v21", "v22",
              "v23", "v24", "v25", "v26", "v27", "v28", "v29", "v30", "v31");
#else
#if HWY_TARGET == HWY_AVX3
        const std::array table{load(words.data()), load(&words[16]), load(&words[32]), load(&words[48])};
        constexpr std::size_t step = 16;
        const auto find = [&](const std::uint8_t* indices, std::uint32_t* to) MULTUM_LAMBDA {
            const I32 index = load(indices);
            store(IfThenElse(TestBit(index, splat(32)),
                             I32{_mm512_permutex2var_epi32(table[2].raw, index.raw, table[3].raw)},
                             I32{_mm512_permutex2var_epi32(table[0].raw, index.raw, table[1].raw)}),
                  to);
        };
#else
        constexpr std::size_t step = 4;
        const auto find = [&](const std::uint8_t* indices, std::uint32_t* to) MULTUM_LAMBDA {
            std::uint32_t four = 0;
            std::memcpy(&four, indices, sizeof four);
            MULTUM_UNROLL
            for (std::size_t i = 0; i < step; ++i) to[i] = words[(four >> (8 * i)) % 64];
        };
#endif
        for (std::size_t first = 0; first < count; first += step) {
            MULTUM_UNROLL
            for (std::size_t i = 0; i < 3; ++i) find(&lists[i][first], &found[i][first]);
        }
#endif
    }

private:
#if MULTUM_NEON_A64
    std::array<Aligned<std::uint8_t, 64>, 4> planes_;  // of each byte of the words
#endif
};

#undef MULTUM_LOOK_UP

MULTUM_KERNELS_END
