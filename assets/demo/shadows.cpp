#include "demo/shadows.hpp"

namespace multum::demo {
namespace {

using Map = GroundMap<float>;

/// Marks the points inside a triangle that faces up. Corners are in columns (x) and rows (z).
void fill(Map& map, Vec a, Vec b, Vec c) {
    if (cross(b - a, c - a).y <= 0) {
        return;
    }
    const auto [left, right] = std::minmax({a.x, b.x, c.x});
    const auto [top, bottom] = std::minmax({a.z, b.z, c.z});
    for (int row = whole(top) + 1; row <= whole(bottom); ++row) {
        for (int column = whole(left) + 1; column <= whole(right); ++column) {
            const Vec point{static_cast<float>(column), 0, static_cast<float>(row)};
            const auto inside = [&](Vec from, Vec to) { return cross(to - from, point - from).y >= 0; };
            if (inside(a, b) && inside(b, c) && inside(c, a)) {
                map.cell(column, row) = 1;
            }
        }
    }
}

/// Where a point's shadow lands. Points under the ground stay where they are.
Vec landing(Vec point, Vec toward_light, const Map& heights) {
    Vec result = point;
    for (int refinement = 0; refinement < 3; ++refinement) {
        result = point - (toward_light * (std::max(point.y - heights.at(result), 0.0F) / toward_light.y));
    }
    return result;
}

void cast(Map& map, const source::Node& node, const source::Geometry& shape, Vec toward_light, const Map& heights) {
    const auto narrow = [](double value) { return static_cast<float>(value); };
    const Vec origin{narrow(node.translation[0]), narrow(node.translation[1]), narrow(node.translation[2])};
    const Vec half_turn{narrow(node.rotation[1]), 0, narrow(node.rotation[3])};
    const Vec heading = turned(half_turn, half_turn);
    std::vector<Vec> points;
    points.reserve(shape.positions.size());
    for (const source::Float3& position : shape.positions) {
        const Vec world = origin + (turned(to_vec(position), heading) * narrow(node.scale[0]));
        const Vec ground = landing(world, toward_light, heights);
        points.push_back({map.line_of(ground.x), 0, map.line_of(ground.z)});
    }
    for (std::size_t index = 0; index < shape.indices.size(); index += 3) {
        fill(map, points[shape.indices[index]], points[shape.indices[index + 1]], points[shape.indices[index + 2]]);
    }
}

/// Each pass averages every point with its next neighbours, alternating sides so that nothing drifts.
void soften(Map& map, int passes) {
    const int last = map.side() - 1;
    for (int pass = 0; pass < passes; ++pass) {
        const int step = pass % 2 == 0 ? 1 : -1;
        const int first = step > 0 ? 0 : last;
        for (int row = first; row != last - first; row += step) {
            for (int column = first; column != last - first; column += step) {
                float& value = map.cell(column, row);
                value +=
                    map.cell(column + step, row) + map.cell(column, row + step) + map.cell(column + step, row + step);
                value /= 4;
            }
        }
    }
}

}  // namespace

Shadows cast_shadows(const source::Scene& casters, const Land& land, int side) {
    const Map heights(128, [&](Vec point) { return land.on_ground(point).y; });
    Shadows shadows{Map(side), Map(320)};
    for (const source::Node& node : casters.nodes) {
        if (node.mesh == none || node.parent != none) {
            continue;
        }
        for (const source::Primitive& primitive : casters.meshes[node.mesh].primitives) {
            if (casters.materials[primitive.material].alpha_mode == AlphaMode::opaque) {
                cast(shadows.sun, node, casters.geometries[primitive.geometry], toward_sun(), heights);
                cast(shadows.sky, node, casters.geometries[primitive.geometry], up, heights);
            }
        }
    }
    soften(shadows.sun, 2);
    soften(shadows.sky, 12);
    return shadows;
}

}  // namespace multum::demo
