#include "world/mesh_source.hpp"

#include "scene/placed_bounds.hpp"
#include "texture/srgb_curve.hpp"

namespace multum {
namespace {

/// Coordinates are multiples of 2 to this, so that any cluster's offsets fit 24 bits.
constexpr int grid_step_bits = mesh_coordinate_bits + 1 - 24;
constexpr int most_uv_bits = 32 + 19;

constexpr Error bad_mesh(const char* message) { return {Error::Code::bad_mesh, message}; }

/// As in `ClusterLayout::colours`.
std::array<std::uint8_t, 4> vertex_colour(Argb colour) {
    const auto root = [colour](int shift) {
        const std::uint64_t light = srgb_to_light(colour >> shift);
        return static_cast<std::uint8_t>((square_root(light * 510 * 510 / unorm16_one) + 1) / 2);
    };
    return {root(16), root(8), root(0), static_cast<std::uint8_t>(colour >> 24)};
}

std::array<std::int8_t, 4> vertex_normal(const Point& unit) {
    if (unit == Point{}) return Vertex{}.normal;
    const auto [x, y, z] = in_127ths(unit);
    return {x, y, z, 0};
}

Point unit_of(const Direction& normal) {
    Point unit = normalised({normal[0], normal[1], normal[2]}).value_or(Direction{});
    for (std::int32_t& component : unit) component >>= 30 - Cone::fraction_bits;
    return unit;
}

}  // namespace

Result<MeshSource> MeshSource::survey(std::span<const MeshVertex> vertices, Indices indices,
                                      std::uint32_t most_triangles, bool with_uvs) {
    const std::size_t corners = indices ? indices->size() : vertices.size();
    if (corners % 3 != 0) return bad_mesh("a mesh needs three corners for each triangle");
    if (corners / 3 > most_triangles) return bad_mesh("the mesh has more triangles than it was created for");
    MeshSource source;
    source.vertices_ = vertices;
    source.indices_ = indices;
    source.triangles_ = static_cast<std::uint32_t>(corners / 3);
    std::optional<Box> box;
    int uv_bits = 0;
    for (std::size_t corner = 0; corner < corners; ++corner) {
        const std::uint32_t number = source.index(0, corner);
        if (number >= vertices.size()) return bad_mesh("an index names no vertex");
        const MeshVertex& vertex = vertices[number];
        const auto [x, y, z] = vertex.position;
        if (magnitude_bits(x, y, z) > 60) return bad_mesh("a vertex lies 2^28 units or more from the origin");
        include(box, {vertex.position, vertex.position});
        if (with_uvs) uv_bits = std::max(uv_bits, magnitude_bits(vertex.uv[0], vertex.uv[1]));
        if (vertex.colour != MeshVertex{}.colour) source.contents_.has_colours = true;
    }
    if (uv_bits > most_uv_bits) return bad_mesh("a texture coordinate is beyond 2^19");
    source.contents_.has_uvs = with_uvs;
    source.contents_.uv_coarseness = std::max(uv_bits - 32 + Cluster::max_uv_bits - 30, 0);
    source.choose_grid(box.value_or(Box{}));
    return source;
}

/// The centre is a multiple of the step, so neighbouring meshes of one size round a shared point alike.
void MeshSource::choose_grid(const Box& box) {
    const Vec3 sides = difference(box.high, box.low);
    const Q32 half = std::ranges::max(sides) / 2;
    bits_ = magnitude_bits(half + (half >> 10) + 2);
    const int step_bits = std::max(bits_ - mesh_coordinate_bits + grid_step_bits, 0);
    for (std::size_t i = 0; i < 3; ++i) centre_[i] = (box.low[i] + (sides[i] / 2)) >> step_bits << step_bits;
}

Point MeshSource::position(std::uint32_t triangle, std::size_t corner) const {
    const Vec3& place = vertices_[index(triangle, corner)].position;
    Point point{};
    for (std::size_t i = 0; i < 3; ++i) {
        const Q32 steps = scaled_rounding(place[i] - centre_[i], mesh_coordinate_bits - grid_step_bits - bits_);
        point[i] = static_cast<std::int32_t>(steps) << grid_step_bits;
    }
    return point;
}

Point MeshSource::middle(std::uint32_t triangle) const {
    Extent extent;
    for (std::size_t corner = 0; corner < 3; ++corner) extent.include(position(triangle, corner));
    return extent.centre();
}

bool MeshSource::add_to(ClusterDraft& draft, std::uint32_t triangle) const {
    // Corners that take their triangle's normal share a vertex only where those are equal.
    std::optional<std::array<std::int8_t, 4>> face;
    std::array<std::uint64_t, 3> keys{};
    for (std::size_t corner = 0; corner < 3; ++corner) {
        keys[corner] = index(triangle, corner);
        if (vertices_[index(triangle, corner)].normal != Direction{}) continue;
        if (!face)
            face = vertex_normal(face_normal(position(triangle, 0), position(triangle, 1), position(triangle, 2)));
        keys[corner] |= std::uint64_t{std::bit_cast<std::uint32_t>(*face)} << 32;
    }
    return draft.add(keys, [&](std::size_t corner) {
        const MeshVertex& given = vertices_[index(triangle, corner)];
        Vertex vertex{.position = position(triangle, corner),
                      .normal = face && given.normal == Direction{} ? *face : vertex_normal(unit_of(given.normal))};
        for (std::size_t i = 0; contents_.has_uvs && i < 2; ++i) {
            vertex.uv[i] = static_cast<std::int32_t>(
                scaled_rounding(given.uv[i], Cluster::max_uv_bits - contents_.uv_coarseness - 32));
        }
        if (contents_.has_colours) vertex.colour = vertex_colour(given.colour);
        return vertex;
    });
}

}  // namespace multum
