#pragma once

#include <span>

#include "mesh/cluster.hpp"

namespace multum {

/// Whether the cluster at this word has counts within the limits, and ends `cluster_tail_words` before the table does.
/// Opening a pack does not read its clusters, so whatever reads one asks first. The header must be in the table.
inline bool cluster_fits(std::span<const std::uint32_t> words, std::uint32_t first_word) {
    constexpr std::size_t most_words =
        ClusterLayout({.vertex_count = max_cluster_vertices, .triangle_count = max_cluster_triangles, .flags = 255})
            .words;
    const auto& cluster = *reinterpret_cast<const Cluster*>(&words[first_word]);
    const std::size_t room = words.size() - first_word;
    return cluster.vertex_count - 1U < max_cluster_vertices && cluster.triangle_count <= max_cluster_triangles &&
           (room >= most_words + cluster_tail_words || room >= ClusterLayout(cluster).words + cluster_tail_words);
}

}  // namespace multum
