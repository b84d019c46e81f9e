// Pixels that wait for their colours. Well-filled blocks are shaded whole; the pixels of the others are gathered
// into full vectors. Both ways give the same bytes.
#pragma once

#include <utility>

#include "raster/coverage.hpp"
#include "raster/kernels/tap_colours.hpp"
#include "simd/lists.hpp"
#include "simd/narrow.hpp"

MULTUM_KERNELS_BEGIN

class PixelQueue {
public:
    static constexpr std::size_t max_blocks = 128;

    PixelQueue(const Patches& patches, const Sampling& sampling)
        : patches_(patches),
          planes_(patches),
          sampling_(sampling),
          block_colours_(sampling),
          loose_colours_(sampling) {}

    /// Where a loose pixel goes in the output.
    enum class Placing : std::uint8_t { own_pixel, ticket_block, in_order };

    void start(Placing placing, TilePixels<Argb> output) {
        placing_ = placing;
        output_ = output;
        loose_count_ = 0;
    }

    /// Empties the queue, and gives room for tickets; a cluster's fragments fit.
    MULTUM_INLINE Ticket* add_loose(std::size_t count) {
        if (loose_count_ != 0) flush();
        loose_count_ = count;
        return loose_.data();
    }

    /// Takes up to `max_blocks` blocks, each as the ticket of its first pixel and a bit for each pixel. Their patches
    /// are ready, and must stay so until `flush`.
    MULTUM_NOINLINE void add(const Ticket* tickets, const std::uint32_t* pixels, std::size_t count) {
        constexpr std::int32_t most_loose = 8;
        if (loose_count_ + (most_loose * count) + 16 > loose_.size()) flush();
        std::array<std::uint8_t, max_blocks + 8> whole;
        std::array<std::uint8_t, max_blocks + 8> partial;
        std::uint8_t* whole_end = whole.data();
        std::uint8_t* partial_end = partial.data();
        for (std::uint32_t first = 0; first < count; first += 2 * lanes) {
            const I16 sizes = as_i16(hn::PopulationCount(as_u16(load_halves(pixels + first)[0])));
            const std::uint64_t real = low_bits(static_cast<std::uint32_t>(count - first));
            const std::uint64_t well_filled = bits_of(d16, sizes > splat16(most_loose));
            whole_end = append_set_bytes<2 * lanes>(real & well_filled, first, whole_end);
            partial_end = append_set_bytes<2 * lanes>(real & ~well_filled, first, partial_end);
        }
        Ticket* loose_end = &loose_[loose_count_];
        for (const std::size_t i : std::span(partial.data(), partial_end))
            loose_end = append_set_bits<4>(pixels[i], tickets[i], loose_end);
        loose_count_ = static_cast<std::size_t>(loose_end - loose_.data());

        const BlockColours::Lot lot{{whole.data(), whole_end}, tickets, pixels};
        sampling_.tap_bits == 0 ? shade_blocks(lot) : shade_tapped_blocks(lot);
    }

    MULTUM_NOINLINE void flush() {
        const std::span<const Ticket> loose(loose_.data(), std::exchange(loose_count_, 0));
        if (loose.empty()) return;
        store(splat(static_cast<std::int32_t>(loose.back())), &loose_[loose.size()]);
        for (std::size_t start = 0; start < loose.size(); start += LooseColours::batch) {
            const std::span<const Ticket> some =
                loose.subspan(start, std::min(LooseColours::batch, loose.size() - start));
            LooseColours::Colours colours;
            sampling_.tap_bits == 0 ? loose_colours_.shade(planes_, some, colours) : shade_tapped(some, colours);
            place(some, start, colours);
        }
    }

private:
    /// Sorts up to 128 entries by the taps of their tickets, and calls `visit(entries, taps)` for each number of those.
    template <class Ticketed, class Visit>
    MULTUM_INLINE void by_taps(std::size_t count, const Ticketed& ticket_of, const Visit& visit) const {
        std::array<std::array<std::uint8_t, 128>, 8> lists;
        std::array<std::uint8_t, 8> sizes{};
        for (std::size_t i = 0; i < count; ++i) {
            const auto more = static_cast<std::size_t>(patches_.lods[patch_of(ticket_of(i))] >> Patches::taps_shift);
            lists[more][sizes[more]++] = static_cast<std::uint8_t>(i);
        }
        for (std::size_t more = 0; more < lists.size(); ++more) {
            if (sizes[more] != 0) visit(std::span(lists[more].data(), sizes[more]), more + 1);
        }
    }

    MULTUM_INLINE void shade_blocks(const BlockColours::Lot& lot) {
        for (std::span<const std::uint8_t> rest = lot.entries; !rest.empty();) {
            const std::size_t size = std::min(BlockColours::batch, rest.size());
            block_colours_.shade(planes_, {rest.first(size), lot.tickets, lot.pixels}, output_);
            rest = rest.subspan(size);
        }
    }

    MULTUM_NOINLINE void shade_tapped_blocks(const BlockColours::Lot& lot) {
        const auto ticket_of = [&](std::size_t i) { return lot.tickets[lot.entries[i]]; };
        by_taps(lot.entries.size(), ticket_of, [&](std::span<std::uint8_t> rest, std::size_t taps) MULTUM_LAMBDA {
            for (std::uint8_t& entry : rest) entry = lot.entries[entry];
            if (taps == 1) {
                shade_blocks({rest, lot.tickets, lot.pixels});
                return;
            }
            static constexpr std::array<std::uint8_t, tap_batch / 16> in_order{0, 1, 2, 3, 4, 5, 6, 7};
            for (std::size_t size = 0; !rest.empty(); rest = rest.subspan(size)) {
                size = std::min(in_order.size(), rest.size());
                // Each tap goes to a block of `colours`.
                std::array<Ticket, in_order.size()> tickets;
                std::array<std::uint32_t, in_order.size()> pixels;
                for (std::uint32_t i = 0; i < size; ++i) {
                    tickets[i] = (lot.tickets[rest[i]] & 0xff003fff) | (i << 14);
                    pixels[i] = lot.pixels[rest[i]];
                }
                Aligned<Argb, tap_batch> colours;
                average_taps(patches_, {tickets.data(), size}, taps, 16 * size, colours.data(),
                             [&](const PatchPlanes& planes, LooseColours::Colours& tap) MULTUM_LAMBDA {
                                 block_colours_.shade(planes, {{in_order.data(), size}, tickets.data(), pixels.data()},
                                                      {tap.data(), 0});
                             });
                for (std::size_t i = 0; i < size; ++i)
                    BlockColours::write(load_block(&colours[16 * i]), lot.tickets[rest[i]], pixels[i], output_);
            }
        });
    }

    MULTUM_NOINLINE void shade_tapped(std::span<const Ticket> loose, LooseColours::Colours& colours) {
        const auto ticket_of = [&](std::size_t i) { return loose[i]; };
        by_taps(loose.size(), ticket_of, [&](std::span<const std::uint8_t> places, std::size_t taps) MULTUM_LAMBDA {
            Aligned<Ticket, tap_batch + lanes> tickets;
            const std::span some(tickets.data(), places.size());
            std::ranges::transform(places, tickets.begin(), ticket_of);
            store(splat(static_cast<std::int32_t>(some.back())), &tickets[some.size()]);
            LooseColours::Colours found;
            const auto shade = [&](const PatchPlanes& planes, LooseColours::Colours& tap)
                                   MULTUM_LAMBDA { loose_colours_.shade(planes, some, tap); };
            taps == 1 ? shade(planes_, found) : average_taps(patches_, some, taps, some.size(), found.data(), shade);
            for (std::size_t i = 0; i < places.size(); ++i) colours[places[i]] = found[i];
        });
        for (std::size_t i = loose.size(); i % 4 != 0; ++i) colours[i] = colours[i - 1];
    }

    /// Stores the colours of the queue's tickets from `start` on. Up to a multiple of 4, the last of both is repeated.
    MULTUM_INLINE void place(std::span<const Ticket> tickets, std::size_t start,
                             const LooseColours::Colours& colours) const {
        const TilePixels<Argb> output = output_;
        const auto scatter = [&](const auto& place_of) MULTUM_LAMBDA {
            const Argb* next = colours.data();
            for (const Ticket *some = tickets.data(), *end = some + tickets.size(); some < end; some += 4, next += 4) {
                const auto four = read_array<Ticket, 4>(some);
                const auto values = read_array<Argb, 4>(next);
                MULTUM_UNROLL
                for (std::size_t i = 0; i < 4; ++i) *output.at(place_of(four[i])) = values[i];
            }
        };
        if (placing_ == Placing::own_pixel) {
            scatter([](Ticket ticket) { return ticket & 0x3fff; });
        } else if (placing_ == Placing::ticket_block) {
            scatter([](Ticket ticket) { return ((ticket >> 10) & 0x3ff0) | (ticket & 15); });
        } else {
            std::copy_n(colours.begin(), tickets.size(), output.at(start));
        }
    }

    const Patches& patches_;
    const PatchPlanes planes_;
    const Sampling& sampling_;
    BlockColours block_colours_;
    LooseColours loose_colours_;
    Placing placing_;
    TilePixels<Argb> output_{nullptr, 0};
    std::size_t loose_count_;
    Aligned<Ticket, std::size_t{16} * (max_cluster_triangles + 4)> loose_;
};

MULTUM_KERNELS_END
