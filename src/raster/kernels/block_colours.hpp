// Shades whole blocks. Each has one patch, so its mip levels are scalars.
#pragma once

#include <span>

#include "raster/kernels/block_planes.hpp"
#include "raster/kernels/sampler.hpp"
#include "raster/kernels/tile_pixels.hpp"

MULTUM_KERNELS_BEGIN

class BlockColours {
public:
    static constexpr std::size_t batch = 16;

    /// Up to `batch` entries of two lists: the ticket of a block's first pixel, and a bit for each pixel to write.
    struct Lot {
        std::span<const std::uint8_t> entries;
        const Ticket* tickets;
        const std::uint32_t* pixels;
    };

    explicit BlockColours(const Sampling& sampling) : sampling_(sampling) {}

    MULTUM_INLINE void shade(const PatchPlanes& planes, const Lot& lot, TilePixels<Argb> output) {
        if (sampling_.texels == nullptr) {
            colour(planes, lot, output);
            return;
        }
        sampling_.plain ? locate<true>(planes, lot) : locate<false>(planes, lot);
        sampling_.texel_bits == 1 ? filter<true>(lot, output) : filter<false>(lot, output);
        if (sampling_.lines != nullptr) record(lot);
    }

    /// Writes the pixels whose bits are set.
    static MULTUM_INLINE void write(Block colours, Ticket ticket, std::uint32_t pixels, TilePixels<Argb> output) {
        Argb* to = output.at((ticket >> 10) & 0x3ff0);
        if (lanes > 4 || pixels != 0xffff) {
            MULTUM_UNROLL
            for (std::size_t k = 0; k < block_vectors; ++k)
                store(IfThenElse(block_mask(pixels, k), colours[k], load(to + (k * lanes))), to + (k * lanes));
            schedule_barrier();
        } else {
            store_block(colours, to);
        }
    }

private:
    struct Located {
        std::array<Footprints, block_vectors> footprints;
        BlockLight light;
        const Sampling::Level* level;  // the finer
        std::int32_t lod;
    };

    static MULTUM_INLINE QuadPlanes planes_of(const PatchPlanes& planes, Ticket ticket) {
        const std::size_t patch = patch_of(ticket);
        return {planes.terms[0][patch], planes.terms[1][patch], planes.terms[2][patch], ticket >> 4};
    }

    static MULTUM_NOINLINE void colour(const PatchPlanes planes, const Lot lot, TilePixels<Argb> output) {
        for (const std::size_t entry : lot.entries) {
            BlockLight light(planes_of(planes, lot.tickets[entry]));
            Block colours;
            MULTUM_UNROLL
            for (I32& vector : colours) vector = plain_colours(light.next());
            write(colours, lot.tickets[entry], lot.pixels[entry], output);
        }
    }

    template <bool plain>
    MULTUM_NOINLINE void locate(const PatchPlanes patch_planes, const Lot lot) {
        const Sampling& sampling = sampling_;
        const I32 texel_bits = splat(sampling.texel_bits);
        Located* located = located_.data();
        for (const std::size_t entry : lot.entries) {
            const Ticket ticket = lot.tickets[entry];
            const std::int32_t lod = patch_planes.lods[patch_of(ticket)];
            const QuadPlanes quads = planes_of(patch_planes, ticket);
            located->light = BlockLight(quads);
            BlockPlanes planes(quads);
            const Sampling::Level* level = concealed(&sampling.levels[level_of(lod)]);
            const Columns shapes = same_row(level->shapes);
            const I32 lods = splat(lod);
            const I32 shares = level_shares(concealed_factor(lods));
            MULTUM_UNROLL
            for (Footprints& footprints : located->footprints) {
                const Columns uv = planes.next();
                TexturePoints<plain>(uv[0], uv[1], lods, sampling)
                    .locate({shapes[0], shapes[1]}, {shapes[2], shapes[3]}, texel_bits, shares, footprints);
            }
            located->level = level;
            located->lod = lod;
            prefetch<0>(*located, level[0]);
            if (lanes == 4 || has_two_levels(lod)) prefetch<1>(*located, level[1]);
            ++located;
        }
    }

    /// Asks for the texels at two corners of a block, and where an instruction is cheap beside a miss, at more places.
    template <std::size_t which>
    static MULTUM_INLINE void prefetch(const Located& block, const Sampling::Level level) {
        constexpr std::array<std::size_t, 4> above{0, 3, 15, 10};
        constexpr std::array<std::size_t, 4> below{15, 12, 0, 5};
        const Footprints* footprints = concealed(block.footprints.data());
        const auto offset = [&](std::size_t pixel)
                                MULTUM_LAMBDA { return footprints[pixel / lanes].offsets[which][pixel % lanes]; };
        MULTUM_UNROLL
        for (std::size_t i = 0; i < (lanes == 4 ? 1 : 4); ++i) {
            __builtin_prefetch(level.upper + offset(above[i]));
            __builtin_prefetch(level.lower + offset(below[i]));
        }
    }

    template <bool rgb565>
    MULTUM_NOINLINE void filter(const Lot lot, TilePixels<Argb> output) const {
        const Ticket* tickets = concealed(lot.tickets);
        const std::uint32_t* pixels = concealed(lot.pixels);
        const Located* located = located_.data();
        for (const std::size_t entry : lot.entries) {
            const auto shade = [&]<bool two_levels>() MULTUM_LAMBDA {
                const auto [upper, lower, unused] = located->level[0];
                const auto [next_upper, next_lower, not_used] = located->level[1];
                BlockLight light = located->light;
                Block colours;
                MULTUM_UNROLL
                for (std::size_t k = 0; k < block_vectors; ++k) {
                    const Footprints& at = located->footprints[k];
                    Channels sums;
                    add_footprints<rgb565, 0>(upper, at.offsets[0].data(), lower, at.offsets[0].data(), at.weights,
                                              sums);
                    if constexpr (two_levels)
                        add_footprints<rgb565, 1>(next_upper, at.offsets[1].data(), next_lower, at.offsets[1].data(),
                                                  at.weights, sums);
                    colours[k] = lit(sums, light.next());
                    schedule_barrier();
                }
                return colours;
            };
            const Block colours =
                has_two_levels(located->lod) ? shade.template operator()<true>() : shade.template operator()<false>();
            write(colours, tickets[entry], pixels[entry], output);
            ++located;
        }
    }

    /// Notes the texels that the blocks read.
    MULTUM_NOINLINE void record(const Lot& lot) const {
        for (std::size_t i = 0; i < 16 * lot.entries.size(); ++i) {
            if (((lot.pixels[lot.entries[i / 16]] >> (i % 16)) & 1) == 0) continue;
            const Located& block = located_[i / 16];
            for (std::size_t which = 0; which < (has_two_levels(block.lod) ? 2 : 1); ++which) {
                const std::uint32_t offset = block.footprints[i % 16 / lanes].offsets[which][i % lanes];
                sampling_.record_pairs(block.level[which].upper + offset, block.level[which].lower + offset);
            }
        }
    }

    const Sampling& sampling_;
    std::array<Located, batch> located_;
};

MULTUM_KERNELS_END
