// One patch for each triangle that is not curved.
#pragma once

#include "raster/kernels/triangle_attributes.hpp"

MULTUM_KERNELS_BEGIN

template <bool usual>
MULTUM_NOINLINE void make_flat_patches_as(const CornerList& corners, std::size_t count, const CornerAttributes& source,
                                          Patches& patches) {
    const Row* rows = concealed(source.rows());
    for (std::size_t first = 0; first < count; first += lanes) {
        std::array<I32, 3> points;
        const Attributes attributes = gather_attributes(rows, corners, first, points);
        patches.make<false, usual>(first, screen_weights(points[0], points[1], points[2]), attributes,
                                   source.lane_sampling);
    }
}

/// Makes patch i for `tags[i]`, which are as for `find_corner_rows`.
MULTUM_INLINE void make_flat_patches(const ShownCluster& surface, std::span<std::uint8_t> tags,
                                     const CornerAttributes& source, Patches& patches) {
    CornerList rows;
    find_corner_rows(surface, tags, rows);
    source.sampling.usual ? make_flat_patches_as<true>(rows, tags.size(), source, patches)
                          : make_flat_patches_as<false>(rows, tags.size(), source, patches);
}

MULTUM_KERNELS_END
