// Draws one tile: opaque depth, cut-outs, opaque colour, blended surfaces, the overlay, and the store.
#pragma once

#include "raster/draw_list.hpp"
#include "raster/kernels/delivery.hpp"
#include "raster/kernels/fog.hpp"
#include "raster/kernels/layered_shader.hpp"
#include "raster/kernels/marks.hpp"
#include "raster/kernels/rasterizer.hpp"
#include "raster/kernels/tree_walk.hpp"
#include "raster/stage_timer.hpp"
#include "raster/visibility_log.hpp"

MULTUM_KERNELS_BEGIN

class TileDrawer {
public:
    TileDrawer(const FrameJob& job, const WorkerMemory& memory, const Tile& tile)
        : job_(job),
          tile_(tile),
          colours_(memory.colour.data(), tile.area.top),
          spare_(reinterpret_cast<Argb*>(memory.depth.data())),
          depth_(memory.depth, tile.area),
          log_(memory.log),
          walk_(tile_, depth_),
          rasterizer_(tile_, depth_, *this),
          shader_(job, tile_, rasterizer_.vertices) {}

    void draw(TileStats& stats) {
        StageTimer timer(job_.clock, stats.stage_times);
        run(Pass::log);
        if (started_) start_colours();
        timer.end(Stage::depth);
        run(Pass::cut_out);
        timer.end(Stage::cut_out);
        if (overflowed_) {
            ++stats.redrawn;
            run_again(Pass::redo);
        } else if (started_) {
            shade_log();
        }
        timer.end(Stage::shade);
        if (started_ && job_.fog.span != 0) fog_blocks(tile_.area.blocks(), depth_.pixels(), colours_, job_.fog);
        if (started_ && keeps_alpha()) make_surfaces_opaque();
        run(Pass::blend);
        if (started_ && job_.frame->view == View::wireframe) run_again(Pass::wire);
        timer.end(Stage::blend);
        finish(timer);
    }

    /// Draws only depth. Blended surfaces count wherever they are not wholly clear.
    Picked pick(std::size_t pixel) {
        start();
        colours_.fill(tile_.area.blocks(), background());
        Picked picked{};
        for (const AlphaMode mode : {AlphaMode::opaque, AlphaMode::cutout, AlphaMode::blend}) {
            pass_ = mode == AlphaMode::opaque ? Pass::log : Pass::cut_out;
            job_.draws->for_each(tile_, mode, [&](const Draw& draw) {
                draw_part(draw);
                if (const std::int32_t depth = *depth_.pixels().at(pixel); depth > picked.depth)
                    picked = {&draw, depth};
            });
        }
        return picked;
    }

    /// The rasterizer hands over the current surface's coverage.
    void take(const Coverage& coverage) {
        const PackedPoint* points = rasterizer_.vertices.points.words.data();
        if (pass_ == Pass::log) {
            // Shading will want the normals and texture coordinates.
            prefetch_bytes<7 * max_cluster_vertices>(
                surface_.plane<std::byte>(ClusterLayout(*surface_.cluster).normals));
            overflowed_ = overflowed_ || !log_.push(surface_, coverage, points);
        } else if (pass_ == Pass::redo) {
            shader_.shade(surface_, coverage, points, true, colours_);
        } else {
            shader_.shade(surface_, coverage, points, false, {unresolved_.data(), 0});
            resolve_cut_out(coverage.fragments);
            pass_ == Pass::cut_out ? resolve<true>(coverage.pieces) : resolve<false>(coverage.pieces);
        }
    }

private:
    /// Goes from samples to pixels, lays the overlay on, and stores them.
    void finish(StageTimer& timer) {
        Tile tile = tile_;
        TilePixels<Argb> colours = colours_;
        Argb* spare = spare_;
        if (job_.supersample) {
            const Rect& area = tile_.area;
            tile = {.cell_x = tile.cell_x / 2,
                    .cell_y = tile.cell_y / 2,
                    .area = {area.left / 2, area.top / 2, area.right / 2, area.bottom / 2}};
            colours = {std::exchange(spare, colours_.at(pixel_number(0, area.top))), tile.area.top};
            if (started_) halve(area, colours_, colours);
        }
        for (const Mark& mark : job_.frame->overlay) {
            if (mark_in_tile(mark, tile).empty()) continue;
            if (!std::exchange(started_, true)) colours.fill(tile.area.blocks(), background());
            draw_mark(mark, tile, colours);
        }
        timer.end(Stage::overlay);
        if (!started_ && !job_.output.changes.is_tracking()) {
            deliver_plain(job_.output, tile, background());
        } else {
            if (!started_) colours.fill(tile.area.blocks(), background());
            deliver(job_.output, tile, colours, spare);
        }
        timer.end(Stage::store);
    }

    [[nodiscard]] bool keeps_alpha() const { return job_.output.layout.alpha != FormatLayout::Alpha::opaque; }

    /// Premultiplied.
    [[nodiscard]] Argb background() const {
        if (job_.frame->view == View::overdraw) return 0xff000000;
        const auto colour = static_cast<std::int32_t>(job_.frame->background);
        return static_cast<Argb>(keeps_alpha() ? GetLane(blend(splat(0), splat(colour))) : colour | ~0xffffff);
    }

    /// Opaque surfaces and cut-outs were shaded with the alpha of their textures.
    void make_surfaces_opaque() {
        colours_.change(tile_.area.blocks(), [depths = depth_.pixels()](I32 colour, std::size_t pixel) MULTUM_LAMBDA {
            return colour | IfThenElseZero(load(depths.at(pixel)) > splat(0), splat(~0xffffff));
        });
    }

    /// Clears the tile, once it is known to show more than the background.
    void start() {
        if (std::exchange(started_, true)) return;
        depth_.clear();
        const Rect blocks = tile_.area.blocks();
        std::fill(taken_.begin() + (blocks.top * cell_blocks), taken_.begin() + (blocks.bottom * cell_blocks), 0);
        if (pass_ != Pass::log) colours_.fill(blocks, background());
    }

    /// After the opaque surfaces' depth. If that is of no more use, the colours take its memory, which is in the cache.
    void start_colours() {
        bool needs_depth = overflowed_ || job_.fog.span != 0 || keeps_alpha() || job_.frame->view == View::wireframe;
        for (const AlphaMode mode : {AlphaMode::cutout, AlphaMode::blend})
            needs_depth = needs_depth || job_.draws->has_any(tile_, mode);
        const std::int32_t top = tile_.area.top;
        if (!needs_depth) colours_ = {std::exchange(spare_, colours_.at(pixel_number(0, top))), top};
        colours_.fill(tile_.area.blocks(), background());
    }

    MULTUM_NOINLINE void run(Pass pass) {
        pass_ = pass;
        AlphaMode mode = AlphaMode::opaque;
        if (pass == Pass::cut_out) mode = AlphaMode::cutout;
        if (pass == Pass::blend) mode = AlphaMode::blend;
        job_.draws->for_each(tile_, mode, [this](const Draw& draw) { draw_part(draw); });
    }

    /// Draws the opaque surfaces against their final depth, so that whatever wins again is visible.
    void run_again(Pass pass) {
        if (pass == Pass::wire) {
            taken_.fill(0);
            shader_.draw_wires();
        }
        depth_.reopen(taken_);
        run(pass);
    }

    MULTUM_NOINLINE void draw_part(const Draw& draw) {
        const Rect pixels = draw.rect().moved(-tile_.cell_x, -tile_.cell_y).within(tile_.area);
        if (!pixels.empty() && !depth_.hides(pixels, draw.nearest)) draw_clusters(draw);
    }

    MULTUM_NOINLINE void draw_clusters(const Draw& draw) {
        surface_.view = &job_.draws->view(draw);
        surface_.material = &job_.draws->material(draw);
        surface_.variant = draw.variant;
        walk_.start(job_.draws->tree_tables(draw), job_.draws->part(draw).root, surface_, pass_ == Pass::blend);
        while ((surface_.cluster = walk_.next()) != nullptr) {
            if (!rasterizer_.prepare(surface_)) continue;
            start();
            rasterizer_.draw(surface_, pass_);
        }
    }

    void shade_log() {
        ClusterVertices& vertices = rasterizer_.vertices;
        while (const std::optional<VisibilityLog::Entry> entry = log_.pop_visible(taken_)) {
            const ShownCluster& surface = entry->surface;
            if (entry->points == nullptr) {
                vertices.transform(surface);
                vertices.project(*surface.view, surface.cluster->vertex_count, tile_);
            }
            shader_.shade(surface, entry->coverage,
                          entry->points != nullptr ? entry->points : vertices.points.words.data(), true, colours_);
        }
    }

    [[nodiscard]] std::uint16_t alpha_cutoff() const {
        return surface_.material->alpha_mode == AlphaMode::cutout ? surface_.material->alpha_cutoff : 1;
    }

    MULTUM_NOINLINE void resolve_cut_out(std::span<const Fragment> fragments) {
        const TilePixels<Argb> colours = colours_;
        const TilePixels<std::int32_t> depths = depth_.pixels();
        const std::uint32_t cutoff = alpha_cutoff();
        for (std::size_t i = 0; i < fragments.size(); ++i) {
            const std::uint32_t pixel = fragments[i] & 0xffff;
            const std::int32_t before = *depths.at(pixel);
            const std::int32_t depth =
                rasterizer_.deferred_depth[i] & -static_cast<std::int32_t>(unresolved_[i] >> 24 >= cutoff);
            const std::uint32_t shows =
                -static_cast<std::uint32_t>(depth > before);  // masks, since leaves defeat branch prediction
            *depths.at(pixel) = std::max(before, depth);
            *colours.at(pixel) ^= (*colours.at(pixel) ^ unresolved_[i]) & shows;
            taken_[pixel / 16] |= static_cast<std::uint16_t>((1U << (pixel % 16)) & shows);
        }
    }

    /// Applies shaded pieces in the order drawn: tests alpha and depth for a cut-out, or else blends.
    template <bool cut_out>
    MULTUM_NOINLINE void resolve(std::span<const Piece> pieces) {
        const TilePixels<Argb> colours = colours_;
        const TilePixels<std::int32_t> depth_pixels = depth_.pixels();
        const I32 cutoff = splat(alpha_cutoff());
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            const std::uint32_t block = pieces[i].block();
            const Block depths = load_block(&rasterizer_.deferred_depth[16 * i]);
            Block shaded = load_block(&unresolved_[16 * i]);
            for (std::size_t k = 0; !cut_out && job_.fog.span != 0 && k < block_vectors; ++k)
                shaded[k] = Fogger(job_.fog)(shaded[k], depths[k]);
            const Block before = depth_pixels.read(block);
            Block colour = colours.read(block);
            Block after;
            MULTUM_UNROLL
            for (std::size_t k = 0; k < block_vectors; ++k) {
                const I32 drawn = depths[k];
                const I32 depth = cut_out ? IfThenZeroElse(right_unsigned<24>(shaded[k]) < cutoff, drawn) : drawn;
                colour[k] = IfThenElse(depth > before[k], cut_out ? shaded[k] : blend(colour[k], shaded[k]), colour[k]);
                after[k] = Max(depth, before[k]);
            }
            colours.write(block, colour);
            if constexpr (cut_out) {
                depth_pixels.write(block, after);
                depth_.bounds()[block] = least_in_block(after);
                taken_[block] |= static_cast<std::uint16_t>(bits_above(after, before));
            }
        }
    }

    const FrameJob& job_;
    const Tile tile_;
    TilePixels<Argb> colours_;
    Argb* spare_;  // as large, and free once the surfaces are drawn
    DepthTile depth_;
    VisibilityLog log_;
    TreeWalk walk_;
    Rasterizer<TileDrawer> rasterizer_;
    LayeredShader shader_;

    bool started_ = false;
    bool overflowed_ = false;
    Pass pass_ = Pass::log;
    ShownCluster surface_{};
    TakenPixels taken_;
    Aligned<Argb, 16 * max_deferred_pieces> unresolved_;  // shaded pieces that wait for `resolve`
};

MULTUM_KERNELS_END
