// Lists of a cluster's triangles, and their first, coarse cull, a byte a lane.
#pragma once

#include <limits>
#include <span>

#include "raster/kernels/vertices.hpp"
#include "simd/lists.hpp"

MULTUM_KERNELS_BEGIN

/// Room for every triangle of a cluster, and for a vector's overrun.
template <class T>
using PerTriangle = Aligned<T, 144>;

/// Up to one number below 128 for each triangle.
struct TriangleList {
    PerTriangle<std::uint8_t> items;
    std::size_t count;

    MULTUM_INLINE void close(const std::uint8_t* end) { count = static_cast<std::size_t>(end - items.data()); }
};

using ByteMask = hn::Mask<decltype(du8)>;

/// A byte for each corner of some triangles.
using CornerList = std::array<PerTriangle<std::uint8_t>, 3>;

/// The vertex numbers of a list of tags; those of backs have `back_offset` added.
template <std::uint8_t back_offset = 0>
MULTUM_NOINLINE void find_corners(const Corners corners, const std::uint8_t* tags, std::size_t count,
                                  CornerList& found) {
    for (std::size_t first = 0; first < count; first += 4 * lanes) {
        const U8 tag = hn::LoadU(du8, tags + first);
        const U8 number = tag & hn::Set(du8, tag_number);
        const U8 offset = Min(tag ^ number, hn::Set(du8, back_offset));
        MULTUM_UNROLL
        for (std::size_t i = 0; i < 3; ++i) {
            const U8 vertex = look_up_bytes<128>(corners.planes[i], number);
            hn::Store(back_offset == 0 ? vertex : vertex | offset, du8, &found[i][first]);
        }
    }
}

/// The flags of `ClusterVertices::outside` that any of three corners has, and those that all have.
MULTUM_INLINE std::array<U8, 2> outside_flags(const std::array<U8, 3>& corner, const ClusterVertices& vertices) {
    const auto flags = [&](std::size_t i)
                           MULTUM_LAMBDA { return look_up_bytes<64>(vertices.outside.data(), corner[i]); };
    return {Or3(flags(0), flags(1), flags(2)), flags(0) & flags(1) & flags(2)};
}

/// Lists the triangles whose bounds hold the centre of a pixel of the tile. One with a corner that needs clipping stays
/// unless all its corners are outside one plane. One with a corner that the cluster lacks is left out.
inline void select_triangles(const Cluster cluster, const Corners corners, const ClusterVertices& vertices,
                             TriangleList& selected) {
    const std::size_t total = cluster.triangle_count;
    const U8 vertex_count = hn::Set(du8, cluster.vertex_count);
    U8 numbers = hn::Iota(du8, 0);
    std::uint8_t* end = selected.items.data();
    const bool clipped = vertices.any_needs_clipping;
    for (std::size_t first = 0; first < total; first += 4 * lanes) {
        std::array<U8, 3> corner;
        MULTUM_UNROLL
        for (std::size_t i = 0; i < 3; ++i) corner[i] = hn::LoadU(du8, corners.planes[i] + first);
        const auto spread_in = [&](const PerVertex<std::uint8_t>& table) MULTUM_LAMBDA {
            const auto at = [&](std::size_t i) MULTUM_LAMBDA { return look_up_bytes<64>(table.data(), corner[i]); };
            const U8 a = at(0);
            return (a ^ at(1)) | (a ^ at(2));
        };
        ByteMask keep = Min(spread_in(vertices.next_pixel[0]), spread_in(vertices.next_pixel[1])) > hn::Zero(du8);
        if (clipped) {
            const auto [in_any, in_all] = outside_flags(corner, vertices);
            const U8 flag = hn::Set(du8, ClusterVertices::needs_clipping);
            keep = And(Or(keep, TestBit(in_any, flag)), AndNot(flag, in_all) == hn::Zero(du8));
        }
        keep = And(keep, Max(Max(corner[0], corner[1]), corner[2]) < vertex_count);
        keep = And(keep, numbers < hn::Set(du8, cluster.triangle_count));
        numbers += hn::Set(du8, 4 * lanes);
        end = append_set_bytes<4 * lanes>(bits_of(du8, keep), first, end);
    }
    selected.close(end);
}

/// Orders a list of places in `corners`, which holds vertex numbers, by the distance of those triangles' centres.
inline void sort_triangles(const CornerList& corners, const ClusterVertices& vertices, bool far_first,
                           TriangleList& list) {
    PerTriangle<std::int32_t> keys;
    for (std::size_t i = 0; i < list.count; ++i) {
        const std::uint8_t place = list.items[i];
        std::int32_t distance = 0;
        MULTUM_UNROLL
        for (const auto& plane : corners) distance += vertices.clip[2][plane[place]] >> 1;
        keys[i] = ((far_first ? -distance : distance) & ~127) | place;
    }
    // A key's place is the number of smaller ones, which takes no branches.
    const std::size_t count = list.count;
    store(splat(std::numeric_limits<std::int32_t>::max()), &keys[count]);
    for (std::size_t first = 0; first < count; first += lanes) {
        const I32 own = load(&keys[first]);
        I32 rank = splat(0);
        for (std::size_t other = 0; other < count; other += 4) {
            MULTUM_UNROLL
            for (const I32 key : same_row(reinterpret_cast<const Row&>(keys[other])))
                rank -= hn::VecFromMask(d32, key < own);
        }
        Aligned<std::int32_t, lanes> ranks;
        store(rank, ranks.data());
        MULTUM_UNROLL
        for (std::size_t i = 0; i < lanes; ++i) list.items[ranks[i]] = keys[first + i] & 127;
    }
}

MULTUM_KERNELS_END
