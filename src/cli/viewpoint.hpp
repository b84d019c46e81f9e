#pragma once

#include <multum/scene.hpp>

#include "cli/options.hpp"

namespace multum::cli {

/// Throws UsageError for an eye at the target. It needs no scene, so it can come before a long load.
void check_camera(const CameraOptions& options);

/// The camera that the flags choose: --eye and --target, else one of the scene's, else one that frames the scene.
class Viewpoint {
public:
    /// Framing goes by the pose that `scene` has now.
    Viewpoint(const CameraOptions& options, Size size, const Scene& scene);

    [[nodiscard]] Camera camera(const Scene& scene) const;
    /// Whether neither a flag nor the scene placed the eye.
    [[nodiscard]] bool is_framed() const { return is_framed_; }

private:
    std::uint32_t mount_ = none;
    Camera camera_;  // with a mount, only the lens counts
    bool is_framed_ = false;
};

}  // namespace multum::cli
