#include "raster/clip.hpp"

#include <algorithm>

namespace multum {
namespace {

/// The side of a plane where `sign * p[axis] + slope * w + offset` is not negative.
struct HalfSpace {
    std::size_t axis;
    std::int64_t sign;
    std::int64_t slope;
    std::int64_t offset;

    [[nodiscard]] std::int64_t distance(const Narrow3& p) const { return (sign * p[axis]) + (slope * p[2]) + offset; }

    /// Always measured from the inner end, so that the direction of the edge does not matter.
    [[nodiscard]] Narrow3 cut(const Narrow3& inner, const Narrow3& outer) const {
        const std::int64_t part = distance(inner);
        const std::int64_t whole = part - distance(outer);
        Narrow3 point;
        for (std::size_t j = 0; j < 3; ++j) {
            point[j] = static_cast<std::int32_t>(inner[j] + ((std::int64_t{outer[j]} - inner[j]) * part / whole));
        }
        point[axis] = static_cast<std::int32_t>(-sign * ((slope * point[2]) + offset));
        return point;
    }
};

void cut_off(Polygon& polygon, const HalfSpace& side) {
    const auto inside = [&](const Narrow3& point) { return side.distance(point) >= 0; };
    if (std::all_of(polygon.corners.begin(), polygon.corners.begin() + polygon.count, inside)) return;
    const Polygon before = polygon;
    polygon.count = 0;
    for (std::size_t i = 0; i < before.count && polygon.count + 2 <= Polygon::capacity; ++i) {
        const Narrow3& from = before.corners[i];
        const Narrow3& to = before.corners[i + 1 == before.count ? 0 : i + 1];
        if (inside(from)) polygon.corners[polygon.count++] = from;
        if (inside(from) != inside(to)) {
            polygon.corners[polygon.count++] = inside(from) ? side.cut(from, to) : side.cut(to, from);
        }
    }
}

HalfSpace near_side(const MeshView& view) { return {2, 1, 0, -std::int64_t{view.near}}; }

}  // namespace

Narrow3 cut_at_near(const Narrow3& inner, const Narrow3& outer, const MeshView& view) {
    return near_side(view).cut(inner, outer);
}

Polygon clip(const std::array<Narrow3, 3>& triangle, const MeshView& view) {
    Polygon polygon{{triangle[0], triangle[1], triangle[2]}, 3};
    cut_off(polygon, near_side(view));
    cut_off(polygon, {2, -1, 0, view.far});
    const std::int64_t slope = view.fixed_divisor == 0 ? 1 : 0;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        for (const std::int64_t sign : {1, -1}) cut_off(polygon, {axis, sign, slope, view.fixed_divisor});
    }
    return polygon;
}

}  // namespace multum
