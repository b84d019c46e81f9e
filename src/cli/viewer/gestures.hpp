// Makes drags, pinches and taps out of what fingers and the mouse do.
#pragma once

#include <vector>

#include "display/display.hpp"

namespace multum::cli::viewer {

/// Lengths are in heights of the canvas, to the right and down. Places are as in `PointerChange`.
struct Gesture {
    enum class Kind : std::uint8_t {
        press,  // the first pointer went down
        tap,    // and up again, without moving
        drag,   // one finger, or the main button
        pan,    // two fingers, or another button
    };
    Kind kind = Kind::press;
    bool by_finger = false;
    double x = 0;
    double y = 0;
    double dx = 0;
    double dy = 0;
    double spread = 1;  // the distance between two fingers, over what it was
};

class Gestures {
public:
    /// `aspect` is the canvas's width over its height.
    std::optional<Gesture> take(const display::PointerChange& change, double aspect);
    void release_all() { held_.clear(); }

private:
    std::optional<Gesture> follow(display::PointerChange& held, const display::PointerChange& change, double aspect);

    std::vector<display::PointerChange> held_;  // where each last counted, oldest first
    bool may_be_tap_ = false;
};

}  // namespace multum::cli::viewer
