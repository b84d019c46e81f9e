#include "linux/input_decoder.hpp"

#include <algorithm>
#include <string_view>

namespace multum::board {
namespace {

using Phase = display::PointerChange::Phase;
using Tool = display::PointerChange::Tool;
namespace keys = display::keys;

/// Codes run along the keyboard's rows.
constexpr std::pair<std::uint16_t, std::string_view> key_rows[]{
    {KEY_1, "1234567890-+"}, {KEY_Q, "qwertyuiop"}, {KEY_A, "asdfghjkl"}, {KEY_Z, "zxcvbnm,."}};

constexpr std::pair<std::uint16_t, display::Key> other_keys[]{{KEY_ESC, keys::escape},
                                                              {KEY_BACK, keys::escape},
                                                              {KEY_TAB, keys::tab},
                                                              {KEY_SPACE, ' '},
                                                              {KEY_LEFT, keys::left},
                                                              {KEY_RIGHT, keys::right},
                                                              {KEY_UP, keys::up},
                                                              {KEY_DOWN, keys::down},
                                                              {KEY_KPPLUS, '+'},
                                                              {KEY_KPMINUS, '-'},
                                                              {KEY_LEFTSHIFT, keys::shift},
                                                              {KEY_RIGHTSHIFT, keys::shift},
                                                              {KEY_F1, 'h'},
                                                              {KEY_F12, 'g'}};

constexpr double mouse_counts_per_screen = 1000;

double share_of(std::int32_t value, const input_absinfo& axis) {
    const double steps = std::max(1.0 + axis.maximum - axis.minimum, 1.0);
    return std::clamp((0.5 + value - axis.minimum) / steps, 0.0, 1.0);
}

}  // namespace

display::Key key_of(std::uint16_t code) {
    for (const auto& [first, letters] : key_rows) {
        if (code >= first && code < first + letters.size()) return static_cast<display::Key>(letters[code - first]);
    }
    const auto* other = std::ranges::find(other_keys, code, &std::pair<std::uint16_t, display::Key>::first);
    return other != std::end(other_keys) ? other->second : 0;
}

InputDecoder::InputDecoder(const Axes& axes, int device)
    : axes_(axes), slot_(axes.slots ? static_cast<std::size_t>(axes.slots->value) : 0) {
    std::int64_t finger = std::int64_t{device} * std::ssize(pointers_);
    for (Pointer& pointer : pointers_) {
        pointer.now = {.finger = finger++, .x = share_of(axes.x.value, axes.x), .y = share_of(axes.y.value, axes.y)};
    }
}

void InputDecoder::take(const input_event& event, std::deque<display::Event>& out) {
    if (event.type == EV_SYN && event.code == SYN_DROPPED) {
        is_dropping_ = true;
        modifiers_.clear();
        for (Pointer& pointer : pointers_) pointer = {pointer.now};
        out.emplace_back(display::FocusLoss{});
    } else if (event.type == EV_SYN && event.code == SYN_REPORT) {
        is_dropping_ = false;
        report(out);
    } else if (!is_dropping_) {
        if (event.type == EV_KEY) take_key(event, out);
        if (event.type == EV_ABS) take_place(event);
        if (event.type == EV_REL) take_motion(event, out);
    }
}

void InputDecoder::take_key(const input_event& event, std::deque<display::Event>& out) {
    constexpr int repeat = 2;
    if (event.value == repeat) return;
    const bool pressed = event.value != 0;
    switch (event.code) {
        case BTN_TOUCH:
            take_button(Tool::finger, pressed);
            return;
        case BTN_LEFT:
            take_button(Tool::main_button, pressed);
            return;
        case BTN_RIGHT:
        case BTN_MIDDLE:
            take_button(Tool::other_button, pressed);
            return;
        case KEY_LEFTCTRL:
        case KEY_RIGHTCTRL:
        case KEY_LEFTALT:
            modifiers_.erase(event.code);
            if (pressed) modifiers_.insert(event.code);
            return;
        default:
            break;
    }
    const display::Key key = key_of(event.code);
    if (pressed && !modifiers_.empty()) {
        // The keyboard is grabbed, so the terminal cannot do this.
        if (key == 'c' && !modifiers_.contains(KEY_LEFTALT)) out.emplace_back(display::Quit{});
    } else if (key != 0) {
        out.emplace_back(display::KeyChange{key, pressed});
    }
}

// A device with slots repeats its first finger as a plain touch.
void InputDecoder::take_button(Tool tool, bool pressed) {
    Pointer& pointer = pointers_[0];
    if (axes_.slots || (pointer.is_down && tool != pointer.now.tool)) return;
    pointer.is_down = pressed;
    pointer.now.tool = tool;
    // No cursor is shown, so a mouse presses in the corner, where there is nothing to hit.
    if (pressed && axes_.x.maximum == axes_.x.minimum) pointer.now.x = pointer.now.y = 0;
}

void InputDecoder::take_place(const input_event& event) {
    if (event.code == ABS_MT_SLOT) slot_ = static_cast<std::size_t>(event.value);
    if (slot_ >= pointers_.size()) return;
    Pointer& pointer = pointers_[slot_];
    if (event.code == (axes_.slots ? ABS_MT_POSITION_X : ABS_X)) {
        pointer.now.x = share_of(event.value, axes_.x);
        pointer.has_moved = true;
    } else if (event.code == (axes_.slots ? ABS_MT_POSITION_Y : ABS_Y)) {
        pointer.now.y = share_of(event.value, axes_.y);
        pointer.has_moved = true;
    } else if (event.code == ABS_MT_TRACKING_ID && axes_.slots) {
        pointer.is_down = pointer.is_new = event.value >= 0;
    }
}

void InputDecoder::take_motion(const input_event& event, std::deque<display::Event>& out) {
    if (event.code == REL_WHEEL) out.emplace_back(display::WheelTurn{static_cast<double>(event.value)});
    if (event.code != REL_X && event.code != REL_Y) return;
    Pointer& pointer = pointers_[0];
    (event.code == REL_X ? pointer.now.x : pointer.now.y) += event.value / mouse_counts_per_screen;
    pointer.has_moved = true;
}

void InputDecoder::report(std::deque<display::Event>& out) {
    for (Pointer& pointer : pointers_) {
        const auto emit = [&](Phase phase) {
            pointer.now.phase = phase;
            out.emplace_back(pointer.now);
        };
        const bool stays = pointer.was_down && pointer.is_down && !pointer.is_new;
        if (stays && pointer.has_moved) emit(Phase::moved);
        if (!stays && pointer.was_down) emit(Phase::up);
        if (!stays && pointer.is_down) emit(Phase::down);
        pointer = {pointer.now, pointer.is_down, pointer.is_down};
    }
}

}  // namespace multum::board
