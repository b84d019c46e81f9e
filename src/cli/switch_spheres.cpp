#include "cli/switch_spheres.hpp"

#include <map>

#include <multum/convert.hpp>

#include "bake/transform.hpp"
#include "lod/gauge.hpp"

namespace multum::cli {
namespace {

using source::Double3;
using source::plus;

constexpr int segments = 192;  // of a circle
constexpr int cell = 8;        // pixels across a mark

/// Draws lines given in the world, and gathers their pixels into marks.
class Pen {
public:
    Pen(const Camera& camera, Size size)
        : camera_(camera),
          half_{size.width / 2.0, size.height / 2.0},
          focal_(half_[1] / from_q32(camera.lens.half_height)) {}

    /// Pixels right and down from the centre, both times the depth, then the depth.
    [[nodiscard]] Double3 seen(const Double3& point) const {
        const Double3 offset = source::minus(point, from_vec3(camera_.eye));
        const auto along = [&](const Direction& axis) {
            return source::dot(offset, {from_q30(axis[0]), from_q30(axis[1]), from_q30(axis[2])});
        };
        return {focal_ * along(camera_.right), -focal_ * along(camera_.up), -along(camera_.back)};
    }

    void line(const Double3& from, const Double3& to, Argb colour) {
        Double3 a = seen(from);
        Double3 b = seen(to);
        for (const Double3& side : {Double3{1, 0, half_[0]}, {-1, 0, half_[0]}, {0, 1, half_[1]}, {0, -1, half_[1]}}) {
            const double at_a = source::dot(a, side);
            const double at_b = source::dot(b, side);
            if (at_a <= 0 && at_b <= 0) return;
            if (at_a < 0 || at_b < 0) (at_a < 0 ? a : b) = plus(a, source::minus(b, a), at_a / (at_a - at_b));
        }
        if (a[2] <= 0 || b[2] <= 0) return;
        const Double3 start = plus({half_[0], half_[1], 0}, a, 1 / a[2]);
        const Double3 way = plus(plus({}, b, 1 / b[2]), a, -1 / a[2]);
        const int steps =
            1 + static_cast<int>(std::min<double>(std::max(std::abs(way[0]), std::abs(way[1])), max_target_size));
        for (int step = 0; step < steps; ++step) plot(plus(start, way, 1.0 * step / steps), colour);
    }

    [[nodiscard]] std::vector<Mark> marks() const {
        std::vector<Mark> all;
        all.reserve(patterns_.size());
        for (const auto& [place, pattern] : patterns_) {
            const auto [colour, x, y] = place;
            all.push_back({pattern, x, y, cell, cell, colour});
        }
        return all;
    }

private:
    void plot(const Double3& point, Argb colour) {
        const auto x = static_cast<int>(std::clamp(point[0], 0.0, 2 * half_[0]));
        const auto y = static_cast<int>(std::clamp(point[1], 0.0, 2 * half_[1]));
        patterns_[{colour, x - (x % cell), y - (y % cell)}] |= std::uint64_t{1} << ((cell * (y % cell)) + (x % cell));
    }

    Camera camera_;
    std::array<double, 2> half_;
    double focal_;
    std::map<std::tuple<Argb, std::int16_t, std::int16_t>, std::uint64_t> patterns_;
};

/// Three great circles.
void draw_sphere(Pen& pen, const Double3& centre, double radius, Argb colour, bool dashed) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto point = [&](int index) {
            const double angle = 2 * std::numbers::pi * index / segments;
            Double3 offset{};
            offset[axis] = std::cos(angle);
            offset[(axis + 1) % 3] = std::sin(angle);
            return plus(centre, offset, radius);
        };
        for (int index = 0; index < segments; index += dashed ? 2 : 1) pen.line(point(index), point(index + 1), colour);
    }
}

}  // namespace

std::vector<Mark> switch_spheres(const Scene& scene, const Frame& frame, Size size, std::uint32_t count) {
    if (count == 0 || frame.camera.lens.projection != Projection::perspective) return {};
    const Assets& assets = scene.assets();
    Pen pen(frame.camera, size);
    std::multimap<double, Gauge::Subject> by_offset;
    for (const Object& object : assets.objects) {
        const Mesh& mesh = assets.meshes[object.mesh];
        const PlacedBounds bounds(scene, object);
        const auto [x, y, depth] = pen.seen(from_vec3(bounds.centre));
        if (mesh.level_count == 1 || depth <= 0) continue;
        const auto levels = assets.levels.subspan(mesh.first_level, mesh.level_count);
        by_offset.emplace(std::hypot(x, y) / depth, Gauge::Subject{levels, rule_of(frame.lod, object.mesh), bounds});
        if (by_offset.size() > count) by_offset.erase(std::prev(by_offset.end()));
    }
    const Gauge gauge(frame.camera, size.width, size.height, frame.lod);
    for (const auto& [offset, subject] : by_offset) {
        Gauge::Room room;
        const std::span pairs = gauge.switch_distances(subject, room);
        const Double3 centre = from_vec3(subject.bounds.centre);
        for (std::size_t level = 0; level < pairs.size(); ++level) {
            draw_sphere(pen, centre, from_q32(pairs[level].refine), level_colours[level], false);
            draw_sphere(pen, centre, from_q32(pairs[level].coarsen), level_colours[level], true);
        }
    }
    return pen.marks();
}

}  // namespace multum::cli
