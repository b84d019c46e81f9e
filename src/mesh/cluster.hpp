// A cluster: a few neighbouring triangles and their vertices, stored as planes that load straight into lanes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace multum {

inline constexpr std::uint32_t max_cluster_vertices = 64;
inline constexpr std::uint32_t max_cluster_triangles = 124;

/// Vector loads run past a plane's end, so this many words follow the last cluster.
inline constexpr std::size_t cluster_tail_words = 32;

/// The header; `ClusterLayout` gives the planes that follow it.
///
/// A position is `origin + (offset << position_shift)` in mesh coordinates. A texture coordinate is
/// `(uv_origin + offset) * 2^-uv_bits` repeats. Offsets are unsigned: 16 bits, or 24 where flagged wide.
struct Cluster {
    enum Flag : std::uint8_t {
        wide_positions = 1,
        has_uvs = 2,
        wide_uvs = 4,
        has_colours = 8,
    };
    static constexpr int max_uv_bits = 18;

    std::array<std::int32_t, 3> origin;
    std::array<std::int32_t, 2> uv_origin;  // origin plus offset stays within +-2^30
    std::uint8_t vertex_count;
    std::uint8_t triangle_count;
    std::uint8_t flags;
    std::uint8_t position_shift : 4;
    std::uint8_t uv_coarseness : 4;

    [[nodiscard]] constexpr bool has(Flag flag) const { return (flags & flag) != 0; }
    [[nodiscard]] constexpr int uv_bits() const { return max_uv_bits - uv_coarseness; }
};
static_assert(sizeof(Cluster) == 24);

/// Byte offsets from a cluster's header to its groups of planes. What visibility needs comes first.
struct ClusterLayout {
    std::size_t vertices;        // entries in a vertex plane: the count rounded up to even
    std::size_t triangles;       // entries in a triangle plane, likewise
    std::size_t positions;       // x, y, z: uint16, the low bits
    std::size_t positions_high;  // x, y, z: uint8, if wide
    std::size_t corners;         // first, second, third: uint8 vertex numbers, counter-clockwise from the front
    std::size_t normals;         // x, y, z: int8, of length 127
    std::size_t uvs;             // u, v: uint16, the low bits, if present
    std::size_t uvs_high;        // u, v: uint8, if wide
    std::size_t colours;         // r, g, b: uint8 255 * sqrt(linear value); a: uint8; if present
    std::size_t words;           // the whole cluster, in 32-bit words

    constexpr explicit ClusterLayout(const Cluster& cluster)
        : vertices((cluster.vertex_count + 1U) & ~1U),
          triangles((cluster.triangle_count + 1U) & ~1U),
          positions(sizeof(Cluster)),
          positions_high(positions + (6 * vertices)),
          corners(positions_high + (cluster.has(Cluster::wide_positions) ? 3 * vertices : 0)),
          normals(corners + (3 * triangles)),
          uvs(normals + (3 * vertices)),
          uvs_high(uvs + (cluster.has(Cluster::has_uvs) ? 4 * vertices : 0)),
          colours(uvs_high + (cluster.has(Cluster::wide_uvs) ? 2 * vertices : 0)),
          words((colours + (cluster.has(Cluster::has_colours) ? 4 * vertices : 0) + 3) / 4) {}
};

}  // namespace multum
