#pragma once

#include <linux/input.h>

#include <array>
#include <deque>
#include <set>

#include "display/display.hpp"

namespace multum::board {

/// What a key gives on a US keyboard, or 0 if the viewer has no use for it.
display::Key key_of(std::uint16_t code);

/// Makes the viewer's events out of those of one evdev device: a keyboard, touch screen, tablet or mouse.
class InputDecoder {
public:
    /// A device with `slots` reports several fingers, on the ABS_MT axes. A mouse has no axes.
    struct Axes {
        input_absinfo x{};
        input_absinfo y{};
        std::optional<input_absinfo> slots;
    };

    /// `device` tells its fingers from those of other devices.
    InputDecoder(const Axes& axes, int device);

    void take(const input_event& event, std::deque<display::Event>& out);

private:
    struct Pointer {
        display::PointerChange now;
        bool is_down = false;
        bool was_down = false;  // at the last report
        bool has_moved = false;
        bool is_new = false;  // another finger has taken the slot
    };

    void take_key(const input_event& event, std::deque<display::Event>& out);
    void take_button(display::PointerChange::Tool tool, bool pressed);
    void take_place(const input_event& event);
    void take_motion(const input_event& event, std::deque<display::Event>& out);
    void report(std::deque<display::Event>& out);

    Axes axes_;
    std::array<Pointer, 10> pointers_;
    std::size_t slot_ = 0;
    std::set<std::uint16_t> modifiers_;
    bool is_dropping_ = false;  // the kernel's queue ran over, and this report is partial
};

}  // namespace multum::board
