#include "cli/viewpoint.hpp"

#include <multum/convert.hpp>

#include "cli/checked.hpp"
#include "cli/find.hpp"
#include "cli/framing.hpp"

namespace multum::cli {
namespace {

constexpr double near_share = 0.01;     // of the distance to the target
constexpr double framing_degrees = 30;  // a wider lens would stand so near that it distorts

Lens with_fov(Lens lens, const CameraOptions& options) {
    if (!options.fov_degrees) return lens;
    if (lens.projection != Projection::perspective) {
        throw UsageError("--fov does not suit the scene's orthographic camera; add --camera none or --eye");
    }
    lens.half_height = perspective_lens(*options.fov_degrees).half_height;
    return lens;
}

Sightline choose_sightline(const CameraOptions& options, const Box& bounds, double half_height, double aspect) {
    if (options.eye) return {.eye = *options.eye, .target = options.target.value_or(centre_of(bounds))};
    if (options.target) return frame_box_around(*options.target, bounds, half_height, aspect);
    return frame_box(bounds, half_height, aspect);
}

Camera look_along(const Sightline& line, Lens lens) {
    const auto& [eye, target] = line;
    if (to_vec3(eye) == to_vec3(target)) throw UsageError("--eye is at the target, so it looks in no direction");
    const double distance = std::hypot(eye[0] - target[0], eye[1] - target[1], eye[2] - target[2]);
    lens.near = std::max<Q32>(to_q32(near_share * distance), 1);
    return checked(Camera::look_at(to_vec3(eye), to_vec3(target), lens));
}

}  // namespace

void check_camera(const CameraOptions& options) {
    if (options.eye && options.target) look_along({.eye = *options.eye, .target = *options.target}, Lens{});
}

Viewpoint::Viewpoint(const CameraOptions& options, Size size, const Scene& scene)
    : mount_(options.eye || options.target ? none : find_camera(scene.assets(), options.mount)),
      is_framed_(mount_ == none && !options.eye) {
    if (mount_ != none) {
        camera_.lens = with_fov(scene.camera(mount_).lens, options);
        return;
    }
    const Lens lens = with_fov(is_framed_ ? perspective_lens(framing_degrees) : Lens{}, options);
    const double aspect = static_cast<double>(size.width) / size.height;
    camera_ = look_along(choose_sightline(options, scene.bounds(), from_q32(lens.half_height), aspect), lens);
}

Camera Viewpoint::camera(const Scene& scene) const {
    if (mount_ == none) return camera_;
    Camera mounted = scene.camera(mount_);
    mounted.lens = camera_.lens;
    return mounted;
}

}  // namespace multum::cli
