// The clusters of a deformed mesh. Each is followed by a word for each vertex: its index in `Deformations::bindings`.
#pragma once

#include <algorithm>
#include <cstring>

#include <multum/assets.hpp>

#include "mesh/cluster_fits.hpp"

namespace multum {

/// Set in the word of a vertex that belongs to one triangle, and takes that triangle's normal.
inline constexpr std::uint32_t faceted_bit = 0x80000000;

class BoundCluster {
public:
    BoundCluster(const Assets& assets, TreeLink link)
        : words_(&assets.cluster_words[link.index()]), header_(header_at(words_)), layout_(header_) {}

    /// Opening a pack does not read its clusters, so nothing below but the header is safe without this.
    [[nodiscard]] bool fits(const Assets& assets) const {
        const auto first = static_cast<std::uint32_t>(words_ - assets.cluster_words.data());
        return cluster_fits(assets.cluster_words, first) &&
               layout_.words + header_.vertex_count <= assets.cluster_words.size() - first;
    }

    [[nodiscard]] const Cluster& header() const { return header_; }
    [[nodiscard]] const ClusterLayout& layout() const { return layout_; }
    [[nodiscard]] const std::uint8_t* bytes() const { return reinterpret_cast<const std::uint8_t*>(words_); }

    [[nodiscard]] std::uint32_t binding(std::size_t vertex) const { return word(vertex) & ~faceted_bit; }
    [[nodiscard]] bool is_faceted(std::size_t vertex) const { return (word(vertex) & faceted_bit) != 0; }

    /// Within mesh space, whatever the bytes say.
    [[nodiscard]] std::array<std::int32_t, 3> position(std::size_t vertex) const {
        constexpr std::int64_t limit = 1 << mesh_coordinate_bits;
        std::array<std::int32_t, 3> point = header_.origin;
#pragma GCC unroll 3
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::size_t entry = (axis * layout_.vertices) + vertex;
            std::uint16_t low = 0;
            std::memcpy(&low, bytes() + layout_.positions + (2 * entry), sizeof low);
            const std::int64_t high =
                header_.has(Cluster::wide_positions) ? bytes()[layout_.positions_high + entry] : 0;
            const std::int64_t offset = ((high << 16) | low) << header_.position_shift;
            point[axis] = static_cast<std::int32_t>(std::clamp(point[axis] + offset, -limit, limit));
        }
        return point;
    }

    [[nodiscard]] std::array<std::int32_t, 3> normal(std::size_t vertex) const {
        const auto* x = reinterpret_cast<const std::int8_t*>(bytes() + layout_.normals + vertex);
        return {x[0], x[layout_.vertices], x[2 * layout_.vertices]};
    }

    /// Posed clusters all have one grid, of 24 bits across mesh space, so they round a shared vertex alike.
    [[nodiscard]] Cluster posed_header() const {
        constexpr std::int32_t corner = -(1 << mesh_coordinate_bits);
        Cluster posed = header_;
        posed.origin = {corner, corner, corner};
        posed.position_shift = posed_shift;
        posed.flags |= Cluster::wide_positions;
        return posed;
    }
    static constexpr int posed_shift = mesh_coordinate_bits + 1 - 24;

private:
    static Cluster header_at(const std::uint32_t* words) {
        Cluster header;
        std::memcpy(&header, words, sizeof header);
        return header;
    }
    [[nodiscard]] std::uint32_t word(std::size_t vertex) const { return words_[layout_.words + vertex]; }

    const std::uint32_t* words_;
    Cluster header_;
    ClusterLayout layout_;
};

}  // namespace multum
