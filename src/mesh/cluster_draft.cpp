#include "mesh/cluster_draft.hpp"

#include <cstring>

#include "fixed/scalar.hpp"

namespace multum {
namespace {

constexpr int narrow_bits = 16;
constexpr int wide_bits = 24;
constexpr int max_shift = 15;

/// Turns positions into offsets, and describes them in the header. False if they do not fit.
bool offset_positions(Cluster& header, std::span<Vertex> vertices) {
    Extent extent;
    for (const Vertex& vertex : vertices) extent.include(vertex.position);
    std::uint32_t bits = 0;
    for (Vertex& vertex : vertices) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            vertex.position[axis] -= extent.low[axis];
            bits |= static_cast<std::uint32_t>(vertex.position[axis]);
        }
    }
    const int shift = std::min(std::countr_zero(bits), max_shift);
    const int width = magnitude_bits(bits >> shift);
    if (width > wide_bits) return false;
    for (Vertex& vertex : vertices) {
        for (std::int32_t& offset : vertex.position) offset >>= shift;
    }
    header.origin = extent.low;
    header.position_shift = shift & max_shift;
    if (width > narrow_bits) header.flags |= Cluster::wide_positions;
    return true;
}

bool offset_uvs(Cluster& header, std::span<Vertex> vertices, int coarseness) {
    std::array<std::int64_t, 2> low{Extent::most, Extent::most};
    std::array<std::int64_t, 2> high{-Extent::most, -Extent::most};
    for (const Vertex& vertex : vertices) {
        for (std::size_t axis = 0; axis < 2; ++axis) {
            low[axis] = std::min<std::int64_t>(low[axis], vertex.uv[axis]);
            high[axis] = std::max<std::int64_t>(high[axis], vertex.uv[axis]);
        }
    }
    int shift = 0;
    const auto round = [&shift](std::int64_t value) { return (value + ((1 << shift) / 2)) >> shift; };
    const auto width = [&] { return magnitude_bits(round(high[0]) - round(low[0]), round(high[1]) - round(low[1])); };
    while (width() > wide_bits) ++shift;
    if (coarseness + shift > max_shift) return false;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        header.uv_origin[axis] = static_cast<std::int32_t>(round(low[axis]));
        for (Vertex& vertex : vertices) {
            vertex.uv[axis] = static_cast<std::int32_t>(round(vertex.uv[axis]) - header.uv_origin[axis]);
        }
    }
    header.uv_coarseness = (coarseness + shift) & max_shift;
    header.flags |= Cluster::has_uvs;
    if (width() > narrow_bits) header.flags |= Cluster::wide_uvs;
    return true;
}

/// Writes one vertex's entry of each plane.
void write_vertex(std::uint8_t* to, const Cluster& header, std::size_t entry, const Vertex& vertex) {
    const ClusterLayout layout(header);
    const auto at = [&](std::size_t plane) { return (plane * layout.vertices) + entry; };
    const auto write_offset = [&](std::int32_t offset, std::size_t plane, std::size_t low, std::size_t high,
                                  bool wide) {
        const auto low_bits = static_cast<std::uint16_t>(offset);
        std::memcpy(to + low + (2 * at(plane)), &low_bits, sizeof low_bits);
        if (wide) to[high + at(plane)] = static_cast<std::uint8_t>(offset >> narrow_bits);
    };
    for (std::size_t i = 0; i < 3; ++i) {
        write_offset(vertex.position[i], i, layout.positions, layout.positions_high,
                     header.has(Cluster::wide_positions));
        to[layout.normals + at(i)] = static_cast<std::uint8_t>(vertex.normal[i]);
    }
    for (std::size_t i = 0; header.has(Cluster::has_uvs) && i < 2; ++i)
        write_offset(vertex.uv[i], i, layout.uvs, layout.uvs_high, header.has(Cluster::wide_uvs));
    for (std::size_t i = 0; header.has(Cluster::has_colours) && i < 4; ++i)
        to[layout.colours + at(i)] = vertex.colour[i];
}

}  // namespace

bool ClusterDraft::number(const std::array<std::uint64_t, 3>& keys) {
    if (triangle_count_ == max_cluster_triangles) return false;
    std::size_t count = vertex_count_;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        keys_[count] = keys[corner];
        std::size_t vertex = 0;
        while (keys_[vertex] != keys[corner]) ++vertex;
        if (vertex == count) ++count;
        corners_[triangle_count_][corner] = static_cast<std::uint8_t>(vertex);
    }
    if (count > max_cluster_vertices) return false;
    vertex_count_ = count;
    ++triangle_count_;
    return true;
}

TreeChild ClusterDraft::as_child(TreeLink link) const {
    Extent extent;
    for (const Vertex& vertex : vertices()) extent.include(vertex.position);
    std::array<Cone, max_cluster_triangles> normals;
    std::size_t count = 0;
    for (const auto& corners : std::span(corners_).first(triangle_count_)) {
        const Point normal =
            face_normal(vertices_[corners[0]].position, vertices_[corners[1]].position, vertices_[corners[2]].position);
        if (normal != Point{}) normals[count++] = {normal, Cone::one};
    }
    return {link, extent, enclose(std::span(normals).first(count))};
}

std::uint64_t ClusterDraft::square_radius() const {
    std::int64_t farthest = 0;
    for (const Vertex& vertex : vertices()) {
        const auto [x, y, z] = vertex.position;
        farthest = std::max(farthest, (std::int64_t{x} * x) + (std::int64_t{y} * y) + (std::int64_t{z} * z));
    }
    return static_cast<std::uint64_t>(farthest);
}

const char* ClusterDraft::finish(const Contents& contents) {
    header_ = {};
    header_.vertex_count = static_cast<std::uint8_t>(vertex_count_);
    header_.triangle_count = static_cast<std::uint8_t>(triangle_count_);
    if (contents.has_colours) header_.flags |= Cluster::has_colours;
    const std::span used = std::span(vertices_).first(vertex_count_);
    if (!offset_positions(header_, used)) return "a cluster's positions need more than 24 bits";
    if (contents.has_uvs && !offset_uvs(header_, used, contents.uv_coarseness))
        return "a texture repeats more than 2 million times across neighbouring triangles";
    return nullptr;
}

// An entry past the last one in use repeats it.
void ClusterDraft::write(std::span<std::uint32_t> words) const {
    const ClusterLayout layout(header_);
    words[layout.words - 1] = 0;
    auto* const to = reinterpret_cast<std::uint8_t*>(words.data());
    std::memcpy(to, &header_, sizeof header_);
    for (std::size_t entry = 0; entry < layout.vertices; ++entry)
        write_vertex(to, header_, entry, vertices_[std::min(entry, vertex_count_ - 1)]);
    for (std::size_t entry = 0; entry < layout.triangles; ++entry) {
        for (std::size_t corner = 0; corner < 3; ++corner)
            to[layout.corners + (corner * layout.triangles) + entry] =
                corners_[std::min(entry, triangle_count_ - 1)][corner];
    }
}

}  // namespace multum
