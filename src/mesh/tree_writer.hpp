// Builds the tree of boxes and cones over some clusters.
#pragma once

#include <span>

#include "mesh/cone.hpp"
#include "mesh/extent.hpp"

namespace multum {

/// Something with a place.
struct Located {
    Point centre;
    std::uint32_t index;
};

/// Moves to the front the `count` items that come first along the items' longest axis. The two sets are the same
/// with every standard library.
void bisect(std::span<Located> items, std::size_t count);

/// A cluster or a branch, and what its parent needs to know of it.
struct TreeChild {
    TreeLink link;
    Extent extent;
    Cone cone;
};

/// No tree over this many clusters has more.
constexpr std::size_t most_branches(std::size_t clusters) {
    std::size_t total = 0;
    while (clusters > 1) total += clusters = (clusters + Branch::width - 1) / Branch::width;
    return total;
}

/// Writes branches from the first on, each after its children, and returns the root. There is at least one cluster.
/// `places` is working memory with an entry for each, and `branches` has room for `most_branches`.
TreeChild write_tree(std::span<const TreeChild> clusters, std::span<Located> places, std::span<Branch> branches);

}  // namespace multum
