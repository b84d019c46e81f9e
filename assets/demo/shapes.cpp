#include "demo/shapes.hpp"

namespace multum::demo {
namespace {

enum class Closure : std::uint8_t { open, ball };

void add_triangle(source::Geometry& geometry, const std::array<std::uint32_t, 3>& corners) {
    const auto position = [&](std::size_t corner) { return to_vec(geometry.positions[corners[corner]]); };
    const Vec area = cross(position(1) - position(0), position(2) - position(0));
    if (dot(area, area) == 0) {
        return;
    }
    for (const std::uint32_t corner : corners) {
        geometry.indices.push_back(corner);
        geometry.normals[corner] = to_floats(to_vec(geometry.normals[corner]) + area);
    }
}

void add_grid(source::Geometry& geometry, Size cells, Closure closure, const Surface& surface) {
    const std::size_t first = geometry.positions.size();
    const int pitch = cells.width + 1;
    std::vector<std::uint32_t> indices;
    for (int row = 0; row <= cells.height; ++row) {
        const bool is_pole = row == 0 || row == cells.height;
        for (int column = 0; column < pitch; ++column) {
            if (closure == Closure::ball && column > 0 && (is_pole || column == cells.width)) {
                indices.push_back(indices[indices.size() - column]);
                continue;
            }
            const Vertex vertex = surface(ratio(column, cells.width), ratio(row, cells.height));
            indices.push_back(static_cast<std::uint32_t>(geometry.positions.size()));
            geometry.positions.push_back(to_floats(vertex.position));
            geometry.uvs.push_back(vertex.uv);
            geometry.colours.push_back(to_linear(vertex.colour));
        }
    }
    geometry.normals.resize(geometry.positions.size());
    for (int row = 0; row < cells.height; ++row) {
        for (int column = 0; column < cells.width; ++column) {
            const auto at = [&](int right, int above) { return indices[((row + above) * pitch) + column + right]; };
            add_triangle(geometry, {at(0, 0), at(1, 0), at(1, 1)});
            add_triangle(geometry, {at(0, 0), at(1, 1), at(0, 1)});
        }
    }
    for (std::size_t index = first; index < geometry.normals.size(); ++index) {
        geometry.normals[index] = to_floats(unit(to_vec(geometry.normals[index])));
    }
}

}  // namespace

source::Float4 to_linear(Colour colour) {
    const auto channel = [](float value) { return std::pow(saturate(value), 2.2F); };
    return {channel(colour.x), channel(colour.y), channel(colour.z), 1};
}

void add_sheet(source::Geometry& geometry, Size cells, const Surface& surface) {
    add_grid(geometry, cells, Closure::open, surface);
}

void add_ball(source::Geometry& geometry, int rings, Vec pole,
              const std::function<Vertex(Vec, source::Float2)>& vertex) {
    const std::array<Vec, 2> axes = tangents(pole);
    add_grid(geometry, {2 * rings, rings}, Closure::ball, [&](float u, float v) {
        const float angle = pi * (1 - v);
        const Vec around = compass(u);
        const Vec direction =
            (((axes[0] * around.z) + (axes[1] * around.x)) * std::sin(angle)) + (pole * std::cos(angle));
        return vertex(direction, {around.x * angle, around.z * angle});
    });
}

void add_walls(source::Geometry& geometry, Vec foot, Vec size, float tile_width, float bottom_v) {
    for (const Vec normal : {Vec{0, 0, 1}, Vec{1, 0, 0}, Vec{0, 0, -1}, Vec{-1, 0, 0}}) {
        const float repeats = std::max(1.0F, std::round(2 * length(cross(up, normal) * size) / tile_width)) / 2;
        const Colour tint = mix(Colour{0.86F, 0.9F, 1}, white, ramp(0, 0.3F, dot(normal, toward_sun())));
        add_sheet(geometry, {1, 1}, [&](float u, float v) {
            return Vertex{foot + (turned({u - 0.5F, v, 0.5F}, normal) * size), {u * repeats, (1 - v) * bottom_v}, tint};
        });
    }
}

void add_box(source::Geometry& geometry, Vec foot, Vec size, float tile) {
    add_walls(geometry, foot, size, tile, size.y / tile);
    for (const float side : {-1.0F, 1.0F}) {
        add_sheet(geometry, {1, 1}, [&](float u, float v) {
            const Vec offset = Vec{u - 0.5F, (side + 1) / 2, (0.5F - v) * side} * size;
            return Vertex{foot + offset, {offset.x / tile, offset.z / tile}};
        });
    }
}

std::array<Vec, 2> tangents(Vec axis) {
    const Vec first = unit(cross(std::abs(axis.y) < 0.9F ? up : Vec{1, 0, 0}, axis));
    return {first, cross(axis, first)};
}

}  // namespace multum::demo
