// Packs triangles into the format of mesh/cluster.hpp.
#pragma once

#include <span>

#include "mesh/cluster.hpp"
#include "mesh/tree_writer.hpp"

namespace multum {

/// A cluster that is being filled. Its vertices are numbered in order of first use.
class ClusterDraft {
public:
    /// What every vertex has, besides a position and a normal.
    struct Contents {
        bool has_uvs = false;
        bool has_colours = false;
        int uv_coarseness = 0;
    };

    /// Corners with equal keys share a vertex, which `vertex_at(corner)` gives. False if the triangle does not fit.
    template <class VertexAt>
    bool add(const std::array<std::uint64_t, 3>& keys, const VertexAt& vertex_at) {
        const std::size_t known = vertex_count_;
        if (!number(keys)) return false;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::size_t vertex = corners_[triangle_count_ - 1][corner];
            if (vertex >= known) vertices_[vertex] = vertex_at(corner);
        }
        return true;
    }
    void clear() { vertex_count_ = triangle_count_ = 0; }

    [[nodiscard]] std::span<const Vertex> vertices() const { return std::span(vertices_).first(vertex_count_); }

    // The rest needs at least one triangle, and is called in this order.

    [[nodiscard]] TreeChild as_child(TreeLink link) const;
    /// The square of the farthest vertex's distance from coordinate 0.
    [[nodiscard]] std::uint64_t square_radius() const;
    /// Turns the vertices into offsets. Texture coordinates are rounded to a coarser step where theirs need more than
    /// 24 bits. Returns why they cannot be packed, or null.
    const char* finish(const Contents& contents);
    [[nodiscard]] std::size_t words() const { return ClusterLayout(header_).words; }
    void write(std::span<std::uint32_t> words) const;

private:
    bool number(const std::array<std::uint64_t, 3>& keys);

    Cluster header_{};
    std::size_t vertex_count_ = 0;
    std::size_t triangle_count_ = 0;
    std::array<std::uint64_t, max_cluster_vertices + 3> keys_{};
    std::array<Vertex, max_cluster_vertices> vertices_;
    std::array<std::array<std::uint8_t, 3>, max_cluster_triangles> corners_{};
};

}  // namespace multum
