// Gathers the attributes at the corners of triangles, one triangle a lane.
#pragma once

#include <cstring>
#include <span>

#include "raster/kernels/corner_attributes.hpp"
#include "raster/kernels/patches.hpp"
#include "raster/kernels/selection.hpp"

MULTUM_KERNELS_BEGIN

/// The rows of `CornerAttributes` for at least one tag. A vector's room follows them, and takes copies of the last.
MULTUM_INLINE void find_corner_rows(const ShownCluster& surface, std::span<std::uint8_t> tags, CornerList& rows) {
    std::memset(tags.data() + tags.size(), tags.back(), lanes);
    find_corners<max_cluster_vertices>(Corners(surface), tags.data(), tags.size(), rows);
}

/// Those of a vector of triangles, without references. Also gives their `PackedPoint`s.
MULTUM_INLINE Attributes gather_attributes(const Row* rows, const CornerList& corners, std::size_t first,
                                           std::array<I32, 3>& points) {
    const auto gather = [&](std::size_t i) MULTUM_LAMBDA {
        return gather_rows([&](std::size_t lane) MULTUM_LAMBDA { return rows + (&corners[i][first])[lane]; });
    };
    const auto [point, u, v, colour] = gather(0);
    const Columns second = gather(1);
    const Columns third = gather(2);
    points = {point, second[0], third[0]};
    const Columns rises{second[1] - u, third[1] - u, second[2] - v, third[2] - v};
    const I32 shift = headroom(Abs(rises[0]) | Abs(rises[1]) | Abs(rises[2]) | Abs(rises[3]));
    return {{{{u, splat(0), {left(rises[0], shift), left(rises[1], shift)}},
              {v, splat(0), {left(rises[2], shift), left(rises[3], shift)}}}},
            shift,
            {colour, second[3], third[3]},
            {splat(0), splat(0)}};
}

MULTUM_KERNELS_END
