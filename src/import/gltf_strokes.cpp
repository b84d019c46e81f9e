#include "import/gltf_strokes.hpp"

#include "import/refusal.hpp"

namespace multum::gltf {

Stroke get_primitive_type(int mode) {
    if (mode >= primitive_mode::triangles) return Stroke::filled;
    return mode == primitive_mode::points ? Stroke::point : Stroke::line;
}

std::vector<std::uint32_t> quad_corners(std::span<const std::uint32_t> indices, int mode) {
    if (mode == primitive_mode::lines && indices.size() % 2 != 0)
        refuse("a line list has ", indices.size(), " vertices; expected a multiple of 2");
    const std::size_t end_offset = mode == primitive_mode::points ? 0 : 1;
    std::vector<std::uint32_t> quad_vertices;
    for (std::size_t i = 0; i + end_offset < indices.size(); i += mode == primitive_mode::lines ? 2 : 1) {
        quad_vertices.insert(quad_vertices.end(),
                             {indices[i], indices[i], indices[i + end_offset], indices[i + end_offset]});
    }
    if (mode == primitive_mode::line_loop && indices.size() > 2) {
        quad_vertices.insert(quad_vertices.end(), {indices.back(), indices.back(), indices.front(), indices.front()});
    }
    return quad_vertices;
}

void join_quads(source::Geometry& geometry, Stroke stroke) {
    geometry.normals.clear();
    for (std::uint32_t first = 0; first < geometry.positions.size(); first += 4) {
        geometry.indices.insert(geometry.indices.end(), {first, first + 1, first + 2, first + 2, first + 1, first + 3});
        if (stroke == Stroke::point) {
            geometry.normals.insert(geometry.normals.end(), {{-1, -1, 0}, {1, -1, 0}, {-1, 1, 0}, {1, 1, 0}});
            continue;
        }
        const auto [x0, y0, z0] = geometry.positions[first];
        const auto [x1, y1, z1] = geometry.positions[first + 2];
        const source::Float3 forward{x1 - x0, y1 - y0, z1 - z0};
        const source::Float3 backward{x0 - x1, y0 - y1, z0 - z1};
        geometry.normals.insert(geometry.normals.end(), {forward, backward, forward, backward});
    }
}

}  // namespace multum::gltf
