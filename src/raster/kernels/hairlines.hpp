// Points and lines are stored as quads with no width, and opened to one pixel in clip space.
#pragma once

#include "raster/clip.hpp"
#include "raster/coverage.hpp"
#include "raster/kernels/projection.hpp"

MULTUM_KERNELS_BEGIN

using ClipPlanes = std::array<Aligned<std::int32_t, max_cluster_vertices>, 3>;

/// Ends lines at the near plane. Opened behind the eye, their quads would twist.
inline void shorten_lines(const ShownCluster& surface, ClipPlanes& clip) {
    const Corners corners(surface);
    for (std::size_t triangle = 0; triangle < surface.cluster->triangle_count; ++triangle) {
        std::array<std::size_t, 3> ends{corners.planes[0][triangle], corners.planes[1][triangle],
                                        corners.planes[2][triangle]};
        if (std::ranges::max(ends) >= surface.cluster->vertex_count) continue;
        if (clip[2][ends[1]] > clip[2][ends[0]]) std::swap(ends[0], ends[1]);
        if (clip[2][ends[2]] > clip[2][ends[0]]) std::swap(ends[0], ends[2]);
        const auto point = [&](std::size_t vertex) {
            return Narrow3{clip[0][vertex], clip[1][vertex], clip[2][vertex]};
        };
        for (const std::size_t vertex : {ends[1], ends[2]}) {
            if (clip[2][ends[0]] <= surface.view->near || clip[2][vertex] >= surface.view->near) continue;
            const Narrow3 cut = cut_at_near(point(ends[0]), point(vertex), *surface.view);
            for (std::size_t j = 0; j < 3; ++j) clip[j][vertex] = cut[j];
        }
    }
}

/// Moves each transformed vertex half a pixel, the way that its normal says; see `Stroke`.
MULTUM_NOINLINE inline void open_hairlines(const ShownCluster& surface, ClipPlanes& clip) {
    if (surface.material->stroke == Stroke::line) shorten_lines(surface, clip);
    const ClusterLayout layout(*surface.cluster);
    Views views = same_view(*surface.view, surface.view->fixed_divisor == 0);
    for (Columns& row : views.rows) row[3] = splat(0);
    for (std::size_t first = 0; first < layout.vertices; first += lanes) {
        const auto normal = [&](std::size_t j) MULTUM_LAMBDA {
            return load(surface.plane<std::int8_t>(layout.normals) + (j * layout.vertices) + first);
        };
        const I32 x = load(&clip[0][first]);
        const I32 y = load(&clip[1][first]);
        const I32 divisor = views.divisor(load(&clip[2][first]));
        const I32 half_pixel = right_rounded<guard_band_bits + 1>(divisor);
        I32 across = negate_if(normal(0) < splat(0), half_pixel);
        I32 down = negate_if(normal(1) < splat(0), half_pixel);
        if (surface.material->stroke == Stroke::line) {
            const Point along = views.to_clip({left<22>(normal(0)), left<22>(normal(1)), left<22>(normal(2))});
            const I32 nearing = views.perspective ? along[2] : splat(0);
            const I32 dx = mul_q31(along[0], divisor) - mul_q31(x, nearing);
            const I32 dy = mul_q31(along[1], divisor) - mul_q31(y, nearing);
            const Mask upright = Abs(dy) > Abs(dx);
            across = IfThenElseZero(upright, negate_if(dy > splat(0), half_pixel));
            down = IfThenZeroElse(upright, negate_if(dx < splat(0), half_pixel));
        }
        store(x + across, &clip[0][first]);
        store(y + down, &clip[1][first]);
    }
}

MULTUM_KERNELS_END
