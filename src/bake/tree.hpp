// The clusters of a surface and the tree of boxes and cones over them, built in integer arithmetic.
#pragma once

#include <multum/assets.hpp>

#include "bake/extent.hpp"
#include "bake/surface.hpp"

namespace multum {

/// What a mesh needs to know of a tree.
struct TreeRoot {
    TreeLink link;
    Extent extent;
    std::uint32_t radius = 0;  // about coordinate 0
    std::uint32_t triangles = 0;
};

/// Its links count from the start of its own tables.
struct Tree {
    std::vector<std::uint32_t> words;
    std::vector<Branch> branches;
    TreeRoot root;
};

/// Takes its triangles in pieces, so that a large surface need not be unpacked all at once.
class TreeBuilder {
public:
    /// Throws std::runtime_error unless the groups cover the triangles and each fits a cluster.
    void add(const Surface& surface, const Grouping& grouping);
    /// Without clusters, the tree has no triangles and no valid link.
    Tree finish() &&;

private:
    Tree tree_;
    std::vector<TreeChild> clusters_;
};

/// A `TreeBuilder` for one piece.
Tree build_tree(const Surface& surface, const Grouping& grouping);

}  // namespace multum
