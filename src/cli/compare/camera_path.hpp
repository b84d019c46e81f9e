#pragma once

#include <string>

#include <multum/scene.hpp>

#include "cli/options.hpp"

namespace multum::cli {

/// A moving view of any scene: its animated camera, else a pan from a camera that stands still, else an orbit.
class CameraPath {
public:
    /// `scene` has the pose that the options' `Viewpoint` was made for.
    CameraPath(const Options& options, const Scene& scene);

    /// Above 0. The path starts at time 0.
    [[nodiscard]] Micros duration() const { return duration_; }
    /// The time within the animation, which repeats along a pan or an orbit.
    [[nodiscard]] Micros pose_time(Micros time) const { return loop_ > 0 ? time % loop_ : time; }
    /// `placed` is the camera that the options' `Viewpoint` gives at that time.
    [[nodiscard]] Camera camera(const Camera& placed, Micros time) const;
    /// It may hold a name from the scene.
    [[nodiscard]] const std::string& description() const { return description_; }

private:
    enum class Kind : std::uint8_t { animated, pan, orbit };

    Kind kind_ = Kind::orbit;
    Micros duration_ = 20'000'000;
    Micros loop_ = 0;
    std::string description_;
    source::Double3 centre_{};  // of an orbit
};

}  // namespace multum::cli
