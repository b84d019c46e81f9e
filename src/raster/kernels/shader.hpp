// Colours the pixels that a cluster covers: cuts its triangles into patches, and queues the pixels of each.
#pragma once

#include <utility>

#include "raster/kernels/curved_patches.hpp"
#include "raster/kernels/flat_patches.hpp"
#include "raster/kernels/pixel_queue.hpp"
#include "raster/kernels/selection.hpp"

MULTUM_KERNELS_BEGIN

class Shader {
public:
    Shader(const FrameJob& job, const Tile& tile, ClusterVertices& vertices)
        : tile_(tile), vertices_(vertices), attributes_(job, vertices), queue_(patches_, attributes_.sampling) {}

    /// If `in_place`, each pixel goes to its own place in the output; otherwise fragment i goes to pixel i, or
    /// piece i to block i. 16 readable pieces follow the coverage's.
    MULTUM_NOINLINE void shade(const ShownCluster& surface, Layer layer, const Coverage& coverage,
                               const PackedPoint* points, bool in_place, TilePixels<Argb> output) {
        using enum PixelQueue::Placing;
        const PixelQueue::Placing deferred = coverage.fragments.empty() ? ticket_block : in_order;
        queue_.start(in_place ? own_pixel : deferred, output);
        in_place_ = in_place;
        made_curved_ = false;
        queue_fragments(coverage.fragments);
        find_runs(coverage.pieces);
        attributes_.prepare(surface, layer, points, surface.material->two_sided && shows_backs(coverage.pieces));

        const std::size_t curved_runs = sort_runs(coverage.pieces);
        if (flat_count_ != 0) make_flat_patches(surface, {flat_tags_.data(), flat_count_}, attributes_, patches_);
        for (std::size_t first = 0; first < listed_; first += PixelQueue::max_blocks) {
            queue_.add(&tickets_[first], &pixels_[first], std::min(PixelQueue::max_blocks, listed_ - first));
        }
        for (std::size_t first = 0; first < curved_runs; first += CurvedTriangles::capacity) {
            vertices_.transform(surface);
            list_curved(surface, coverage.pieces,
                        {&curved_runs_[first], std::min(CurvedTriangles::capacity, curved_runs - first)});
            for (std::size_t start = 0; start < listed_; start += curved_patches) shade_curved(start);
        }
        queue_.flush();
    }

private:
    using Anchor = CurvedTriangles::Anchor;
    template <class T>
    using PerPiece = Aligned<T, max_pieces + 32>;

    /// Flat triangles have the patches below this, and curved ones take turns with as many above.
    static constexpr std::size_t curved_patches = Patches::capacity / 2;
    static_assert(max_cluster_triangles <= curved_patches && curved_patches == PixelQueue::max_blocks);

    /// The pieces of one triangle.
    struct Run {
        std::uint32_t first;
        std::uint32_t end;
    };

    /// Gives each of their triangles a patch.
    MULTUM_INLINE void queue_fragments(std::span<const Fragment> fragments) {
        // NOLINTNEXTLINE(misc-const-correctness): it is written through, with a postincrement
        Ticket* loose = queue_.add_loose(fragments.size());
        std::uint8_t* tags = flat_tags_.data();
        Ticket patch = -(1U << 24);
        Tag previous = none;
        for (const Fragment fragment : fragments) {
            const Tag tag = fragment >> 16;
            *tags = static_cast<std::uint8_t>(tag);
            const std::uint32_t is_new = tag != std::exchange(previous, tag) ? 1 : 0;
            tags += is_new;
            patch += is_new << 24;
            *loose++ = patch + (fragment & 0xffff);
        }
        flat_count_ = static_cast<std::size_t>(tags - flat_tags_.data());
    }

    /// Whether any of the fragments' triangles or of the runs is seen from behind.
    [[nodiscard]] MULTUM_INLINE bool shows_backs(std::span<const Piece> pieces) const {
        const auto is_back = [](Tag tag) { return (tag & tag_back) != 0; };
        return std::any_of(flat_tags_.data(), &flat_tags_[flat_count_], is_back) ||
               std::ranges::any_of(runs_, [&](std::uint32_t last) { return is_back(pieces[last].tag()); });
    }

    /// The owners, and the pixels, of `lanes` pieces.
    static MULTUM_INLINE std::array<I32, 2> load_pieces(const Piece* pieces) {
        const I32 first = load(&pieces->owner);
        const I32 second = load(&pieces[lanes / 2].owner);
        return {hn::ConcatEven(d32, second, first), hn::ConcatOdd(d32, second, first)};
    }

    MULTUM_INLINE void find_runs(std::span<const Piece> pieces) {
        std::uint32_t* end = run_ends_.data();
        for (std::uint32_t first = 0; first < pieces.size(); first += 16) {
            const Piece* sixteen = concealed(pieces.data() + first);
            Block changes;
            MULTUM_UNROLL
            for (std::size_t k = 0; k < block_vectors; ++k) {
                const Piece* some = sixteen + (k * lanes);
                changes[k] = right_unsigned<16>(load_pieces(some)[0] ^ load_pieces(some + 1)[0]);
            }
            const std::uint32_t last = 1U << std::min<std::size_t>(pieces.size() - first - 1, 16);
            end = append_set_bits<4>(((bits_above(changes, same_block(0)) & (last - 1)) | last) & 0xffff, first, end);
        }
        runs_ = {run_ends_.data(), end};
    }

    /// Puts a run's pixels and tickets in the lists, from `at` on. `label` goes into each ticket.
    /// Calls `visit(blocks, place)` for each vector.
    template <class Visit>
    MULTUM_INLINE void list(const Piece* pieces, Run run, std::uint32_t label, std::size_t at, const Visit& visit) {
        const I32 in_place = splat(in_place_ ? -1 : 0);
        I32 numbers = counting() + splat(static_cast<std::int32_t>(run.first));
        for (const Piece *some = pieces + run.first, *end = pieces + run.end; some < end; some += lanes, at += lanes) {
            const auto [owners, pixels] = load_pieces(some);
            const I32 blocks = owners & splat(0xffff);
            const I32 output = select_bits(in_place, blocks, numbers);
            store(splat(static_cast<std::int32_t>(label << 24)) + left<14>(output) + left<4>(blocks), &tickets_[at]);
            store(pixels, &pixels_[at]);
            visit(blocks, at);
            numbers += splat(lanes);
        }
    }

    /// Lists the runs that take one patch, and sets the others aside. Returns how many those are.
    MULTUM_INLINE std::size_t sort_runs(std::span<const Piece> pieces) {
        const CornerAttributes::Reader reader = attributes_.reader();
        const std::int32_t textured = attributes_.sampling.texels != nullptr ? -1 : 0;
        const auto varies = [&](Tag tag) MULTUM_LAMBDA {
            const auto differs = [&](std::size_t j) MULTUM_LAMBDA {
                return (reader.at(0, tag)[j] ^ reader.at(1, tag)[j]) | (reader.at(0, tag)[j] ^ reader.at(2, tag)[j]);
            };
            return (((differs(1) | differs(2)) & textured) | differs(3)) != 0;
        };
        std::size_t curved = 0;
        std::size_t listed = 0;
        std::size_t flat = flat_count_;
        Run run{0, 0};
        for (const std::uint32_t last : runs_) {
            run = {run.end, last + 1};
            const Tag tag = pieces[last].tag();
            if ((tag & tag_curved) != 0 && varies(tag)) {
                curved_runs_[curved++] = run;
                continue;
            }
            flat_tags_[flat] = static_cast<std::uint8_t>(tag);
            list(pieces.data(), run, static_cast<std::uint32_t>(flat++), listed, [](I32, std::size_t) MULTUM_LAMBDA {});
            listed += run.end - run.first;
        }
        flat_count_ = flat;
        listed_ = listed;
        return curved;
    }

    /// Sets up the runs' triangles, and lists their pieces, with anchors but without patches.
    MULTUM_NOINLINE void list_curved(const ShownCluster& surface, std::span<const Piece> pieces,
                                     std::span<const Run> runs) {
        std::array<std::uint8_t, CurvedTriangles::capacity + (4 * lanes)> tags;
        for (std::size_t i = 0; i < runs.size(); ++i) tags[i] = static_cast<std::uint8_t>(pieces[runs[i].first].tag());
        curved_.set_up(surface, {tags.data(), runs.size()}, vertices_, attributes_, tile_);
        std::size_t listed = 0;
        for (std::size_t index = 0; index < runs.size(); ++index) {
            const CurvedTriangles::Anchoring anchoring(curved_, index);
            list(pieces.data(), runs[index], 0, listed,
                 [&](I32 blocks, std::size_t at) MULTUM_LAMBDA { store(anchoring(blocks), &anchors_[1 + at]); });
            listed += runs[index].end - runs[index].first;
        }
        listed_ = listed;
        store(splat(static_cast<std::int32_t>(anchors_[listed_])), &anchors_[1 + listed_]);
    }

    /// Makes patches for at least one anchor, once the pixels that wait for earlier curved ones are done. A vector's
    /// room follows them.
    MULTUM_INLINE void make_curved(Anchor* first, Anchor* end) {
        store(splat(static_cast<std::int32_t>(end[-1])), end);
        if (std::exchange(made_curved_, true)) queue_.flush();
        const LaneSampling& sampling = attributes_.lane_sampling;
        attributes_.sampling.usual ? curved_.make<true>({first, end}, sampling, patches_, curved_patches)
                                   : curved_.make<false>({first, end}, sampling, patches_, curved_patches);
    }

    /// Shades the listed pieces from `start` on, as far as there are patches. Neighbours with one anchor share theirs.
    MULTUM_NOINLINE void shade_curved(std::size_t start) {
        const std::size_t count = std::min(curved_patches, listed_ - start);
        Ticket* tickets = &tickets_[start];
        Aligned<Anchor, curved_patches + 16> distinct;
        Anchor* end = distinct.data();
        Aligned<std::uint32_t, curved_patches> pixels;
        I32 all_anchors = splat(0);
        anchors_[start] = CurvedTriangles::steep;
        for (std::size_t first = 0; first < count; first += lanes) {
            const I32 anchors = load(&anchors_[start + 1 + first]);
            const Mask steep = anchors < splat(0);
            const Mask is_new = Not(Or(steep, anchors == load(&anchors_[start + first])));
            const auto before = static_cast<std::int32_t>(curved_patches - 1 + (end - distinct.data()));
            store(load(tickets + first) + left<24>(splat(before) + running_count(is_new)), tickets + first);
            store(IfThenZeroElse(steep, load(&pixels_[start + first])), &pixels[first]);
            end = append_lanes(is_new, anchors, end);
            all_anchors |= anchors;
        }
        if (end != distinct.data()) {
            make_curved(distinct.data(), end);
            queue_.add(tickets, pixels.data(), count);
        }
        if (!any(all_anchors < splat(0))) return;
        for (std::size_t next = start; next < start + count;) next = shade_steep(next, start + count);
    }

    /// Gives the steep ones among some listed pieces a patch for each 2x2 pixels or pixel, as far as there are patches.
    /// Returns the piece at which it stopped.
    MULTUM_NOINLINE std::size_t shade_steep(std::size_t next, std::size_t end) {
        Aligned<Anchor, curved_patches + 16> anchors;
        Aligned<Ticket, (4 * curved_patches) + 16> loose;
        Ticket* loose_end = loose.data();
        std::size_t count = 0;
        for (; next < end && count + 16 <= curved_patches; ++next) {
            if (anchors_[1 + next] < CurvedTriangles::steep) continue;
            const Anchor centre = anchors_[1 + next] - CurvedTriangles::steep;
            const bool by_quad = curved_.allows_quads(centre);
            const Anchor first = centre - (by_quad ? 0x202 : 0x303);
            for (std::uint32_t left_over = pixels_[next]; left_over != 0; ++count) {
                const auto place = static_cast<std::uint32_t>(std::countr_zero(left_over) & (by_quad ? 10 : 15));
                const std::uint32_t pixels = left_over & ((by_quad ? 0x33U : 1U) << place);
                anchors[count] = first + ((place / 4) << 9) + (place % 4 * 2);
                loose_end = append_set_bits<4>(
                    pixels, (tickets_[next] & 0xffffff) | static_cast<Ticket>((curved_patches + count) << 24),
                    loose_end);
                left_over &= ~pixels;
            }
        }
        if (count == 0) return next;
        make_curved(anchors.data(), &anchors[count]);
        std::copy(loose.data(), loose_end, queue_.add_loose(static_cast<std::size_t>(loose_end - loose.data())));
        return next;
    }

    const Tile& tile_;
    ClusterVertices& vertices_;
    CornerAttributes attributes_;
    Patches patches_;
    PixelQueue queue_;
    CurvedTriangles curved_;
    bool in_place_;
    bool made_curved_;
    PerTriangle<std::uint8_t> flat_tags_;
    std::size_t flat_count_;
    PerTriangle<std::uint32_t> run_ends_;  // the last piece of each run
    std::span<const std::uint32_t> runs_;
    std::array<Run, max_cluster_triangles> curved_runs_;
    PerPiece<Ticket> tickets_;
    PerPiece<std::uint32_t> pixels_;
    PerPiece<Anchor> anchors_;  // of the curved ones, one place later
    std::size_t listed_;
};

MULTUM_KERNELS_END
