// What a cluster's vertices bring to shading: their place, texture coordinates and lit colours.
#pragma once

#include "raster/draw_list.hpp"
#include "raster/kernels/lighting.hpp"
#include "raster/kernels/patches.hpp"
#include "raster/layer.hpp"
#include "raster/sampling.hpp"

MULTUM_KERNELS_BEGIN

class CornerAttributes {
public:
    Sampling sampling;
    LaneSampling lane_sampling;

    CornerAttributes(const FrameJob& job, ClusterVertices& vertices) : job_(job), vertices_(vertices) {}

    /// Covers the fronts, and the backs too if asked. A cluster that comes in several lots is prepared once.
    void prepare(const ShownCluster& surface, Layer layer, const PackedPoint* points, bool backs) {
        const Frame& frame = *job_.frame;
        const bool new_layer = std::exchange(layer_, layer) != layer;
        if (new_layer || surface.material != surface_.material || surface.variant != surface_.variant) {
            material_ = material_in_layer(*surface.material, layer, frame.view, surface.variant.level);
            sampling.choose(job_.draws->assets(*surface.view), material_, frame,
                            layer == Layer::base ? frame.anisotropy : 1);
            lane_sampling.uv_bits = -1;
        }
        if (lane_sampling.uv_bits != surface.cluster->uv_bits())
            lane_sampling.set(sampling, surface.cluster->uv_bits());
        if (surface.view != surface_.view) sun_ = sun_in_mesh(job_.draws->world(*surface.view).linear, job_.sun);
        const bool highlight = layer == Layer::highlight;
        const bool by_lamps = highlight || (!material_.unlit && !job_.draws->lamps().empty());
        if (new_layer || surface != surface_) {
            surface_ = surface;
            sides_ready_ = 0;
            if (!material_.unlit && !by_lamps) light_.face(surface, sun_);
        }
        const bool tinted =
            surface.cluster->has(Cluster::has_colours) && layer == Layer::base && frame.view == View::shaded;
        for (; sides_ready_ < (backs ? 2 : 1); ++sides_ready_) {
            const bool back = sides_ready_ == 1;
            VertexLight lamps;
            if (by_lamps) {
                vertices_.transform(surface);
                LampLight::find(job_, surface, vertices_, back, highlight, lamps);
            }
            PerVertex<Argb> colours;
            lane_sampling.colours = light_.colour(surface, material_, tinted, frame.light.ambient, back,
                                                  by_lamps ? &lamps : nullptr, colours);
            (surface.cluster->has(Cluster::wide_uvs)
                 ? fill_rows<true>
                 : fill_rows<false>)(surface, points, colours.data(), &rows_[sides_ready_ * max_cluster_vertices]);
        }
    }

    /// Rows of the packed point, u, v and the colour.
    class Reader {
    public:
        MULTUM_INLINE Reader(const ShownCluster& surface, const Row* rows)
            : corners_(surface), rows_(concealed(rows)) {}

        [[nodiscard]] MULTUM_INLINE const Row& at(std::size_t corner, Tag tag) const {
            static_assert(tag_back == 2 * max_cluster_vertices);
            return concealed(rows_ + ((tag & tag_back) / 2))[corners_.planes[corner][tag & tag_number]];
        }

    private:
        Corners corners_;
        const Row* rows_;
    };

    [[nodiscard]] MULTUM_INLINE Reader reader() const { return {surface_, rows_.data()}; }
    /// By vertex, and then the same for the backs.
    [[nodiscard]] MULTUM_INLINE const Row* rows() const { return rows_.data(); }

private:
    template <bool wide>
    MULTUM_NOINLINE static void fill_rows(const ShownCluster& surface, const PackedPoint* points, const Argb* colours,
                                          Row* rows) {
        const Cluster& cluster = *surface.cluster;
        const ClusterLayout layout(cluster);
        // Without coordinates any bytes will do, since nothing reads them.
        const auto* low = surface.plane<std::uint16_t>(cluster.has(Cluster::has_uvs) ? layout.uvs : layout.positions);
        const auto* high = surface.plane<std::uint8_t>(layout.uvs_high);
        const std::array origins{splat(cluster.uv_origin[0]), splat(cluster.uv_origin[1])};
        for (std::size_t first = 0; first < layout.vertices; first += 2 * lanes) {
            MULTUM_UNROLL
            for (std::size_t half = 0; half < 2; ++half) {
                const auto uv = [&](std::size_t axis) MULTUM_LAMBDA {
                    return origins[axis] + load_offsets<wide>(low + (axis * layout.vertices) + first,
                                                              high + (axis * layout.vertices) + first, half);
                };
                const std::size_t at = first + (half * lanes);
                store_rows({load(points + at), uv(0), uv(1), load(colours + at)}, rows + at);
            }
        }
    }

    const FrameJob& job_;
    ClusterVertices& vertices_;
    ShownCluster surface_{};
    Material material_;  // as the layer shows it
    Layer layer_ = Layer::base;
    SunInMesh sun_;
    ClusterLight light_;
    std::size_t sides_ready_ = 0;
    Aligned<Row, std::size_t{2} * max_cluster_vertices> rows_;  // fronts, then backs
};

MULTUM_KERNELS_END
