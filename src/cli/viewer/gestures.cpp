#include "cli/viewer/gestures.hpp"

#include <algorithm>
#include <cmath>

namespace multum::cli::viewer {
namespace {

using display::PointerChange;
using Kind = Gesture::Kind;
using Tool = PointerChange::Tool;

// In heights of the canvas.
constexpr double finger_wobble = 0.02;
constexpr double mouse_wobble = 0.004;

double distance(const PointerChange& a, const PointerChange& b, double aspect) {
    return std::hypot((a.x - b.x) * aspect, a.y - b.y);
}

Gesture gesture_at(Kind kind, const PointerChange& pointer) {
    return {.kind = kind, .by_finger = pointer.tool == Tool::finger, .x = pointer.x, .y = pointer.y};
}

}  // namespace

std::optional<Gesture> Gestures::take(const PointerChange& change, double aspect) {
    const auto held = std::ranges::find_if(
        held_, [&](const PointerChange& other) { return other.tool == change.tool && other.finger == change.finger; });
    if (change.phase == PointerChange::Phase::moved) {
        return held != held_.end() ? follow(*held, change, aspect) : std::nullopt;
    }
    const bool was_held = held != held_.end();
    if (was_held) held_.erase(held);
    if (change.phase == PointerChange::Phase::up) {
        return was_held && may_be_tap_ ? std::optional(gesture_at(Kind::tap, change)) : std::nullopt;
    }
    may_be_tap_ = held_.empty() && change.tool != Tool::other_button;
    held_.push_back(change);
    return may_be_tap_ ? std::optional(gesture_at(Kind::press, change)) : std::nullopt;
}

std::optional<Gesture> Gestures::follow(PointerChange& held, const PointerChange& change, double aspect) {
    const bool by_finger = change.tool == Tool::finger;
    if (may_be_tap_ && distance(held, change, aspect) < (by_finger ? finger_wobble : mouse_wobble)) return std::nullopt;
    may_be_tap_ = false;

    Gesture gesture = gesture_at(change.tool == Tool::other_button ? Kind::pan : Kind::drag, change);
    gesture.dx = (change.x - held.x) * aspect;
    gesture.dy = change.y - held.y;
    if (by_finger && held_.size() > 1) {
        const PointerChange& other = held_[&held == held_.data() ? 1 : 0];
        const auto gap = [&](const PointerChange& to) { return std::max(distance(other, to, aspect), finger_wobble); };
        // Each finger moves the point between them by its share.
        const auto fingers = static_cast<double>(held_.size());
        gesture.kind = Kind::pan;
        gesture.dx /= fingers;
        gesture.dy /= fingers;
        if (held_.size() == 2) gesture.spread = gap(change) / gap(held);
    }
    held = change;
    return gesture;
}

}  // namespace multum::cli::viewer
