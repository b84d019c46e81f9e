#pragma once

#include <set>

#include "cli/viewer/commands.hpp"
#include "cli/viewer/gestures.hpp"

namespace multum::cli::viewer {

/// What the user sees, and so what input refers to.
struct Sight {
    Size canvas{1, 1};
    Camera path_camera;
    source::Double3 focus{};  // the pivot is as far ahead as this, when the user takes over from the path
};

/// Applies keys, pointers and the wheel to the state.
class Controls {
public:
    explicit Controls(State& state) : state_(state) {}

    void look_at(const Sight& sight) { sight_ = sight; }
    /// Each returns the command that it ran, if any.
    const Command* take(const display::KeyChange& change);
    const Command* take(const display::PointerChange& change);
    void take(const display::WheelTurn& turn);
    void release_all();
    /// Moves the camera by the keys that are held.
    void advance(Micros elapsed);

private:
    const Command* tap(const Gesture& gesture);
    void drag(const Gesture& gesture);
    CameraRig& rig();
    [[nodiscard]] double aspect() const { return static_cast<double>(sight_.canvas.width) / sight_.canvas.height; }

    State& state_;
    Sight sight_;
    Gestures gestures_;
    std::set<display::Key> held_;
    bool holds_divider_ = false;
};

}  // namespace multum::cli::viewer
