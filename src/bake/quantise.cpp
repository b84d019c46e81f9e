#include "bake/quantise.hpp"

#include <algorithm>
#include <cmath>

#include "bake/bindings.hpp"
#include "bake/topology.hpp"
#include "bake/transform.hpp"
#include "mesh/cluster.hpp"

namespace multum {
namespace {

constexpr int finest_shift = mesh_coordinate_bits + 1 - 24;
constexpr int coarsest_shift = finest_shift + 3;
constexpr int lowest_exponent = -90;
/// How many triangles across a cluster is, with some room for long ones.
constexpr double cluster_span = 10;

/// Centres the grid on the box, and tells whether every point then rounds to a coordinate below 2^29.
bool centre_on(Grid& grid, const Survey& box) {
    const double step = std::ldexp(1, grid.exponent + coarsest_shift);
    const double centre_step = std::max(step, 0x1p-32);
    const double reach = std::ldexp(1, grid.exponent + mesh_coordinate_bits) - step;
    bool fits = true;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        grid.centre[axis] = std::round((box.low[axis] + box.high[axis]) / 2 / centre_step) * centre_step;
        fits = fits && box.high[axis] - grid.centre[axis] <= reach && grid.centre[axis] - box.low[axis] <= reach;
    }
    return fits;
}

/// Halves go up, so that the result does not depend on which grid line is 0.
std::int32_t nearest(double value) { return static_cast<std::int32_t>(std::floor(value + 0.5)); }

std::array<std::int8_t, 4> quantise_normal(const source::Float3& normal) {
    const source::Double3 wide{normal[0], normal[1], normal[2]};
    const double length = std::sqrt((wide[0] * wide[0]) + (wide[1] * wide[1]) + (wide[2] * wide[2]));
    if (length == 0) return {};
    const auto part = [&](std::size_t axis) { return static_cast<std::int8_t>(nearest(127 * wide[axis] / length)); };
    return {part(0), part(1), part(2), 0};
}

std::array<std::uint8_t, 4> quantise_colour(source::Float4 colour) {
    for (float& channel : colour) channel = std::clamp(channel, 0.0F, 1.0F);
    const auto byte = [](float value) { return static_cast<std::uint8_t>(nearest(255 * value)); };
    return {byte(std::sqrt(colour[0])), byte(std::sqrt(colour[1])), byte(std::sqrt(colour[2])), byte(colour[3])};
}

int uv_coarseness(std::span<const source::Float2> uvs) {
    float largest = 1;
    for (const auto [u, v] : uvs) largest = std::max({largest, std::abs(u), std::abs(v)});
    return std::max(std::ilogb(largest) + 1 + Cluster::max_uv_bits - 30, 0);
}

}  // namespace

void Survey::include(const Survey& part) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        low[axis] = std::min(low[axis], part.low[axis]);
        high[axis] = std::max(high[axis], part.high[axis]);
    }
    triangles += part.triangles;
}

double Survey::longest_side() const { return std::max({high[0] - low[0], high[1] - low[1], high[2] - low[2]}); }

Survey survey(const source::Geometry& geometry) {
    Survey all;
    std::vector<float> sizes;
    sizes.reserve(geometry.indices.size() / 3);
    for (std::size_t first = 0; first < geometry.indices.size(); first += 3) {
        Survey triangle;
        for (const std::uint32_t index : std::span(geometry.indices).subspan(first, 3)) {
            const auto [x, y, z] = geometry.positions[index];
            triangle.include({{x, y, z}, {x, y, z}});
        }
        all.include(triangle);
        sizes.push_back(static_cast<float>(triangle.longest_side()));
    }
    for (const source::MorphTarget& target : geometry.targets) {
        for (std::size_t index = 0; index < target.positions.size(); ++index) {
            const source::Double3 place =
                source::plus(source::widened(geometry.positions[index]), source::widened(target.positions[index]));
            all.include({place, place});
        }
    }
    all.triangles = sizes.size();
    const auto middle = sizes.begin() + (std::ssize(sizes) / 2);
    std::ranges::nth_element(sizes, middle);
    if (!sizes.empty()) all.triangle_size = *middle;
    return all;
}

Grid choose_grid(std::span<const Survey> parts) {
    Survey all;
    for (const Survey& part : parts) all.include(part);
    Grid grid{.shift = finest_shift};
    if (all.triangles == 0) return grid;
    grid.exponent = std::max(std::ilogb(all.longest_side() + 0x1p-126) - mesh_coordinate_bits - 1, lowest_exponent);
    while (!centre_on(grid, all)) ++grid.exponent;

    for (int shift = finest_shift; shift <= coarsest_shift; ++shift) {
        std::size_t narrow = 0;
        for (const Survey& part : parts) {
            if (part.triangle_size * cluster_span < std::ldexp(1, grid.exponent + shift + 16)) narrow += part.triangles;
        }
        if (narrow > all.triangles / 2) return {grid.centre, grid.exponent, shift};
    }
    return grid;
}

Surface quantise(const source::Geometry& geometry, const Grid& grid, bool with_uvs, const Motion* motion) {
    Surface surface{.indices = geometry.indices, .has_uvs = with_uvs, .motion = motion};
    const std::span uvs = with_uvs ? geometry.uvs : std::span<const source::Float2>();
    surface.uv_coarseness = uv_coarseness(uvs);
    const double uv_scale = std::ldexp(1, Cluster::max_uv_bits - surface.uv_coarseness);
    const double steps_per_unit = std::ldexp(1, -grid.exponent - grid.shift);
    const double most_steps = std::ldexp(1, mesh_coordinate_bits - grid.shift) - 1;

    surface.vertices.resize(geometry.positions.size());
    for (std::size_t index = 0; index < surface.vertices.size(); ++index) {
        Vertex& vertex = surface.vertices[index];
        for (std::size_t axis = 0; axis < 3; ++axis) {
            // Only a vertex that no triangle uses can lie off the grid.
            const double steps = (geometry.positions[index][axis] - grid.centre[axis]) * steps_per_unit;
            vertex.position[axis] = nearest(std::clamp(steps, -most_steps, most_steps)) << grid.shift;
        }
        vertex.normal = quantise_normal(geometry.normals.empty() ? source::Float3{} : geometry.normals[index]);
        if (!uvs.empty()) vertex.uv = {nearest(uvs[index][0] * uv_scale), nearest(uvs[index][1] * uv_scale)};
        if (!geometry.colours.empty()) vertex.colour = quantise_colour(geometry.colours[index]);
        if (motion != nullptr) vertex.binding = motion->binding(index);
    }
    weld(surface);
    surface.has_colours =
        std::ranges::any_of(surface.vertices, [](const Vertex& vertex) { return vertex.colour != Vertex{}.colour; });
    return surface;
}

}  // namespace multum
