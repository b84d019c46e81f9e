// A patch is a part of a triangle over which every attribute is one plane and the mip level is one number: a whole
// small triangle, or from one pixel to 8x8 of a curved one. Divisions and logarithms are paid per
// patch, across lanes, and pixels only add.
#pragma once

#include "raster/kernels/weights.hpp"
#include "raster/sampling.hpp"
#include "simd/tables.hpp"

MULTUM_KERNELS_BEGIN

/// The attributes of triangles. `T` holds a 32-bit integer for each.
template <class T>
struct AttributesOf {
    struct Coordinate {
        T base;                  // in units of the cluster's texture grid, at the reference weights
        T fraction;              // of that unit, in 2^-24
        std::array<T, 2> rises;  // from the first corner to the others, times 2^`uv_shift`
    };
    std::array<Coordinate, 2> uv;
    T uv_shift;                  // the `headroom` of the four rises
    std::array<T, 3> colours;    // Argb at each corner
    std::array<T, 2> reference;  // in 2^-24, to be added to the weights
};
using Attributes = AttributesOf<I32>;

/// What a cluster's colours are known to have in common.
enum class ColourVariety : std::uint8_t { greys, one_alpha, any };  // the greys have one alpha too

/// What patches need of a `Sampling`, a cluster's texture grid and its colours, ready for lanes.
struct LaneSampling {
    const Sampling* of;
    int uv_bits = -1;
    ColourVariety colours;
    std::array<I32, 2> size_mantissas;
    I32 lod_offset;
    std::array<I32, 2> lod_range;
    std::array<I32, 2> finest_gains;
    std::array<I32, 2> least_gains;

    MULTUM_NOINLINE void set(const Sampling& sampling, int bits) {
        of = &sampling;
        uv_bits = bits;
        lod_offset = splat((256 * (sampling.size_bits - bits)) + sampling.lod_bias);
        lod_range = {splat(sampling.least_lod), splat(sampling.most_lod)};
        MULTUM_UNROLL
        for (std::size_t axis = 0; axis < 2; ++axis) {
            size_mantissas[axis] = splat(sampling.size_mantissas[axis]);
            finest_gains[axis] = splat(sampling.finest_bits[axis] - bits);
            least_gains[axis] = splat(sampling.least_bits[axis] - bits);
        }
    }
};

struct Patches {
    static constexpr std::size_t capacity = 256;
    template <class T>
    using PerPatch = Aligned<T, capacity + 16>;

    /// Set in a lod where the nearest texel is taken.
    static constexpr std::int32_t nearest_bit = 1 << 16;
    /// From this bit on, a lod holds the number of anisotropic taps, less one.
    static constexpr int taps_shift = 17;
    /// A colour channel is 16 bits, and this stands for 1: times a filtered texel over 2^15, it gives 64ths.
    static constexpr std::int32_t colour_gain = 259;
    static constexpr std::int32_t full_colour = 255 * colour_gain / 4;

    /// Value at the cell's first pixel, change across, and change down; each of u, v, blue + 2^16 green, and
    /// red + 2^16 alpha, modulo 2^32. For plain sampling, u and v are in 65536ths of a texel of the patch's level,
    /// from the centre of the guard; else they are in repeats.
    std::array<PerPatch<Row>, 3> planes;
    PerPatch<std::int32_t> lods;  // the mip level, in 256ths
    /// For anisotropic filtering: the changes of u and v from one tap to the next. The planes are those of the first.
    std::array<PerPatch<std::int32_t>, 2> tap_steps;

    /// Writes `lanes` patches. `usual` is that of the sampling.
    template <bool curved, bool usual>
    MULTUM_INLINE void make(std::size_t first, const Weights& weights, const Attributes& attributes,
                            const LaneSampling& lane_sampling) {
        const Sampling& sampling = *lane_sampling.of;
        const Tangent zero{splat(0), splat(0), splat(0)};
        std::array<Tangent, 4> made{zero, zero, zero, zero};
        if (usual || sampling.texels != nullptr) {
            const auto& [u, v] = attributes.uv;
            const I32 exponent = splat(31) - attributes.uv_shift;
            const std::array<Tangent, 2> rises{weights.weigh(u.rises[0], u.rises[1]),
                                               weights.weigh(v.rises[0], v.rises[1])};
            Taps taps;
            const I32 lod = choose_lod<usual>(rises, weights.slope_exponent + exponent, lane_sampling, taps);
            const I32 level = usual ? right<8>(lod) : right<8>(lod) & splat(15);
            store(lod, &lods[first]);
            MULTUM_UNROLL
            for (std::size_t axis = 0; axis < 2; ++axis) {
                I32 base = attributes.uv[axis].base;
                if (!usual && sampling.wraps[axis] == Wrap::clamp) {
                    // Far outside the image all that counts is the side, which must not wrap.
                    const I32 rise = scale(rises[axis].value, weights.value_exponent + exponent);
                    const I32 far = splat(32 << lane_sampling.uv_bits);
                    base = clamp(base + rise, Neg(far), far) - rise;
                }
                const I32 gain = Max(lane_sampling.finest_gains[axis] - level, lane_sampling.least_gains[axis]);
                made[axis] = weights.to_whole(rises[axis], exponent + gain);
                made[axis].value += scale(base, gain) + splat(usual || sampling.plain ? 1 << 15 : 0);
                if constexpr (curved) made[axis].value += scale(attributes.uv[axis].fraction, gain - splat(24));
                if (!usual && sampling.tap_bits != 0) {
                    const I32 reach = mul_q31(rises[axis].dx, taps.reach[0]) + mul_q31(rises[axis].dy, taps.reach[1]);
                    const I32 to_units = weights.slope_exponent + exponent + gain;
                    made[axis].value -= scale(reach, to_units);
                    store(scale(mul_q31(reach, taps.step), to_units + splat(2)), &tap_steps[axis][first]);
                }
                made[axis] = weights.at_cell_origin(made[axis]);
            }
        }
        colour_planes<curved>(weights, attributes, lane_sampling.colours, made[2], made[3]);
        store_rows({made[0].value, made[1].value, made[2].value, made[3].value}, &planes[0][first]);
        store_rows({made[0].dx, made[1].dx, made[2].dx, made[3].dx}, &planes[1][first]);
        store_rows({made[0].dy, made[1].dy, made[2].dy, made[3].dy}, &planes[2][first]);
    }

private:
    struct Taps {
        I32 more;                  // than one
        std::array<I32, 2> reach;  // from the pixel's centre to the last, across and down, in 2^-31 pixels
        I32 step;                  // from one to the next, in 2^-30 of twice that
    };

    /// log2 of the longer screen derivative in texels, for slopes of `uv * 2^exponent` units of the grid. Anisotropic
    /// filtering lowers it, and fills `taps`.
    template <bool usual>
    MULTUM_INLINE I32 choose_lod(const std::array<Tangent, 2>& uv, I32 exponent, const LaneSampling& lane_sampling,
                                 Taps& taps) {
        const Sampling& sampling = *lane_sampling.of;
        if (!usual && sampling.least_lod == sampling.most_lod && sampling.minify_nearest == sampling.magnify_nearest) {
            return splat(sampling.least_lod | (sampling.minify_nearest ? nearest_bit : 0));
        }
        Columns slopes{uv[0].dx, uv[0].dy, uv[1].dx, uv[1].dy};
        MULTUM_UNROLL
        for (std::size_t i = 0; i < 4; ++i) slopes[i] = Abs(mul_q31(slopes[i], lane_sampling.size_mantissas[i / 2]));
        const I32 to_15_bits = spare_bits(Or3(slopes[0], slopes[1], slopes[2]) | slopes[3]) - splat(16);
        MULTUM_UNROLL
        for (I32& slope : slopes) {
            slope = scale(slope, to_15_bits);
            slope *= slope;
        }
        const I32 across = slopes[0] + slopes[2];
        const I32 down = slopes[1] + slopes[3];
        const I32 level_of_one = left<8>(exponent - to_15_bits) + lane_sampling.lod_offset;
        I32 exact = right<1>(log2_q8(Max(across, down) | splat(1))) + level_of_one;
        const bool tapped = !usual && sampling.tap_bits != 0;
        if (tapped) {
            const I32 shorter = right<1>(log2_q8(Min(across, down) | splat(1))) + level_of_one;
            exact -= space_taps(clamp(exact - Max(shorter, splat(0)), splat(0), splat(sampling.tap_bits << 8)),
                                across > down, taps);
        }
        I32 lod = clamp(exact, lane_sampling.lod_range[0], lane_sampling.lod_range[1]);
        if (usual) return lod;
        if (!sampling.between_levels) lod = (lod + splat(127)) & splat(~255);
        if (tapped) lod |= left<taps_shift>(taps.more);
        if (sampling.plain) return lod;
        return lod | IfThenElse(exact > splat(0), splat(sampling.minify_nearest ? nearest_bit : 0),
                                splat(sampling.magnify_nearest ? nearest_bit : 0));
    }

    /// For pixels whose longer side is 2^(`stretch` / 256) times the shorter. Taps as wide as the shorter are spaced to
    /// cover it. Returns how much finer their lod is.
    static MULTUM_NOINLINE I32 space_taps(I32 stretch, Mask across, Taps& taps) {
        taps.more = splat(0);
        // 256 log2(n + 1/4), past which n taps would leave gaps.
        for (const std::int32_t most : {82, 300, 435, 534, 612, 677, 732})
            taps.more -= hn::VecFromMask(d32, stretch > splat(most));
        const I32 finer_by = IfThenElseZero(taps.more > splat(0), stretch);
        const I32 fraction = finer_by & splat(255);
        // 2^-finer_by in 65536ths, from a quadratic that is exact at whole levels.
        const I32 width = scale(splat(65536) - (fraction * splat(172)) + right<8>(fraction * fraction * splat(44)),
                                Neg(right<8>(finer_by)));
        const I32 reach = left<14>(splat(65536) - width);
        taps.reach = {IfThenElseZero(across, reach), IfThenZeroElse(across, reach)};
        constexpr std::int32_t one = 1 << 30;
        static constexpr std::array<std::int32_t, 16> steps{0,       one,     one / 2, one / 3,
                                                            one / 4, one / 5, one / 6, one / 7};
        taps.step = SmallTable(steps)[SmallIndex(taps.more)];
        return finer_by;
    }

    template <bool curved>
    static MULTUM_INLINE void colour_planes(const Weights& weights, const Attributes& attributes, ColourVariety variety,
                                            Tangent& blue_green, Tangent& red_alpha) {
        const I32& first = attributes.colours[0];
        const I32& second = attributes.colours[1];
        const I32& third = attributes.colours[2];
        const auto channel_of = [](I32 colour, std::size_t channel) MULTUM_LAMBDA {
            return (ShiftRightSame(colour, static_cast<int>(8 * channel)) & splat(255)) * splat(colour_gain);
        };
        const auto pair = [](const Tangent& low, const Tangent& high) MULTUM_LAMBDA {
            return Tangent{low.value + left<16>(high.value), low.dx + left<16>(high.dx), low.dy + left<16>(high.dy)};
        };
        const auto constant = [&](std::size_t c) MULTUM_LAMBDA {
            return Tangent{right_rounded<2>(channel_of(first, c)), splat(0), splat(0)};
        };
        if (hn::AllTrue(d32, And(first == second, first == third))) {
            const I16 gain = splat16(colour_gain << 6);
            const I32 blue_red = as_i32(MulFixedPoint15(as_i16(left<7>(first & splat(0xff00ff))), gain));
            const I32 green_alpha =
                as_i32(MulFixedPoint15(as_i16(right_unsigned<1>(AndNot(splat(0xff00ff), first))), gain));
            blue_green = {low_halves(blue_red, green_alpha), splat(0), splat(0)};
            red_alpha = {high_halves(blue_red, green_alpha), splat(0), splat(0)};
            return;
        }

        std::array<Tangent, 2> share;  // in 2^-14
        MULTUM_UNROLL
        for (std::size_t k = 0; k < 2; ++k) {
            const Tangent fine = weights.to_whole(weights.corners[k], splat(16));
            share[k] = {right_rounded<2>(fine.value + right<8>(attributes.reference[k])), right_rounded<2>(fine.dx),
                        right_rounded<2>(fine.dy)};
        }
        const auto varying = [&](std::size_t c) MULTUM_LAMBDA {
            const I32 to_second = channel_of(second, c) - channel_of(first, c);
            const I32 to_third = channel_of(third, c) - channel_of(first, c);
            const auto weigh = [&](I32 a, I32 b)
                                   MULTUM_LAMBDA { return right_rounded<16>((a * to_second) + (b * to_third)); };
            const I32 value = constant(c).value + weigh(share[0].value, share[1].value);
            // A pixel with a patch of its own may lie well outside a thin triangle.
            const I32 kept =
                curved ? IfThenElse(weights.alone, clamp(value, splat(0), splat(full_colour)), value) : value;
            return Tangent{kept, weigh(share[0].dx, share[1].dx), weigh(share[0].dy, share[1].dy)};
        };
        const Tangent blue = varying(0);
        if (variety == ColourVariety::greys) {
            const I32 twice = concealed_factor(splat(0x10001));
            red_alpha = weights.at_cell_origin(blue);
            blue_green = {red_alpha.value * twice, blue.dx * twice, blue.dy * twice};
            red_alpha.value += left<16>(constant(3).value);
            return;
        }
        blue_green = weights.at_cell_origin(pair(blue, varying(1)));
        red_alpha = weights.at_cell_origin(pair(varying(2), variety == ColourVariety::any ? varying(3) : constant(3)));
    }
};

MULTUM_KERNELS_END
