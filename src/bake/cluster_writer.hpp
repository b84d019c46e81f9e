// Packs the triangles of a surface into clusters.
#pragma once

#include "bake/surface.hpp"
#include "mesh/tree_writer.hpp"

namespace multum {

/// Fills each cluster with as many of the next triangles as fit.
Grouping group_in_order(const Surface& surface);

/// Appends triangles `first` up to `end` as one cluster. Throws std::runtime_error if they do not fit one.
TreeChild append_cluster(std::vector<std::uint32_t>& words, const Surface& surface, std::size_t first, std::size_t end);

}  // namespace multum
