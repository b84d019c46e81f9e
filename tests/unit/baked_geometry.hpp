// Shapes to bake, and baked triangles read back in floating point.
#pragma once

#include <cmath>
#include <cstring>
#include <functional>

#include <multum/convert.hpp>

#include "bake/bake.hpp"
#include "bake/transform.hpp"
#include "mesh/cluster.hpp"

namespace multum::baked {

using source::cross;
using source::dot;
using source::Double3;
using source::length;
using source::minus;

struct Corner {
    Double3 position;  // mesh coordinates
    Double3 normal;
    std::array<double, 2> uv;
    std::array<int, 4> colour;
};
using Triangle = std::array<Corner, 3>;

/// As long as twice the area.
inline Double3 facing(const Triangle& t) {
    return cross(minus(t[1].position, t[0].position), minus(t[2].position, t[0].position));
}

inline Double3 in_node_space(const Mesh& mesh, Double3 point) {
    for (std::size_t axis = 0; axis < 3; ++axis)
        point[axis] = from_q32(mesh.centre[axis]) + std::ldexp(point[axis], mesh.exponent);
    return point;
}

inline Cluster header(const BakedAssets& assets, TreeLink link) {
    Cluster cluster{};
    std::memcpy(&cluster, &assets.cluster_words.at(link.index()), sizeof cluster);
    return cluster;
}

inline Corner read_corner(const Cluster& cluster, const std::uint8_t* bytes, std::size_t vertex) {
    const ClusterLayout layout(cluster);
    Corner corner{.colour = {255, 255, 255, 255}};
    for (std::size_t plane = 0, at = vertex; plane < 4; ++plane, at += layout.vertices) {
        const auto offset = [&](std::size_t low, std::size_t high, Cluster::Flag wide) {
            return bytes[low + (2 * at)] | (bytes[low + (2 * at) + 1] << 8) |
                   (cluster.has(wide) ? bytes[high + at] << 16 : 0);
        };
        if (cluster.has(Cluster::has_colours)) corner.colour[plane] = bytes[layout.colours + at];
        if (plane == 3) break;
        corner.position[plane] =
            cluster.origin[plane] +
            (offset(layout.positions, layout.positions_high, Cluster::wide_positions) << cluster.position_shift);
        corner.normal[plane] = static_cast<std::int8_t>(bytes[layout.normals + at]) / 127.0;
        if (plane == 2 || !cluster.has(Cluster::has_uvs)) continue;
        corner.uv[plane] = std::ldexp(cluster.uv_origin[plane] + offset(layout.uvs, layout.uvs_high, Cluster::wide_uvs),
                                      -cluster.uv_bits());
    }
    return corner;
}

inline void for_each_cluster(const BakedAssets& assets, TreeLink link, const std::function<void(TreeLink)>& visit) {
    if (!link.is_branch()) {
        visit(link);
        return;
    }
    const Branch& branch = assets.branches.at(link.index());
    for (std::size_t lane = 0; lane < branch.count; ++lane) for_each_cluster(assets, branch.children[lane], visit);
}

inline std::vector<Triangle> triangles(const BakedAssets& assets, TreeLink root) {
    std::vector<Triangle> all;
    for_each_cluster(assets, root, [&](TreeLink link) {
        const Cluster cluster = header(assets, link);
        const ClusterLayout layout(cluster);
        const auto* const bytes = reinterpret_cast<const std::uint8_t*>(&assets.cluster_words[link.index()]);
        for (std::size_t index = 0; index < cluster.triangle_count; ++index) {
            Triangle& triangle = all.emplace_back();
            for (std::size_t k = 0; k < 3; ++k)
                triangle[k] = read_corner(cluster, bytes, bytes[layout.corners + (k * layout.triangles) + index]);
        }
    });
    return all;
}

/// Of the first part of a level.
inline std::vector<Triangle> triangles(const BakedAssets& assets, const Level& level) {
    return triangles(assets, assets.parts.at(level.first_part).root);
}

/// Squares over `place(u, v)` for u and v from 0 to 1, which are also the texture coordinates.
inline source::Geometry sheet(std::uint32_t cells, const std::function<source::Float3(float, float)>& place) {
    source::Geometry geometry;
    for (std::uint32_t row = 0; row <= cells; ++row) {
        for (std::uint32_t column = 0; column <= cells; ++column) {
            const source::Float2 uv{static_cast<float>(column) / static_cast<float>(cells),
                                    static_cast<float>(row) / static_cast<float>(cells)};
            const std::uint32_t at = (row * (cells + 1)) + column;
            const std::uint32_t above = at + cells + 1;
            geometry.positions.push_back(place(uv[0], uv[1]));
            geometry.uvs.push_back(uv);
            if (row < cells && column < cells)
                geometry.indices.insert(geometry.indices.end(), {at, at + 1, above + 1, at, above + 1, above});
        }
    }
    return geometry;
}

inline source::Geometry square(std::uint32_t cells) {
    return sheet(cells, [](float u, float v) { return source::Float3{u, v, 0}; });
}

/// Closed, with radii 1 and 0.4 about the z axis, smooth normals and two texture seams.
inline source::Geometry torus(std::uint32_t cells) {
    const auto ring = [](float radius, float tube) {
        return [=](float u, float v) {
            const float around = std::fmod(u, 1.0F) * 6.2831853F;
            const float turn = std::fmod(v, 1.0F) * 6.2831853F;
            const float out = radius + (tube * std::cos(turn));
            return source::Float3{out * std::cos(around), out * std::sin(around), tube * std::sin(turn)};
        };
    };
    source::Geometry geometry = sheet(cells, ring(1, 0.4F));
    geometry.normals = sheet(cells, ring(0, 1)).positions;
    return geometry;
}

/// One mesh and one node for each geometry. Material 0 is textured and material 1 is plain.
inline source::Scene scene_of(std::vector<source::Geometry> geometries, std::uint32_t material = 0) {
    source::Scene scene{.images = {[] { return source::Image{1, 1, {0xffffffff}}; }},
                        .materials = {{.image = 0}, {}},
                        .geometries = std::move(geometries)};
    for (std::uint32_t index = 0; index < scene.geometries.size(); ++index) {
        scene.meshes.push_back({"", {{index, material}}});
        scene.nodes.push_back({.mesh = index});
    }
    return scene;
}

}  // namespace multum::baked
