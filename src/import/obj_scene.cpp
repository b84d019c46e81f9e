#include "import/obj_scene.hpp"

#include <cmath>
#include <numeric>

#include "import/gltf_strokes.hpp"
#include "import/obj_materials.hpp"
#include "import/obj_parser.hpp"
#include "import/obj_text.hpp"
#include "import/polygons.hpp"
#include "import/scene_choice.hpp"

namespace multum::obj {
namespace {

using source::Double3;
using source::Float3;

constexpr std::uint64_t free_clipping_steps = std::uint64_t{1} << 28;
constexpr std::uint64_t clipping_steps_per_byte = 64;

std::span<Corner> corners_of(Tables& tables, const Face& face) {
    return std::span(tables.corners).subspan(face.first_corner, face.corner_count);
}

void gather_polygon(std::vector<Float3>& polygon, Tables& tables, const Face& face) {
    polygon.clear();
    for (const Corner& corner : corners_of(tables, face)) polygon.push_back(tables.positions[corner.position]);
}

/// Corners without a normal share one, weighted by area, with those at the same vertex in their smoothing group.
void add_smooth_normals(Tables& tables) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> numbers;  // by position and group
    std::vector<Double3> sums;
    std::vector<Float3> polygon;
    const auto add = [&](const Face& face) {
        if (face.smoothing_group == 0 || corners_of(tables, face).front().normal != none) return;
        gather_polygon(polygon, tables, face);
        const Double3 normal = area_normal(polygon);
        for (Corner& corner : corners_of(tables, face)) {
            const auto [known, is_new] =
                numbers.try_emplace({corner.position, face.smoothing_group}, static_cast<std::uint32_t>(sums.size()));
            if (is_new) sums.emplace_back();
            for (std::size_t axis = 0; axis < 3; ++axis) sums[known->second][axis] += normal[axis];
            corner.normal = static_cast<std::uint32_t>(tables.normals.size()) + known->second;
        }
    };
    for (const Object& object : tables.objects) {
        for (const auto& [material, faces] : object.faces) std::ranges::for_each(faces, add);
    }
    for (const auto& [x, y, z] : sums) {
        const double length = std::max(std::hypot(x, y, z), 0x1p-1000);
        tables.normals.push_back(
            {static_cast<float>(x / length), static_cast<float>(y / length), static_cast<float>(z / length)});
    }
}

class GeometryBuilder {
public:
    GeometryBuilder(Tables& tables, std::size_t file_bytes)
        : tables_(tables),
          triangulator_(free_clipping_steps + (clipping_steps_per_byte * file_bytes)),
          first_vertices_(tables.positions.size(), none) {}

    source::Geometry build(std::span<const Face> faces, const UsedMaterial& material) {
        source::Geometry geometry;
        for (const Face& face : faces) {
            gather_polygon(polygon_, tables_, face);
            for (const std::uint32_t index : triangulator_.split(polygon_)) {
                Corner corner = corners_of(tables_, face)[index];
                if (!material.textured) corner.uv = none;
                geometry.indices.push_back(vertex_of(corner));
            }
        }
        const bool has_normals = std::ranges::any_of(vertices_, [](const Corner& at) { return at.normal != none; });
        for (const Corner& corner : vertices_) {
            first_vertices_[corner.position] = none;
            add_vertex(geometry, corner, material);
            if (has_normals)
                geometry.normals.push_back(corner.normal == none ? Float3{} : tables_.normals[corner.normal]);
        }
        vertices_.clear();
        other_vertices_.clear();
        return geometry;
    }

    source::Geometry build_strokes(std::span<const Face> faces, const UsedMaterial& material, Stroke stroke) {
        source::Geometry geometry;
        const int mode = stroke == Stroke::point ? gltf::primitive_mode::points : gltf::primitive_mode::line_strip;
        for (const Face& face : faces) {
            std::vector<std::uint32_t> order(face.corner_count);
            std::ranges::iota(order, face.first_corner);
            for (const std::uint32_t index : gltf::quad_corners(order, mode))
                add_vertex(geometry, tables_.corners[index], material);
        }
        gltf::join_quads(geometry, stroke);
        return geometry;
    }

private:
    void add_vertex(source::Geometry& geometry, const Corner& corner, const UsedMaterial& material) const {
        geometry.positions.push_back(tables_.positions[corner.position]);
        if (!tables_.colours.empty()) geometry.colours.push_back(tables_.colours[corner.position]);
        if (!material.textured) return;
        const auto [u, v] = corner.uv == none ? source::Float2{} : tables_.uvs[corner.uv];
        geometry.uvs.push_back(
            {(u * material.scale[0]) + material.offset[0], 1 - ((v * material.scale[1]) + material.offset[1])});
    }

    std::uint32_t vertex_of(const Corner& corner) {
        const auto next = static_cast<std::uint32_t>(vertices_.size());
        std::uint32_t& first = first_vertices_[corner.position];
        if (first == none) first = next;
        std::uint32_t vertex = first;
        if (first != next && vertices_[first] != corner)
            vertex = other_vertices_.try_emplace({corner.position, corner.uv, corner.normal}, next).first->second;
        if (vertex == next) vertices_.push_back(corner);
        return vertex;
    }

    Tables& tables_;
    Triangulator triangulator_;
    std::vector<Float3> polygon_;
    std::vector<Corner> vertices_;
    std::vector<std::uint32_t> first_vertices_;                             // by position
    std::map<std::array<std::uint32_t, 3>, std::uint32_t> other_vertices_;  // on seams and hard edges
};

}  // namespace

bool is_obj(const std::filesystem::path& path) { return lower_case(path.extension().native()) == ".obj"; }

source::Scene read_scene(const std::filesystem::path& path, const ImportOptions& options) {
    choose_scene(std::array{std::string()}, options.scene);
    Warnings warnings(options);
    Bytes file = read_whole_file(path);
    const std::size_t file_bytes = file.size();
    Tables tables = parse(file, options, warnings);
    file = Bytes();
    add_smooth_normals(tables);

    source::Scene scene;
    FileFinder files(path, options);
    Allowance allowance(file_bytes);
    MaterialReader materials(files, allowance, warnings, scene);
    for (const std::string& names : tables.libraries) materials.add_libraries(names);
    GeometryBuilder builder(tables, file_bytes);
    for (const Object& object : tables.objects) {
        scene.nodes.push_back({.name = object.name, .mesh = static_cast<std::uint32_t>(scene.meshes.size())});
        source::Mesh& mesh = scene.meshes.emplace_back();
        mesh.name = object.name;
        for (const auto& [kind, faces] : object.faces) {
            const auto& [name, stroke] = kind;
            const UsedMaterial& material = materials.use(name, stroke, !tables.colours.empty());
            mesh.primitives.push_back({static_cast<std::uint32_t>(scene.geometries.size()), material.index});
            scene.geometries.push_back(stroke == Stroke::filled ? builder.build(faces, material)
                                                                : builder.build_strokes(faces, material, stroke));
        }
    }
    return scene;
}

}  // namespace multum::obj
