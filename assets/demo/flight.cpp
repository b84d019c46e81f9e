#include "demo/flight.hpp"

namespace multum::demo {
namespace {

constexpr int waypoints = 12;
using Loop = std::array<Vec, waypoints>;

// Control points at equal steps of time.
constexpr Loop eyes{{{-6, 13, 97},
                     {-6, 7, 70},
                     {-4, 4.5F, 40},
                     {6, 8, 10},
                     {9, 21, -16},
                     {38, 36, -40},
                     {44, 46, -92},
                     {-22, 46, -106},
                     {-62, 38, -50},
                     {-58, 15, 14},
                     {-46, 12, 52},
                     {-22, 13, 86}}};
constexpr Loop targets{{{4, 10, 0},
                        {0, 0, 20},
                        {3, -3, 8},
                        {3, 4, -45},
                        {-5, 28, -60},
                        {-20, 35, -58},
                        {-10, 32, -16},
                        {2, 29, 0},
                        {-34, 4, 0},
                        {-38, -4, 28},
                        {-32, -3, 30},
                        {-16, 8, 45}}};

/// A closed cubic B-spline, whose acceleration never jumps.
Vec along(const Loop& loop, float share) {
    const int first = whole(share * waypoints) + waypoints - 1;
    const float t = fraction(share * waypoints);
    const auto outer = [](float s) { return s * s * s / 6; };
    const auto inner = [](float s) { return (2.0F / 3) - (s * s * (1 - (s / 2))); };
    const auto point = [&](int offset) { return loop[(first + offset) % waypoints]; };
    return (point(0) * outer(1 - t)) + (point(1) * inner(t)) + (point(2) * inner(1 - t)) + (point(3) * outer(t));
}

/// A quaternion that turns about +Y and then tilts, with no roll.
std::vector<float> looking(Vec direction) {
    const float half_yaw = std::atan2(-direction.x, -direction.z) / 2;
    const float half_pitch = std::asin(direction.y) / 2;
    return {std::cos(half_yaw) * std::sin(half_pitch), std::sin(half_yaw) * std::cos(half_pitch),
            -std::sin(half_yaw) * std::sin(half_pitch), std::cos(half_yaw) * std::cos(half_pitch)};
}

std::vector<float> flight_rotation(float share) { return looking(unit(along(targets, share) - flight_eye(share))); }

}  // namespace

Vec flight_eye(float share) { return along(eyes, share); }

void add_flight(Stage& stage) {
    const Vec start = flight_eye(0);
    const std::vector<float> rotation = flight_rotation(0);
    const std::uint32_t camera = stage.node({.name = "camera",
                                             .translation{start.x, start.y, start.z},
                                             .rotation{rotation[0], rotation[1], rotation[2], rotation[3]},
                                             .lens = source::Lens{.half_height = 0.42, .near = 0.5, .far = 4000}});
    stage.animate(camera, Property::translation, [](float share) {
        const Vec eye = flight_eye(share);
        return std::vector{eye.x, eye.y, eye.z};
    });
    stage.animate(camera, Property::rotation, flight_rotation);
}

}  // namespace multum::demo
