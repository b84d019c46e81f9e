// Turns one cluster into coverage of a tile.
#pragma once

#include "raster/clip.hpp"
#include "raster/coverage.hpp"
#include "raster/kernels/triangles.hpp"

MULTUM_KERNELS_BEGIN

/// Opaque passes write depth as they go. The others only test it, and keep each pixel's depth for later;
/// their lots hold either fragments or pieces.
/// `Consumer::take(coverage)` is called whenever the lists fill up, and at the end of each cluster.
template <class Consumer>
class Rasterizer {
public:
    ClusterVertices vertices;
    /// By fragment, or by piece and pixel; negative where a piece has no pixel.
    Aligned<std::int32_t, 16 * max_deferred_pieces> deferred_depth;
    static_assert(max_cluster_triangles < max_deferred_pieces);

    Rasterizer(const Tile& tile, DepthTile& depth, Consumer& consumer)
        : tile_(tile), depth_(depth), consumer_(consumer) {}

    /// Returns whether the cluster may cover a pixel.
    bool prepare(const ShownCluster& surface) {
        vertices.transform(surface);
        vertices.project(*surface.view, surface.cluster->vertex_count, tile_);
        vertices.index(*surface.view, surface.cluster->vertex_count, tile_);
        triangles_.select(surface, vertices);
        return triangles_.selected.count != 0;
    }

    /// Draws the cluster that was prepared.
    void draw(const ShownCluster& surface, Pass pass) {
        opaque_ = pass == Pass::log || pass == Pass::redo;
        wire_ = pass == Pass::wire;
        stipple_ = surface.variant.stipple;
        const bool any_order = opaque_ || pass == Pass::cut_out;
        triangles_.classify(surface, vertices, tile_.area, any_order);
        if (!opaque_) triangles_.sort_scanned(vertices, pass == Pass::blend);
        if (triangles_.sized.tiny.count != 0) {
            opaque_ ? draw_fragments<true>() : draw_fragments<false>();
            if (!opaque_) hand_over();
        }
        if (triangles_.sized.scanned.count != 0) draw_scanned(surface);
        hand_over();
    }

private:
    /// Tests blocks against the tile's depth, and notes the pixels that pass.
    template <bool opaque>
    struct PieceWriter {
        TilePixels<std::int32_t> depth_pixels;
        std::int32_t* bounds;
        Piece* end;
        std::int32_t* deferred;

        /// `owner` is as in `Piece`.
        MULTUM_INLINE void add(std::uint32_t owner, const Block& depth) {
            const std::size_t block = owner & 0xffff;
            const Block stored = depth_pixels.read(block);
            const std::uint32_t pixels = bits_above(depth, stored);
            *end = {owner, pixels};
            const std::size_t step = pixels != 0 ? 1 : 0;
            end += step;
            if constexpr (opaque) {
                Block nearer;
                MULTUM_UNROLL
                for (std::size_t k = 0; k < block_vectors; ++k) nearer[k] = Max(stored[k], depth[k]);
                depth_pixels.write(block, nearer);
                bounds[block] = least_in_block(nearer);
            } else {
                store_block(depth, deferred);
                deferred += 16 * step;
            }
        }
    };

    /// Calls `draw(writer, blocks, restricted)` on lots of at most `batch` blocks, for whose pieces there is room.
    template <class Draw>
    MULTUM_INLINE void in_lots(std::span<const std::uint32_t> blocks, std::size_t batch, const Draw& draw) {
        const auto draw_lot = [&]<bool opaque>(std::span<const std::uint32_t> lot, auto restricted) MULTUM_LAMBDA {
            PieceWriter<opaque> writer{depth_.pixels(), concealed(depth_.bounds()), &pieces_[piece_count_],
                                       opaque ? nullptr : &deferred_depth[16 * piece_count_]};
            draw(writer, lot, restricted);
            piece_count_ = static_cast<std::size_t>(writer.end - pieces_.data());
        };
        const std::size_t capacity = opaque_ ? max_pieces : max_deferred_pieces;
        while (!blocks.empty()) {
            if (piece_count_ + 32 > capacity) hand_over();
            const std::span<const std::uint32_t> lot =
                blocks.first(std::min({blocks.size(), capacity - piece_count_, batch}));
            blocks = blocks.subspan(lot.size());
            const bool restricted = wire_ || stipple_ != Variant::all_pixels;
            if (!opaque_) {
                draw_lot.template operator()<false>(lot, restricted);
            } else if (restricted) {
                draw_lot.template operator()<true>(lot, std::true_type());
            } else {
                draw_lot.template operator()<true>(lot, std::false_type());
            }
        }
    }

    /// Leaves out the pixels that a stipple, or the wireframe, does not show.
    MULTUM_INLINE void restrict(Block& depth, const Row& origins, const Row& dx, const Row& dy,
                                std::uint32_t block) const {
        const std::uint32_t shown = stipple_ & (wire_ ? pixels_along_edges(origins, dx, dy, block) : 0xffff);
        MULTUM_UNROLL
        for (std::size_t k = 0; k < block_vectors; ++k) depth[k] = IfThenElseZero(block_mask(shown, k), depth[k]);
    }

    MULTUM_NOINLINE void hand_over() {
        const Coverage coverage{{fragments_.data(), fragment_count_}, {pieces_.data(), piece_count_}};
        if (!coverage.empty()) consumer_.take(coverage);
        fragment_count_ = piece_count_ = 0;
    }

    /// Tests the depth of the tiny triangles' pixels, and keeps those that pass.
    template <bool opaque>
    MULTUM_NOINLINE void draw_fragments() {
        const TilePixels<std::int32_t> pixels = depth_.pixels();
        Fragment* won = fragments_.data();
        for (std::span rest(won, triangles_.list_tiny(won)); !rest.empty();) {
            const std::span some = rest.first(std::min(ClusterTriangles::fragment_batch, rest.size()));
            rest = rest.subspan(some.size());
            Aligned<std::int32_t, ClusterTriangles::fragment_batch> depths;
            triangles_.find_fragments(some, vertices, depths.data());
            for (std::size_t i = 0; stipple_ != Variant::all_pixels && i < some.size(); i += lanes) {
                const Mask shown = TestBit(splat(stipple_), left(splat(1), load(&some[i]) & splat(15)));
                store(IfThenElseZero(shown, load(&depths[i])), &depths[i]);
            }
            const std::int32_t* depth = depths.data();
            for (const Fragment fragment : some) {
                std::int32_t& stored = *pixels.at(fragment & 0xffff);
                const std::int32_t before = stored;
                const std::int32_t after = concealed(std::max(before, *depth++));
                (opaque ? stored : deferred_depth[won - fragments_.data()]) = after;
                *won = fragment;
                won += after != before ? 1 : 0;
            }
        }
        fragment_count_ = static_cast<std::size_t>(won - fragments_.data());
    }

    /// Lists the blocks of many triangles first, so that few branches depend on the size of one.
    MULTUM_NOINLINE void draw_scanned(const ShownCluster& surface) {
        triangles_.set_up_scanned(surface, vertices);
        const ClusterTriangles& triangles = *concealed(&triangles_);
        const DepthTile& depth = depth_;
        std::uint32_t* end = blocks_.data();
        for (std::size_t index = 0, count = triangles.sized.scanned.count; index < count; ++index) {
            if (end > &blocks_[most_waiting]) end = draw_listed(end);
            const std::size_t slot = triangles.sized.scanned.items[index];
            const std::uint32_t place = triangles.sized.places[slot];
            const std::uint32_t label = triangles.scanned_labels[index];
            if (place < SizedTriangles::is_wide) [[likely]] {
                const std::uint32_t shown = depth.may_show(place, same_block(triangles.scanned_nearest[index]));
                end = append_blocks(triangles.sized.covered[slot] & shown, label + place, end);
            } else if ((place & SizedTriangles::is_large) == 0) {
                end = triangles.list_wide(index, depth, end);
            } else {
                end = draw_listed(end);
                draw_large(surface, (label >> 16) & tag_number);
            }
        }
        draw_listed(end);
    }

    /// Draws the blocks up to `end`, each of which is a label plus a block. Returns the emptied list's end.
    MULTUM_INLINE std::uint32_t* draw_listed(std::uint32_t* end) {
        if (end != blocks_.data()) draw_listed({blocks_.data(), end});
        return blocks_.data();
    }

    MULTUM_NOINLINE void draw_listed(std::span<const std::uint32_t> blocks) {
        const Row* planes = concealed(triangles_.scanned_planes.data());
        in_lots(blocks, max_pieces, [&](auto& writer, auto lot, auto restricted) MULTUM_LAMBDA {
            for (const std::uint32_t item : lot) {
                const Row* origins = planes + (item >> ClusterTriangles::index_shift);
                const Row& dx = origins[ClusterTriangles::plane_pitch];
                const Row& dy = origins[2 * ClusterTriangles::plane_pitch];
                Block depth = BlockPlanes({*origins, dx, dy, item}).depths();
                if (restricted) restrict(depth, *origins, dx, dy, item);
                writer.add(item, depth);
            }
        });
    }

    MULTUM_NOINLINE void draw_blocks(const ScanTriangle& triangle, std::span<const std::uint32_t> blocks) {
        in_lots(blocks, TriangleBlocks::batch, [&](auto& writer, auto lot, auto restricted) MULTUM_LAMBDA {
            TriangleBlocks(triangle).for_each(lot, [&](std::uint32_t block, Block depth) MULTUM_LAMBDA {
                if (restricted) restrict(depth, triangle.planes[0], triangle.planes[1], triangle.planes[2], block);
                writer.add(block, depth);
            });
        });
    }

    /// A triangle's outline on the screen, clipped if need be. Returns the number of corners.
    std::size_t outline(const ShownCluster& surface, std::uint32_t number,
                        std::array<ScreenPoint, Polygon::capacity>& points) const {
        const Corners corners(surface);
        const MeshView& view = *surface.view;
        bool inside = true;
        MULTUM_UNROLL
        for (std::size_t i = 0; i < 3; ++i) {
            const std::size_t vertex = corners.planes[i][number];
            points[i] = vertices.on_screen(vertex);
            inside = inside && is_in_view_volume(vertices.clip_point(vertex), view);
        }
        if (inside) return 3;
        const Polygon polygon = clip(vertices.clip_triangle(corners, number), view);
        ClusterVertices::project_clipped(polygon, view, tile_, points);
        return polygon.count;
    }

    MULTUM_NOINLINE void draw_large(const ShownCluster& surface, std::uint32_t number) {
        std::array<ScreenPoint, Polygon::capacity> points;
        const std::size_t count = outline(surface, number, points);
        std::int64_t area = 0;
        for (std::size_t last = 2; last < count; ++last) area += double_area(points[0], points[last - 1], points[last]);
        const bool back = (area > 0) != (surface.view->mirrored != 0);
        if (back && !surface.material->two_sided) return;
        for (std::size_t last = 2; last < count; ++last) {
            const std::array<ScreenPoint, 3> fan{points[0], points[area > 0 ? last - 1 : last],
                                                 points[area > 0 ? last : last - 1]};
            ScanTriangle triangle;
            if (double_area(fan[0], fan[1], fan[2]) > 0 && set_up_large(fan, tile_.area, triangle)) {
                const auto& [origins, dx, dy] = triangle.planes;
                const std::span blocks(
                    blocks_.data(), list_blocks({origins, dx, dy}, triangle.nearest, triangle.blocks, depth_,
                                                (number | tag_curved | (back ? tag_back : 0)) << 16, blocks_.data()));
                if (!blocks.empty()) draw_blocks(triangle, blocks);
            }
        }
    }

    /// Leaves room in `blocks_` for a triangle that is not large, which spans up to 18 blocks each way.
    static constexpr std::size_t most_waiting = (cell_blocks * cell_blocks) - (18 * 18);

    const Tile& tile_;
    DepthTile& depth_;
    Consumer& consumer_;
    bool opaque_;
    bool wire_;
    std::uint16_t stipple_;
    std::size_t fragment_count_ = 0;
    std::size_t piece_count_ = 0;
    ClusterTriangles triangles_;
    Aligned<Fragment, std::size_t{16} * (max_cluster_triangles + 4)> fragments_;
    std::array<Piece, max_pieces + 16> pieces_;
    Aligned<std::uint32_t, (std::size_t{cell_blocks} * cell_blocks) + 32> blocks_;  // waiting to be tested
};

MULTUM_KERNELS_END
