#include "sdl2/events.hpp"

#include <algorithm>
#include <memory>
#include <utility>

namespace multum::sdl2 {
namespace {

using display::Event;
using display::PointerChange;
using Phase = PointerChange::Phase;
using Tool = PointerChange::Tool;
namespace keys = display::keys;

/// SDL's other key codes are characters already. Function keys and Android's back button stand in for their usual
/// twins.
constexpr std::pair<SDL_Keycode, display::Key> named_keys[]{{SDLK_LEFT, keys::left},
                                                            {SDLK_RIGHT, keys::right},
                                                            {SDLK_UP, keys::up},
                                                            {SDLK_DOWN, keys::down},
                                                            {SDLK_LSHIFT, keys::shift},
                                                            {SDLK_RSHIFT, keys::shift},
                                                            {SDLK_KP_PLUS, '+'},
                                                            {SDLK_EQUALS, '+'},
                                                            {SDLK_KP_MINUS, '-'},
                                                            {SDLK_F1, 'h'},
                                                            {SDLK_F11, 'f'},
                                                            {SDLK_F12, 'g'},
                                                            {SDLK_AC_BACK, keys::escape}};

std::optional<Event> key_event(const SDL_KeyboardEvent& event) {
    const bool pressed = event.type == SDL_KEYDOWN;
    const bool is_shortcut = pressed && (event.keysym.mod & (KMOD_CTRL | KMOD_LALT | KMOD_GUI)) != 0;
    if (event.repeat != 0 || is_shortcut) return std::nullopt;
    for (const auto& [code, key] : named_keys) {
        if (code == event.keysym.sym) return display::KeyChange{key, pressed};
    }
    return display::KeyChange{static_cast<display::Key>(event.keysym.sym), pressed};
}

// SDL repeats each touch as a mouse event, and on Android the reverse too.
template <class MouseEvent>
std::optional<Event> mouse_event(const MouseEvent& event, Phase phase, Uint32 buttons, int width, int height) {
    if (event.which == SDL_TOUCH_MOUSEID || buttons == 0) return std::nullopt;
    return PointerChange{.phase = phase,
                         .tool = (buttons & SDL_BUTTON_LMASK) != 0 ? Tool::main_button : Tool::other_button,
                         .x = (event.x + 0.5) / std::max(width, 1),
                         .y = (event.y + 0.5) / std::max(height, 1)};
}

std::optional<Event> finger_event(const SDL_TouchFingerEvent& event, Phase phase) {
    const bool is_touchpad = SDL_GetTouchDeviceType(event.touchId) > SDL_TOUCH_DEVICE_DIRECT;
    if (event.touchId == SDL_MOUSE_TOUCHID || is_touchpad) return std::nullopt;
    return PointerChange{.phase = phase, .finger = event.fingerId, .x = event.x, .y = event.y};
}

std::optional<Event> drop_event(const SDL_DropEvent& event) {
    const std::unique_ptr<char, decltype(&SDL_free)> text(event.file, SDL_free);
    if (event.type != SDL_DROPFILE) return std::nullopt;
    return display::FileDrop{text.get()};
}

std::optional<Event> window_event(const SDL_WindowEvent& event) {
    switch (event.event) {
        case SDL_WINDOWEVENT_FOCUS_LOST:
            return display::FocusLoss{};
        case SDL_WINDOWEVENT_MINIMIZED:
            return display::VisibilityChange{false};
        case SDL_WINDOWEVENT_RESTORED:
        case SDL_WINDOWEVENT_MAXIMIZED:
        case SDL_WINDOWEVENT_SHOWN:
            return display::VisibilityChange{true};
        default:
            return std::nullopt;
    }
}

}  // namespace

std::optional<Event> translate(const SDL_Event& event, int width, int height) {
    switch (event.type) {
        case SDL_QUIT:
            return display::Quit{};
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            return key_event(event.key);
        case SDL_MOUSEBUTTONDOWN:
            return mouse_event(event.button, Phase::down, SDL_BUTTON(event.button.button), width, height);
        case SDL_MOUSEBUTTONUP:
            return mouse_event(event.button, Phase::up, SDL_BUTTON(event.button.button), width, height);
        case SDL_MOUSEMOTION:
            return mouse_event(event.motion, Phase::moved, event.motion.state, width, height);
        case SDL_MOUSEWHEEL:
            return display::WheelTurn{event.wheel.preciseY};
        case SDL_FINGERDOWN:
            return finger_event(event.tfinger, Phase::down);
        case SDL_FINGERMOTION:
            return finger_event(event.tfinger, Phase::moved);
        case SDL_FINGERUP:
            return finger_event(event.tfinger, Phase::up);
        case SDL_DROPFILE:
        case SDL_DROPTEXT:
            return drop_event(event.drop);
        case SDL_WINDOWEVENT:
            return window_event(event.window);
        case SDL_APP_WILLENTERBACKGROUND:
            return display::VisibilityChange{false};
        case SDL_APP_DIDENTERFOREGROUND:
            return display::VisibilityChange{true};
        default:
            return std::nullopt;
    }
}

}  // namespace multum::sdl2
