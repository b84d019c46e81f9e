#include "cli/framing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <multum/convert.hpp>

#include "scene/framing.hpp"

namespace multum::cli {
namespace {

using source::Double3;

Axes view_axes() {
    Axes axes{};
    for (std::size_t i = 0; i < 3; ++i) std::ranges::transform(framing_axes[i], axes[i].begin(), from_q30);
    return axes;
}

}  // namespace

Axes level_axes(double turn, double rise) {
    return {{{std::cos(turn), 0, -std::sin(turn)},
             {-std::sin(turn) * std::sin(rise), std::cos(rise), -std::cos(turn) * std::sin(rise)},
             {std::sin(turn) * std::cos(rise), std::sin(rise), std::cos(turn) * std::cos(rise)}}};
}

Double3 moved(Double3 origin, const Axes& axes, const Double3& steps) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < 3; ++i) origin[i] += steps[axis] * axes[axis][i];
    }
    return origin;
}

Double3 centre_of(const Box& box) {
    Vec3 centre{};
    for (std::size_t i = 0; i < 3; ++i) centre[i] = std::midpoint(box.low[i], box.high[i]);
    return from_vec3(centre);
}

Sightline frame_box(const Box& box, double half_height, double aspect) {
    return frame_box_around(centre_of(box), box, half_height, aspect);
}

Sightline frame_box_around(const Double3& target, const Box& box, double half_height, double aspect) {
    const double distance = from_q32(framing_distance(to_vec3(target), box, to_q32(half_height), to_q32(aspect)));
    return {.eye = moved(target, view_axes(), {0, 0, distance}), .target = target};
}

Direction framing_sun() { return to_direction(moved({}, view_axes(), {-0.1, 0.62, 0.78})); }

}  // namespace multum::cli
