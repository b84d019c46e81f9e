#include "cli/viewer/controls.hpp"

#include <multum/convert.hpp>

#include "cli/viewer/help.hpp"

namespace multum::cli::viewer {
namespace {

namespace keys = display::keys;

// Lengths are in heights of the view, and angles in radians.
constexpr double orbit_per_height = 3;
constexpr double look_per_height = 1.2;
constexpr double turn_per_second = 1.2;
constexpr double move_per_second = 0.4;
constexpr double zoom_per_second = 2.5;
constexpr double zoom_per_notch = 1.15;
constexpr double shift_speed = 4;
constexpr double finger_reach = 0.06;
constexpr double mouse_reach = 0.025;
constexpr Micros longest_step = 250'000;  // a stall does not fling the camera away

}  // namespace

const Command* Controls::take(const display::KeyChange& change) {
    if (!change.pressed) {
        held_.erase(change.key);
        return nullptr;
    }
    held_.insert(change.key);
    for (const Command& command : commands()) {
        if (command.run == nullptr || command.key != change.key) continue;
        command.run(state_);
        return &command;
    }
    return nullptr;
}

const Command* Controls::take(const display::PointerChange& change) {
    const std::optional<Gesture> gesture = gestures_.take(change, aspect());
    if (!gesture) return nullptr;
    switch (gesture->kind) {
        case Gesture::Kind::press:
            holds_divider_ = state_.split && std::abs(gesture->x - state_.divider) * aspect() <
                                                 (gesture->by_finger ? finger_reach : mouse_reach);
            break;
        case Gesture::Kind::tap:
            return tap(*gesture);
        case Gesture::Kind::drag:
            drag(*gesture);
            break;
        case Gesture::Kind::pan:
            rig().move(-gesture->dx, gesture->dy);
            rig().zoom(gesture->spread, state_.steering);
            break;
    }
    return nullptr;
}

void Controls::take(const display::WheelTurn& turn) {
    if (turn.notches != 0) rig().zoom(std::pow(zoom_per_notch, turn.notches), state_.steering);
}

void Controls::release_all() {
    held_.clear();
    gestures_.release_all();
}

void Controls::advance(Micros elapsed) {
    const double seconds =
        to_seconds(std::min(elapsed, longest_step)) * (held_.contains(keys::shift) ? shift_speed : 1);
    const auto axis = [&](display::Key less, display::Key more) {
        return (held_.contains(more) ? seconds : 0) - (held_.contains(less) ? seconds : 0);
    };
    const double turn_right = axis(keys::left, keys::right) * turn_per_second;
    const double turn_up = axis(keys::down, keys::up) * turn_per_second;
    const double right = axis('a', 'd') * move_per_second;
    const double up = axis('q', 'e') * move_per_second;
    const double forward = axis('s', 'w');
    if (turn_right == 0 && turn_up == 0 && right == 0 && up == 0 && forward == 0) return;

    // An orbiting eye goes the arrow's way, so the view turns against it.
    const double sense = state_.steering == Steering::orbit ? -1 : 1;
    rig().turn(sense * turn_right, sense * turn_up, state_.steering);
    rig().move(right, up);
    rig().zoom(std::pow(zoom_per_second, forward), state_.steering);
}

// A mouse click alone opens nothing, since it may be meant to focus the window.
const Command* Controls::tap(const Gesture& gesture) {
    if (!state_.help) {
        state_.help = gesture.by_finger;
        return nullptr;
    }
    const Command* command = help_line_at(sight_.canvas, gesture.x, gesture.y);
    if (command == nullptr || command->run == nullptr) {
        state_.help = false;
        return nullptr;
    }
    command->run(state_);
    return command;
}

void Controls::drag(const Gesture& gesture) {
    if (holds_divider_) {
        state_.divider = std::clamp(gesture.x, 0.0, 1.0);
        return;
    }
    const double angle = state_.steering == Steering::orbit ? orbit_per_height : look_per_height;
    rig().turn(gesture.dx * angle, -gesture.dy * angle, state_.steering);
}

CameraRig& Controls::rig() {
    if (!state_.rig) state_.rig.emplace(sight_.path_camera, sight_.focus);
    return *state_.rig;
}

}  // namespace multum::cli::viewer
