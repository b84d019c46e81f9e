#include <multum/camera.hpp>

#include "fixed/vector.hpp"
#include "scene/framing.hpp"

namespace multum {
namespace {

/// Keeps `back`, and turns the camera's up as near to `up` as it can.
Camera oriented(const Vec3& eye, const Direction& back, const Direction& up, const Lens& lens) {
    Camera camera{.eye = eye, .back = back, .lens = lens};
    for (const Direction& hint : {up, Direction{0, q30_one, 0}, Direction{0, 0, -q30_one}}) {
        if (const auto right = normalised(cross(hint, back))) {
            camera.right = *right;
            break;
        }
    }
    camera.up = normalised(cross(back, camera.right)).value_or(camera.up);
    return camera;
}

std::optional<Direction> axis(const Linear& linear, std::size_t column) {
    return normalised({linear.rows[0][column], linear.rows[1][column], linear.rows[2][column]});
}

}  // namespace

Result<Camera> Camera::look_at(const Vec3& eye, const Vec3& target, const Lens& lens) {
    const auto back = normalised(difference(eye, target));
    if (!back) return Error{Error::Code::bad_camera, "the camera's target is at its eye"};
    return oriented(eye, *back, Camera{}.up, lens);
}

Camera Camera::framing(const Box& box, std::uint32_t width, std::uint32_t height) {
    Vec3 centre{};
    for (std::size_t i = 0; i < 3; ++i) centre[i] = (saturated(box.low[i]) + saturated(box.high[i])) >> 1;
    const Q32 distance = framing_distance(centre, box, framing_half_height, divide_q32(width, height));
    Vec3 offset{};
    for (std::size_t i = 0; i < 3; ++i) offset[i] = multiply_scaled(distance, framing_axes[2][i], -30);
    return {sum(centre, offset),
            framing_axes[0],
            framing_axes[1],
            framing_axes[2],
            {.half_height = framing_half_height, .near = distance / 100}};
}

Camera Camera::placed(const Affine& world, const Lens& lens) {
    const Camera upright;
    return oriented(world.translation, axis(world.linear, 2).value_or(upright.back),
                    axis(world.linear, 1).value_or(upright.up), lens);
}

}  // namespace multum
