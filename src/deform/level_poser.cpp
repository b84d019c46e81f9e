#include "deform/level_poser.hpp"

#include "deform/unit_normal.hpp"

namespace multum {
namespace {

using Triangle = std::array<std::uint8_t, 3>;

Narrow3 point_of(const PosedVertices& vertices, std::size_t vertex) {
    return {vertices.points[0][vertex], vertices.points[1][vertex], vertices.points[2][vertex]};
}

void set_normal(PosedVertices& vertices, std::size_t vertex, const Narrow3& normal) {
    for (std::size_t axis = 0; axis < 3; ++axis) vertices.normals[axis][vertex] = normal[axis];
}

Narrow3 way(const Narrow3& from, const Narrow3& to) { return {to[0] - from[0], to[1] - from[1], to[2] - from[2]}; }

/// Gives each faceted corner the normal of its posed triangle.
void set_facet_normal(const BoundCluster& cluster, const Triangle& corners, PosedVertices& vertices) {
    const auto edge = [&](std::size_t corner) {
        return way(point_of(vertices, corners[0]), point_of(vertices, corners[corner]));
    };
    const Narrow3 normal = unit_normal(cross(edge(1), edge(2)));
    for (const std::uint8_t vertex : corners) {
        if (cluster.is_faceted(vertex)) set_normal(vertices, vertex, normal);
    }
}

/// The normals of a line run along it; see `Stroke`.
void set_line_normals(const BoundCluster& cluster, const Triangle& corners, PosedVertices& vertices) {
    const std::uint8_t start = corners[0];
    const std::uint8_t end = corners[cluster.position(corners[1]) != cluster.position(start) ? 1 : 2];
    const Narrow3 at_rest = way(cluster.position(start), cluster.position(end));
    const auto [x, y, z] = way(point_of(vertices, start), point_of(vertices, end));
    for (const std::uint8_t vertex : corners) {
        const std::int64_t sign = dot(cluster.normal(vertex), at_rest) < 0 ? -1 : 1;
        set_normal(vertices, vertex, unit_normal({sign * x, sign * y, sign * z}));
    }
}

/// Returns the extent of the points. The loops take every lane, so that the compiler can use vectors.
Extent store_planes(std::uint8_t* to, const Cluster& header, PosedVertices& vertices) {
    const ClusterLayout layout(header);
    const std::size_t count = header.vertex_count;
    Extent extent;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        auto& points = vertices.points[axis];
        auto& normals = vertices.normals[axis];
        for (auto* plane : {&points, &normals}) std::fill(plane->begin() + count, plane->end(), (*plane)[count - 1]);
        const std::int32_t origin = header.origin[axis];
        std::int32_t least = Extent::most;
        std::int32_t most = -Extent::most;
        std::array<std::uint16_t, max_cluster_vertices> low;
        std::array<std::uint8_t, max_cluster_vertices> high;
        std::array<std::uint8_t, max_cluster_vertices> bytes;
        for (std::size_t lane = 0; lane < max_cluster_vertices; ++lane) {
            least = std::min(least, points[lane]);
            most = std::max(most, points[lane]);
            const std::int32_t offset = (points[lane] - origin) >> BoundCluster::posed_shift;
            low[lane] = static_cast<std::uint16_t>(offset);
            high[lane] = static_cast<std::uint8_t>(offset >> 16);
            bytes[lane] = static_cast<std::uint8_t>(normals[lane]);
        }
        const std::size_t entry = axis * layout.vertices;
        std::copy_n(reinterpret_cast<const std::uint8_t*>(low.data()), 2 * layout.vertices,
                    to + layout.positions + (2 * entry));
        std::copy_n(high.data(), layout.vertices, to + layout.positions_high + entry);
        std::copy_n(bytes.data(), layout.vertices, to + layout.normals + entry);
        extent.low[axis] = least;
        extent.high[axis] = most;
    }
    return extent;
}

}  // namespace

void LevelPoser::add(const Level& level) {
    for (const Part& part : assets_.parts.subspan(level.first_part, level.part_count)) {
        stroke_ = assets_.materials[part.material].stroke;
        // A part needs some link. The kernels take any words for a cluster, or skip them.
        const Subtree tree = pose_tree(part.root).value_or(Subtree{{first_word_}, {{}, {}}});
        tables_.parts[next_.parts++] = {tree.link, part.material, tree.extent.bounds()};
    }
}

std::optional<LevelPoser::Subtree> LevelPoser::pose_tree(TreeLink link) {
    if (!link.is_branch()) return pose_cluster(BoundCluster(assets_, link));
    if (next_.branches == tables_.branches.size()) return std::nullopt;
    const Branch& from = assets_.branches[link.index()];
    Subtree all{{TreeLink::branch_bit + next_.branches}, {}};
    Branch& branch = tables_.branches[next_.branches++] = {};
    branch.cone_cutoff.fill(127);
    for (const TreeLink from_child : std::span(from.children).first(from.count)) {
        const std::optional<Subtree> child = pose_tree(from_child);
        if (!child) continue;
        set_child(branch, branch.count++, child->link, child->extent.bounds());
        all.extent.include(child->extent);
    }
    if (branch.count == 0) return std::nullopt;
    return all;
}

std::optional<LevelPoser::Subtree> LevelPoser::pose_cluster(const BoundCluster& cluster) {
    const Cluster header = cluster.posed_header();
    const ClusterLayout layout(header);
    if (!cluster.fits(assets_) || layout.words > tables_.words.size() - next_.words) return std::nullopt;
    Subtree posed{{next_.words}, {}};
    auto* const to = reinterpret_cast<std::uint8_t*>(&tables_.words[next_.words]);
    next_.words += static_cast<std::uint32_t>(layout.words);

    std::memcpy(to, &header, sizeof header);
    const std::size_t colour_bytes = header.has(Cluster::has_colours) ? 4 * layout.vertices : 0;
    std::memcpy(to + layout.corners, cluster.bytes() + cluster.layout().corners,
                layout.colours + colour_bytes - layout.corners);
    std::uint8_t* const corners = to + layout.corners;
    if (vertices_.mirrors() && stroke_ == Stroke::filled)
        std::swap_ranges(corners, corners + layout.triangles, corners + layout.triangles);

    PosedVertices vertices;
    pose_vertices_(vertices_, cluster, vertices);
    for (std::size_t vertex = 0; stroke_ == Stroke::point && vertex < header.vertex_count; ++vertex)
        set_normal(vertices, vertex, cluster.normal(vertex));
    bool has_facets = false;
    for (std::size_t vertex = 0; vertex < header.vertex_count; ++vertex) has_facets |= cluster.is_faceted(vertex);
    for (std::size_t i = 0; (has_facets || stroke_ == Stroke::line) && i < header.triangle_count; ++i) {
        const Triangle triangle{corners[i], corners[layout.triangles + i], corners[(2 * layout.triangles) + i]};
        if (std::ranges::max(triangle) >= header.vertex_count) continue;
        (has_facets ? set_facet_normal : set_line_normals)(cluster, triangle, vertices);
    }

    posed.extent = store_planes(to, header, vertices);
    return posed;
}

}  // namespace multum
