#include "bake/tree.hpp"

#include <stdexcept>

#include "bake/cluster_writer.hpp"
#include "fixed/scalar.hpp"

namespace multum {
namespace {

void check(const Surface& surface, const Grouping& grouping) {
    if (grouping.empty() || grouping.front() == 0 || grouping.back() != surface.triangle_count() ||
        std::ranges::adjacent_find(grouping, std::greater_equal{}) != grouping.end()) {
        throw std::runtime_error("the clusters do not cover the triangles in order");
    }
    if (std::ranges::max(surface.indices) >= surface.vertices.size())
        throw std::runtime_error("an index names no vertex");
    for (const Vertex& vertex : surface.vertices) {
        const auto [x, y, z] = vertex.position;
        if (magnitude_bits(x, y, z) > mesh_coordinate_bits)
            throw std::runtime_error("a mesh coordinate is beyond 2^29");
    }
}

std::uint32_t radius(const Surface& surface) {
    std::int64_t farthest = 0;
    for (const Vertex& vertex : surface.vertices) {
        const auto [x, y, z] = vertex.position;
        farthest = std::max(farthest, (std::int64_t{x} * x) + (std::int64_t{y} * y) + (std::int64_t{z} * z));
    }
    return square_root(static_cast<std::uint64_t>(farthest)) + 1;
}

}  // namespace

void TreeBuilder::add(const Surface& surface, const Grouping& grouping) {
    check(surface, grouping);
    std::size_t first = 0;
    for (const std::size_t end : grouping) {
        clusters_.push_back(append_cluster(tree_.words, surface, first, end));
        first = end;
    }
    tree_.root.radius = std::max(tree_.root.radius, radius(surface));
    tree_.root.triangles += grouping.back();
}

Tree TreeBuilder::finish() && {
    if (clusters_.empty()) return {};
    std::vector<Located> places(clusters_.size());
    tree_.branches.resize(most_branches(clusters_.size()));
    const TreeChild all = write_tree(clusters_, places, tree_.branches);
    tree_.branches.resize(all.link.is_branch() ? all.link.index() + 1 : 0);
    tree_.root.link = all.link;
    tree_.root.extent = all.extent;
    return std::move(tree_);
}

Tree build_tree(const Surface& surface, const Grouping& grouping) {
    TreeBuilder builder;
    builder.add(surface, grouping);
    return std::move(builder).finish();
}

}  // namespace multum
