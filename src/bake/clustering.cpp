#include "bake/clustering.hpp"

#include <meshoptimizer.h>

#include <utility>

#include "bake/extent.hpp"
#include "bake/topology.hpp"
#include "mesh/cluster.hpp"

namespace multum {
namespace {

constexpr float cone_weight = 0.25F;
constexpr std::size_t max_patch_triangles = 1 << 14;
/// A cluster is split if its box has this many times the area both of the median box and of its two halves' boxes.
constexpr double sprawl = 3;

/// Reorders the triangles.
Grouping build_meshlets(Surface& surface) {
    const auto positions = float_positions(surface);
    std::vector<std::uint32_t>& indices = surface.indices;
    std::vector<meshopt_Meshlet> meshlets(
        meshopt_buildMeshletsBound(indices.size(), max_cluster_vertices, max_cluster_triangles));
    std::vector<std::uint32_t> vertices(meshlets.size() * max_cluster_vertices);
    std::vector<std::uint8_t> corners(meshlets.size() * max_cluster_triangles * 3);
    meshlets.resize(meshopt_buildMeshlets(meshlets.data(), vertices.data(), corners.data(), indices.data(),
                                          indices.size(), positions[0].data(), positions.size(), sizeof positions[0],
                                          max_cluster_vertices, max_cluster_triangles, cone_weight));
    indices.clear();
    Grouping ends;
    for (const meshopt_Meshlet& meshlet : meshlets) {
        const std::size_t count = std::size_t{3} * meshlet.triangle_count;
        for (const std::uint8_t corner : std::span(corners).subspan(meshlet.triangle_offset, count)) {
            indices.push_back(vertices[meshlet.vertex_offset + corner]);
        }
        ends.push_back(static_cast<std::uint32_t>(indices.size() / 3));
    }
    return ends;
}

double area(const Extent& box) {
    const double x = box.side(0);
    const double y = box.side(1);
    const double z = box.side(2);
    return (x * y) + (y * z) + (z * x);
}

/// meshoptimizer fills its last clusters with the islands left between the others, however far apart they lie.
void split_at_gaps(Grouping& ends, const Surface& surface, std::uint32_t first, std::uint32_t end, double median_area) {
    const double whole = area(extent_of(surface, first, end));
    double least = whole / sprawl;
    std::uint32_t gap = end;
    for (std::uint32_t at = first + 1; whole > sprawl * median_area && at < end; ++at) {
        const double halves = area(extent_of(surface, first, at)) + area(extent_of(surface, at, end));
        if (halves >= least) continue;
        least = halves;
        gap = at;
    }
    if (gap == end) {
        ends.push_back(end);
        return;
    }
    split_at_gaps(ends, surface, first, gap, median_area);
    split_at_gaps(ends, surface, gap, end, median_area);
}

Grouping group_compactly(Surface& surface) {
    const Grouping meshlets = build_meshlets(surface);
    std::vector<double> areas;
    std::uint32_t first = 0;
    for (const std::uint32_t end : meshlets) areas.push_back(area(extent_of(surface, std::exchange(first, end), end)));
    std::ranges::sort(areas);
    Grouping ends;
    first = 0;
    for (const std::uint32_t end : meshlets)
        split_at_gaps(ends, surface, std::exchange(first, end), end, areas[areas.size() / 2]);
    return ends;
}

}  // namespace

Tree build_compact_tree(const Surface& surface) {
    TreeBuilder builder;
    for_each_patch(surface, max_patch_triangles, [&builder](Patch patch) {
        drop_collapsed_triangles(patch.surface);
        if (patch.surface.indices.empty()) return;
        fill_missing_normals(patch.surface);
        const Grouping grouping = group_compactly(patch.surface);
        builder.add(patch.surface, grouping);
    });
    return std::move(builder).finish();
}

}  // namespace multum
