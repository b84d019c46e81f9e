// Shades pixels that come from anywhere in a tile, each with its own patch and mip level.
#pragma once

#include <span>

#include "raster/kernels/sampler.hpp"
#include "simd/tables.hpp"

MULTUM_KERNELS_BEGIN

class LooseColours {
public:
    static constexpr std::size_t batch = 128;
    using Colours = Aligned<Argb, batch>;

    explicit LooseColours(const Sampling& sampling) : sampling_(sampling) {}

    /// For up to `batch` tickets, the last of which is repeated to fill a vector.
    MULTUM_INLINE void shade(const PatchPlanes& planes, std::span<const Ticket> tickets, Colours& colours) {
        if (sampling_.texels == nullptr) {
            colour(planes, tickets, colours);
            return;
        }
        sampling_.plain ? locate<true>(planes, tickets) : locate<false>(planes, tickets);
        sampling_.texel_bits == 1 ? filter<true>(tickets.size(), colours) : filter<false>(tickets.size(), colours);
        if (sampling_.lines != nullptr) record(planes, tickets);
    }

private:
    struct Located {
        Footprints upper;  // with offsets from the texture's start
        std::array<Aligned<std::uint32_t, lanes>, 2> lower;
        Channels light;
    };

    /// Returns u and v.
    static MULTUM_INLINE std::array<I32, 2> interpolate(const PatchPlanes& planes, const Ticket* tickets,
                                                        Channels& light) {
        const I32 pixel = load(tickets);
        const I32 x = select_bits(splat(3), pixel, right<2>(pixel)) & splat(127);
        const I32 y = select_bits(splat(3), right<2>(pixel), right<7>(pixel)) & splat(127);
        const auto row_of = [&]<int j>() MULTUM_LAMBDA {
            const auto term = [&](std::size_t i) MULTUM_LAMBDA {
                return load_quads([&](std::size_t k) { return planes.terms[i] + patch_of(tickets[(4 * k) + j]); });
            };
            return multiply_add(multiply_add(term(0), term(1), spread_lane<j>(x)), term(2), spread_lane<j>(y));
        };
        const Columns rows{row_of.template operator()<0>(), row_of.template operator()<1>(),
                           row_of.template operator()<2>(), row_of.template operator()<3>()};
        const I32 first = hn::InterleaveLower(d32, rows[0], rows[1]);
        const I32 second = hn::InterleaveLower(d32, rows[2], rows[3]);
        light[0] = as_i16(upper_pairs(rows[0], rows[1]));
        light[1] = as_i16(upper_pairs(rows[2], rows[3]));
        return {lower_pairs(first, second), upper_pairs(first, second)};
    }

    static MULTUM_NOINLINE void colour(const PatchPlanes planes, std::span<const Ticket> tickets, Colours& colours) {
        for (std::size_t first = 0; first < tickets.size(); first += lanes) {
            Channels light;
            interpolate(planes, &tickets[first], light);
            store(plain_colours(light), &colours[first]);
        }
    }

    template <bool plain>
    MULTUM_NOINLINE void locate(const PatchPlanes planes, std::span<const Ticket> tickets) {
        const Sampling& sampling = sampling_;
        const SmallTable starts(sampling.starts);
        const SmallTable last_texels(sampling.last_texels);
        const SmallTable row_steps(sampling.row_steps);
        const I32 texel_bits = splat(sampling.texel_bits);
        const I32 to_pitch = left(splat(1 << 16), texel_bits);
        I32 all_lods = splat(0);
        Located* located = located_.data();
        for (const Ticket *some = tickets.data(), *end = some + tickets.size(); some < end; some += lanes, ++located) {
            const I32 lod = load_words([&](std::size_t lane) { return planes.lods + patch_of(some[lane]); });
            all_lods |= lod;
            const auto [u, v] = interpolate(planes, some, located->light);
            const auto level = [&](const SmallIndex& index) MULTUM_LAMBDA {
                const I32 last = last_texels[index];
                // A plain level's pitch is its width plus one.
                const I32 step = plain ? left((last | splat(~0xffff)) + splat(2), texel_bits) : row_steps[index];
                return Levels{last, step, starts[index]};
            };
            const SmallIndex index(right<8>(lod) & splat(15));
            const Levels fine = level(index);
            const Levels coarse = level(index.next());
            const auto [finer, coarser] = TexturePoints<plain>(u, v, lod, sampling)
                                              .locate(fine, coarse, texel_bits, level_shares(lod), located->upper);
            store(finer + fine.row_step + to_pitch, located->lower[0].data());
            store(coarser + coarse.row_step + to_pitch, located->lower[1].data());
        }
        two_levels_ = any((all_lods & splat(two_level_bits)) > splat(0));
    }

    template <bool rgb565>
    MULTUM_NOINLINE void filter(std::size_t count, Colours& colours) const {
        const std::uint8_t* texels = sampling_.texels;
        const bool two_levels = two_levels_;
        const Located* located = located_.data();
        for (std::size_t first = 0; first < count; first += lanes, ++located) {
            Channels sums;
            const auto add = [&]<std::size_t which>() MULTUM_LAMBDA {
                add_footprints<rgb565, which>(texels, located->upper.offsets[which].data(), texels,
                                              located->lower[which].data(), located->upper.weights, sums);
            };
            add.template operator()<0>();
            if (two_levels) add.template operator()<1>();
            store(lit(sums, located->light), &colours[first]);
        }
    }

    /// Notes the texels that the pixels read.
    MULTUM_NOINLINE void record(const PatchPlanes& planes, std::span<const Ticket> tickets) const {
        for (std::size_t i = 0; i < tickets.size(); ++i) {
            const Located& at = located_[i / lanes];
            for (std::size_t which = 0; which < (has_two_levels(planes.lods[patch_of(tickets[i])]) ? 2 : 1); ++which) {
                sampling_.record_pairs(sampling_.texels + at.upper.offsets[which][i % lanes],
                                       sampling_.texels + at.lower[which][i % lanes]);
            }
        }
    }

    const Sampling& sampling_;
    bool two_levels_;  // for any pixel of the batch
    std::array<Located, batch / lanes> located_;
};

MULTUM_KERNELS_END
