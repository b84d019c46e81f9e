// Writes posed copies of a level's parts, branches and clusters, which the kernels then draw like any others.
#pragma once

#include <optional>

#include "deform/bound_cluster.hpp"
#include "deform/vertex_poser.hpp"
#include "mesh/extent.hpp"

namespace multum {

struct PosedTables {
    std::span<std::uint32_t> words;
    std::span<Branch> branches;
    std::span<Part> parts;
};

class LevelPoser {
public:
    /// Writes from the entries that `start` gives up to the ends of the tables, which hold a cluster's header and
    /// the levels' parts at least. Clusters and branches that are damaged or lack room are left out.
    LevelPoser(const Assets& assets, const VertexPoser& vertices, PoseVertices pose_vertices, const PosedTables& tables,
               const PosedSize& start)
        : assets_(assets),
          vertices_(vertices),
          pose_vertices_(pose_vertices),
          tables_(tables),
          next_(start),
          first_word_(start.words) {}

    /// Its parts follow those of the levels before it.
    void add(const Level& level);

private:
    struct Subtree {
        TreeLink link;
        Extent extent;
    };

    std::optional<Subtree> pose_tree(TreeLink link);
    std::optional<Subtree> pose_cluster(const BoundCluster& cluster);

    const Assets& assets_;
    const VertexPoser& vertices_;
    PoseVertices pose_vertices_;
    PosedTables tables_;
    PosedSize next_;
    std::uint32_t first_word_;
    Stroke stroke_ = Stroke::filled;  // of the current part
};

}  // namespace multum
