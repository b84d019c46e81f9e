#include "cli/compare/camera_path.hpp"

#include <algorithm>

#include <multum/convert.hpp>

#include "cli/checked.hpp"
#include "cli/find.hpp"
#include "cli/framing.hpp"

namespace multum::cli {
namespace {

using source::Double3;

/// Whether the animation turns or shifts the node, or changes one of its ancestors.
bool moves(const Assets& assets, const Animation& animation, std::uint32_t node) {
    const auto tracks = assets.tracks.subspan(animation.first_track, animation.track_count);
    for (std::uint32_t at = node; at != none; at = assets.nodes[at].parent) {
        for (const Track& track : std::ranges::equal_range(tracks, at, {}, &Track::node)) {
            if (track.property == Property::weight) continue;
            if (track.key_count > 1 && (at != node || track.property != Property::scale)) return true;
        }
    }
    return false;
}

/// Swings to both sides by a quarter of the view's height. An orthographic view slides, as a turn would lose the scene.
Camera panned(Camera camera, double angle) {
    const double swing =
        std::asin(std::sin(angle)) / std::numbers::pi;  // at a steady speed, so no probe finds it at rest
    const double half_height = from_q32(camera.lens.half_height);
    const double turn = swing * std::atan(half_height);
    Double3 right{};
    Double3 back{};
    Double3 eye = from_vec3(camera.eye);
    for (std::size_t i = 0; i < 3; ++i) {
        right[i] = (from_q30(camera.right[i]) * std::cos(turn)) - (from_q30(camera.back[i]) * std::sin(turn));
        back[i] = (from_q30(camera.right[i]) * std::sin(turn)) + (from_q30(camera.back[i]) * std::cos(turn));
        eye[i] += from_q30(camera.right[i]) * swing * half_height;
    }
    if (camera.lens.projection == Projection::orthographic) {
        camera.eye = to_vec3(eye);
    } else {
        camera.right = to_direction(right);
        camera.back = to_direction(back);
    }
    return camera;
}

/// One turn at the height of the framing view, out to 2.5 times its distance and in to 0.4 of it.
Camera orbiting(const Camera& framing, const Double3& centre, double angle) {
    const double zoom = std::pow(2.5, std::sin(angle));
    const Double3 eye = from_vec3(framing.eye);
    const Double3 offset{zoom * (eye[0] - centre[0]), zoom * (eye[1] - centre[1]), zoom * (eye[2] - centre[2])};
    Lens lens = framing.lens;
    lens.near = std::max<Q32>(to_q32(zoom * from_q32(lens.near)), 1);
    return checked(Camera::look_at(to_vec3(moved(centre, level_axes(angle, 0), offset)), to_vec3(centre), lens));
}

}  // namespace

CameraPath::CameraPath(const Options& options, const Scene& scene) {
    const Assets& assets = scene.assets();
    const CameraOptions& wanted = options.camera;
    const std::uint32_t mount = wanted.eye || wanted.target ? none : find_camera(assets, wanted.mount);
    const std::uint32_t playing = find_animation(assets, options.animation);
    if (playing != none && assets.animations[playing].duration > 0) {
        const Animation& animation = assets.animations[playing];
        if (mount != none && moves(assets, animation, assets.cameras[mount].node)) {
            const std::string name = &assets.names[animation.name];
            kind_ = Kind::animated;
            duration_ = animation.duration;
            description_ = "the scene's camera in animation " + (name.empty() ? std::to_string(playing) : name);
            return;
        }
        loop_ = animation.duration;
        duration_ = std::max(duration_, loop_);
    }
    if (mount != none || wanted.eye) {
        kind_ = Kind::pan;
        description_ = wanted.eye ? "a pan from --eye" : "a pan from the scene's camera";
        return;
    }
    centre_ = wanted.target.value_or(centre_of(scene.bounds()));
    description_ = "an orbit around the scene";
}

Camera CameraPath::camera(const Camera& placed, Micros time) const {
    if (kind_ == Kind::animated) return placed;
    const double angle = 2 * std::numbers::pi * to_seconds(time) / to_seconds(duration_);
    return kind_ == Kind::pan ? panned(placed, angle) : orbiting(placed, centre_, angle);
}

}  // namespace multum::cli
