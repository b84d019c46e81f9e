#pragma once

#include "cli/options.hpp"
#include "cli/viewer/camera_rig.hpp"

namespace multum::cli::viewer {

inline constexpr std::uint32_t least_scale_percent = 10;

enum class Detail : std::uint8_t { full, brief, off };

/// All that the user can change while the viewer runs.
struct State {
    // As in `Frame`.
    std::optional<Filter> filter;
    LodSettings lod;
    View view = View::shaded;
    Q32 hysteresis_when_on = LodSettings{}.hysteresis;
    std::int32_t coarsest_level = 0;  // in the scene

    Micros time = 0;  // runs on past the animation's end
    bool paused = false;
    std::optional<CameraRig> rig;  // without one, the camera follows its path
    Steering steering = Steering::orbit;

    Detail overlay = Detail::full;
    bool compare = true;  // in the full overlay
    bool spheres = false;
    bool split = false;
    double divider = 0.5;  // in parts of the width
    bool help = false;

    std::uint32_t scale_percent = 100;
    bool fullscreen = false;
    bool vsync = true;

    bool wants_screenshot = false;
    bool wants_quit = false;
};

}  // namespace multum::cli::viewer
