#include "cli/viewer/camera_rig.hpp"

#include <multum/convert.hpp>

#include "cli/framing.hpp"

namespace multum::cli::viewer {
namespace {

using source::Double3;

constexpr double quarter_turn = std::numbers::pi / 2;
constexpr double least_magnification = 1e-3;
constexpr double most_magnification = 1e4;

/// A focus beside or behind the camera counts at a quarter of its distance, so that the pivot is always ahead.
double pivot_distance(const Camera& camera, const Double3& focus) {
    Double3 offset = from_vec3(camera.eye);
    double ahead = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        offset[i] -= focus[i];
        ahead += offset[i] * from_q30(camera.back[i]);
    }
    const double distance = std::max(ahead, std::hypot(offset[0], offset[1], offset[2]) / 4);
    return std::max({distance, 10 * from_q32(camera.lens.near), from_q32(1)});
}

}  // namespace

CameraRig::CameraRig(const Camera& camera, const Double3& focus)
    : lens_(camera.lens),
      eye_(from_vec3(camera.eye)),
      pitch_(-std::asin(from_q30(camera.back[1]))),
      first_distance_(pivot_distance(camera, focus)) {
    const bool looks_along_y = camera.back[0] == 0 && camera.back[2] == 0;
    yaw_ = looks_along_y ? std::atan2(camera.right[2], camera.right[0]) : std::atan2(-camera.back[0], camera.back[2]);
}

void CameraRig::turn(double right, double up, Steering steering) {
    const double distance = is_perspective() ? first_distance_ / magnification_ : first_distance_;
    const double arm = steering == Steering::orbit ? distance : 0;
    advance({0, 0, -arm});
    yaw_ += right;
    pitch_ = std::clamp(pitch_ + up, -quarter_turn, quarter_turn);
    advance({0, 0, arm});
}

void CameraRig::move(double right, double up) {
    const double height = 2 * from_q32(lens_.half_height) * (is_perspective() ? first_distance_ : 1) / magnification_;
    advance({right * height, up * height, 0});
}

void CameraRig::zoom(double factor, Steering steering) {
    const double before = magnification_;
    const double after = std::clamp(before * factor, least_magnification, most_magnification);
    if (is_perspective()) advance({0, 0, (first_distance_ / after) - (first_distance_ / before)});
    if (steering == Steering::orbit || !is_perspective()) magnification_ = after;
}

Camera CameraRig::camera() const {
    const auto magnified = [&](Q32 length) { return std::max<Q32>(to_q32(from_q32(length) / magnification_), 1); };
    Lens lens = lens_;
    if (is_perspective()) {
        lens.near = magnified(lens.near);
        lens.far = 0;
    } else {
        lens.half_height = magnified(lens.half_height);
    }
    const auto [right, up, back] = axes();
    return {to_vec3(eye_), to_direction(right), to_direction(up), to_direction(back), lens};
}

std::array<Double3, 3> CameraRig::axes() const { return level_axes(-yaw_, -pitch_); }

/// Along right, up and back.
void CameraRig::advance(const Double3& steps) { eye_ = moved(eye_, axes(), steps); }

}  // namespace multum::cli::viewer
