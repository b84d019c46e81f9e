// What one cluster covers of a tile, as the rasterizer hands it to the shader.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <multum/assets.hpp>

#include "mesh/cluster.hpp"
#include "raster/mesh_view.hpp"

namespace multum {

enum class Pass : std::uint8_t {
    log,      // opaque surfaces write depth, and are shaded later
    redo,     // again, when the log was too short: shaded at once
    cut_out,  // shaded, then tested and written
    blend,    // shaded, then laid over
    wire,     // like blend, for the pixels along the edges of opaque triangles
};

/// A triangle's number in its cluster, and how it is seen.
using Tag = std::uint32_t;
inline constexpr Tag tag_number = 127;
inline constexpr Tag tag_back = 128;
/// Set if its attributes need a plane for each block; other triangles are small or upright enough for one in all.
inline constexpr Tag tag_curved = 256;

/// One pixel of a tiny triangle: the tag, then 16 bits of pixel number.
using Fragment = std::uint32_t;

/// Some pixels of one block, of a larger triangle.
struct Piece {
    std::uint32_t owner;   // 7 spare bits, the tag, then 16 bits of block number
    std::uint32_t pixels;  // bit 4 * row + column

    [[nodiscard]] constexpr Tag tag() const { return (owner >> 16) & 511; }
    [[nodiscard]] constexpr std::uint32_t block() const { return owner & 0xffff; }
};

/// The most in one lot: of an opaque surface, and of one whose pieces wait for their colours.
inline constexpr std::size_t max_pieces = 512;
inline constexpr std::size_t max_deferred_pieces = 128;

/// Each list keeps a triangle's entries together.
struct Coverage {
    std::span<Fragment> fragments;
    std::span<Piece> pieces;

    [[nodiscard]] bool empty() const { return fragments.empty() && pieces.empty(); }
};

/// Which level of a mesh a draw belongs to, and where it may show.
struct Variant {
    static constexpr std::uint16_t all_pixels = 0xffff;

    std::uint16_t level = 0;
    std::uint16_t stipple = all_pixels;  // the pixels of each block, as in `Piece`

    friend bool operator==(const Variant&, const Variant&) = default;
};

/// How many subpixels a material's geometry may reach beyond its box.
constexpr std::int32_t box_margin(const Material& material) { return material.stroke == Stroke::filled ? 0 : 256; }

/// A cluster of one draw.
struct ShownCluster {
    const Cluster* cluster;
    const MeshView* view;
    const Material* material;
    Variant variant;

    friend bool operator==(const ShownCluster&, const ShownCluster&) = default;

    template <class T>
    [[nodiscard]] const T* plane(std::size_t byte_offset) const {
        return reinterpret_cast<const T*>(reinterpret_cast<const std::byte*>(cluster) + byte_offset);
    }
};

/// The three planes of vertex numbers of a cluster's triangles.
struct Corners {
    std::array<const std::uint8_t*, 3> planes;

    Corners() = default;

    explicit Corners(const ShownCluster& surface) {
        const ClusterLayout layout(*surface.cluster);
        const auto* first = surface.plane<std::uint8_t>(layout.corners);
        planes = {first, first + layout.triangles, first + (2 * layout.triangles)};
    }
};

/// A vertex's subpixel x, and above it its y, each plus `point_bias` and clamped to 16 unsigned bits. That is exact for
/// the triangles below 64 pixels that touch the cell. A half's high byte is the first pixel whose centre is not before
/// the vertex, plus `point_margin`.
using PackedPoint = std::uint32_t;
inline constexpr std::int32_t point_margin = 64;
inline constexpr std::int32_t point_bias = (point_margin << subpixel_bits) + 255;

}  // namespace multum
