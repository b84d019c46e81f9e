// One cluster's triangles, from their selection to the planes of those that are drawn.
#pragma once

#include "raster/kernels/scan.hpp"
#include "raster/kernels/setup.hpp"
#include "raster/kernels/sizing.hpp"
#include "raster/kernels/tiny_depth.hpp"

MULTUM_KERNELS_BEGIN

class ClusterTriangles {
public:
    /// `find_fragments` takes up to this many.
    static constexpr std::size_t fragment_batch = 128;

    TriangleList selected;
    SizedTriangles sized;

    /// For each of `sized.scanned`.
    static constexpr int index_shift = 25;
    PerTriangle<std::uint32_t> scanned_labels;  // the tag as in a `Piece`, and from `index_shift` on the index
    PerTriangle<std::int32_t> scanned_nearest;  // a bound on its depth
    /// Origins, and `plane_pitch` rows further on each time, dx and dy; each of three edges and depth.
    static constexpr std::size_t plane_pitch = 128;
    Aligned<Row, 3 * plane_pitch> scanned_planes;

    /// Fills `selected`.
    MULTUM_NOINLINE void select(const ShownCluster& surface, const ClusterVertices& vertices) {
        planes_ = Corners(surface);
        if (surface.view->mirrored == 0) std::swap(planes_.planes[1], planes_.planes[2]);
        select_triangles(*surface.cluster, planes_, vertices, selected);
    }

    /// Fills `sized`, and seals the tables of the vertices.
    MULTUM_NOINLINE void classify(const ShownCluster& surface, ClusterVertices& vertices, const Rect& area,
                                  bool allow_tiny) {
        vertices.points.seal();
        vertices.depths.seal();
        find_corners(planes_, selected.items.data(), selected.count, corners_);
        for (std::size_t first = 0; vertices.any_needs_clipping && first < selected.count; first += 4 * lanes) {
            const auto corner = [&](std::size_t i) MULTUM_LAMBDA { return hn::LoadU(du8, &corners_[i][first]); };
            const U8 flags = outside_flags({corner(0), corner(1), corner(2)}, vertices)[0];
            static_assert(ClusterVertices::needs_clipping == tag_back);
            hn::StoreU(OrAnd(hn::LoadU(du8, &selected.items[first]), flags, hn::Set(du8, tag_back)), du8,
                       &selected.items[first]);
        }
        fetch(vertices.points, selected.count, points_);
        size_triangles(selected, points_, area, surface.material->two_sided, allow_tiny, sized);
    }

    /// Call it before any set-up.
    void sort_scanned(const ClusterVertices& vertices, bool far_first) {
        sort_triangles(corners_, vertices, far_first, sized.scanned);
    }

    /// Lists the pixels of the tiny ones as a tag * 2^16 + y * 128 + x, and returns the list's end.
    MULTUM_INLINE std::uint32_t* list_tiny(std::uint32_t* end) const {
        const std::uint8_t* tags = concealed(selected.items.data());
        const std::uint16_t* covered = concealed(sized.covered.data());
        const std::uint16_t* places = concealed(sized.places.data());
        for (const std::size_t slot : std::span(sized.tiny.items.data(), sized.tiny.count))
            end = append_set_bits<cell_size>(covered[slot], (Tag{tags[slot]} << 16) + places[slot], end);
        return end;
    }

    /// Makes `Fragment`s of some of those pixels, and finds their depths. Both have room for a multiple of 64.
    MULTUM_NOINLINE void find_fragments(std::span<std::uint32_t> pixels, const ClusterVertices& vertices,
                                        std::int32_t* depths) {
        for (std::size_t first = 0; first < pixels.size(); first += 4 * lanes) {
            std::array<U8, 4> bytes;
            hn::LoadInterleaved4(du8, reinterpret_cast<const std::uint8_t*>(&pixels[first]), bytes[0], bytes[1],
                                 bytes[2], bytes[3]);
            hn::Store(bytes[2], du8, &tags_[first]);
        }
        fetch_tagged(vertices, pixels.size());
        for (std::size_t first = 0; first < pixels.size(); first += 2 * lanes)
            find_tiny_depths(&pixels[first], points_, depths_, first, depths + first);
    }

    /// Fills the arrays of the scanned. Those of large triangles are meaningless, but for the number.
    MULTUM_NOINLINE void set_up_scanned(const ShownCluster& surface, const ClusterVertices& vertices) {
        const std::size_t count = sized.scanned.count;
        const bool two_sided = surface.material->two_sided;
        const I32 curved_tag = splat(surface.view->fixed_divisor == 0 ? tag_curved : 0);
        for (std::size_t first = 0; first < count; first += 4 * lanes) {
            const U8 slots = hn::LoadU(du8, &sized.scanned.items[first]);
            hn::Store(look_up_bytes<128>(selected.items.data(), slots), du8, &tags_[first]);
        }
        fetch_tagged(vertices, count);
        I32 indices = left<index_shift>(counting());
        for (std::size_t first = 0; first < count; first += lanes) {
            LaneTriangles triangles = fetched(first);
            const I32 tag = load(&tags_[first]);
            if (two_sided) triangles.reverse(TestBit(tag, splat(tag_back)));
            store(left<16>(tag | IfThenElseZero(triangles.curved(), curved_tag)) + indices, &scanned_labels[first]);
            indices += splat(lanes << index_shift);
            store(with_slack(triangles.most(2)), &scanned_nearest[first]);
            const auto [depth, depth_dx, depth_dy] = triangles.depth();
            const auto [a, a_dx, a_dy] = triangles.edge(0);
            const auto [b, b_dx, b_dy] = triangles.edge(1);
            const auto [c, c_dx, c_dy] = triangles.edge(2);
            Row* planes = &scanned_planes[first];
            store_rows({a, b, c, depth}, planes);
            store_rows({a_dx, b_dx, c_dx, depth_dx}, planes + plane_pitch);
            store_rows({a_dy, b_dy, c_dy, depth_dy}, planes + (2 * plane_pitch));
        }
    }

    /// `list_blocks` for a wide triangle that is not large.
    MULTUM_NOINLINE std::uint32_t* list_wide(std::size_t index, const DepthTile& depth, std::uint32_t* end) const {
        const std::size_t slot = sized.scanned.items[index];
        const std::int32_t first = sized.places[slot] - SizedTriangles::is_wide;
        const std::int32_t last = sized.covered[slot];
        const Rect blocks{first & (cell_blocks - 1), first >> (cell_bits - 2),
                          last & ((1 << SizedTriangles::end_row_shift) - 1), last >> SizedTriangles::end_row_shift};
        return list_blocks(
            {scanned_planes[index], scanned_planes[index + plane_pitch], scanned_planes[index + (2 * plane_pitch)]},
            scanned_nearest[index], blocks, depth, scanned_labels[index], end);
    }

private:
    using Fetched = std::array<PerTriangle<std::uint32_t>, 3>;

    MULTUM_NOINLINE void fetch(const WordTable& table, std::size_t count, Fetched& found) const {
        table.look_up(corners_, count, found);
    }

    /// Fetches the corners of the first of `tags_`.
    MULTUM_INLINE void fetch_tagged(const ClusterVertices& vertices, std::size_t count) {
        find_corners(planes_, tags_.data(), count, corners_);
        fetch(vertices.points, count, points_);
        fetch(vertices.depths, count, depths_);
    }

    [[nodiscard]] MULTUM_INLINE LaneTriangles fetched(std::size_t first) const {
        LaneTriangles triangles;
        MULTUM_UNROLL
        for (std::size_t i = 0; i < 3; ++i) {
            const I32 point = load(&points_[i][first]);
            triangles.corners[i] = {(point & splat(0xffff)) - splat(point_bias),
                                    right_unsigned<16>(point) - splat(point_bias), load(&depths_[i][first])};
        }
        return triangles;
    }

    Corners planes_;  // in the order that makes their fronts run clockwise
    // Of the triangles in hand.
    PerTriangle<std::uint8_t> tags_;
    CornerList corners_;
    Fetched points_;
    Fetched depths_;
};

MULTUM_KERNELS_END
