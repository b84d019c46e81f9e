#include "cli/viewer/commands.hpp"

#include <algorithm>

#include "cli/modes.hpp"
#include "cli/values.hpp"

namespace multum::cli::viewer {
namespace {

namespace keys = display::keys;

constexpr std::array<std::uint32_t, 7> scale_steps{least_scale_percent, 25, 33, 50, 67, 75, 100};
constexpr std::array<std::string_view, 3> detail_names{"full", "brief", "off"};
constexpr double divider_step = 0.05;

std::string on_or_off(bool on) { return on ? "on" : "off"; }

template <bool State::* flag>
constexpr Command toggle(display::Key key, std::string_view label, std::string_view name) {
    return {key, label, name, [](State& state) { state.*flag = !(state.*flag); },
            [](const State& state) { return on_or_off(state.*flag); }};
}

void next_filter(State& state) {
    if (state.filter == Filter::trilinear) {
        state.filter.reset();
    } else {
        state.filter = static_cast<Filter>(state.filter ? static_cast<int>(*state.filter) + 1 : 0);
    }
}

/// From `last` it goes back to the first.
template <class Choice>
void step_on(Choice& choice, Choice last) {
    choice = choice == last ? Choice{} : static_cast<Choice>(static_cast<int>(choice) + 1);
}

void next_level(State& state) {
    std::int32_t& level = state.lod.forced_level;
    level = level < state.coarsest_level ? level + 1 : -1;
}

void lower_scale(State& state) {
    const auto* step = std::ranges::lower_bound(scale_steps, state.scale_percent);
    state.scale_percent = step == scale_steps.begin() ? *step : *(step - 1);
}

void raise_scale(State& state) {
    const auto* step = std::ranges::upper_bound(scale_steps, state.scale_percent);
    state.scale_percent = step == scale_steps.end() ? scale_steps.back() : *step;
}

template <int steps>
void move_divider(State& state) {
    state.divider = std::clamp(state.divider + (steps * divider_step), 0.0, 1.0);
}

void leave(State& state) {
    state.wants_quit = !state.help && !state.fullscreen;
    (state.help ? state.help : state.fullscreen) = false;
}

std::string scale_value(const State& state) { return std::to_string(state.scale_percent) + '%'; }

constexpr Command table[]{
    {'m', "M", "Mipmaps",
     [](State& state) {
         state.filter = allows_mipmaps(state.filter) ? std::optional(without_mipmaps(state.filter)) : std::nullopt;
     },
     [](const State& state) { return on_or_off(allows_mipmaps(state.filter)); }},
    {'l', "L", "LOD", [](State& state) { state.lod.forced_level = state.lod.forced_level < 0 ? 0 : -1; },
     [](const State& state) { return on_or_off(state.lod.forced_level < 0); }},
    {'y', "Y", "Hysteresis",
     [](State& state) { state.lod.hysteresis = state.lod.hysteresis == 0 ? state.hysteresis_when_on : 0; },
     [](const State& state) { return on_or_off(state.lod.hysteresis != 0); }},
    {'t', "T", "Filter", next_filter,
     [](const State& state) { return std::string(state.filter ? name_of(*state.filter) : "the scene's"); }},
    {'n', "N", "Forced level", next_level,
     [](const State& state) { return state.lod.forced_level < 0 ? "none" : std::to_string(state.lod.forced_level); }},
    {'v', "V", "View", [](State& state) { step_on(state.view, View::wireframe); },
     [](const State& state) { return std::string(name_of(state.view)); }},
    toggle<&State::spheres>('b', "B", "Switch distances"),
    toggle<&State::split>('x', "X", "Split screen"),
    {',', ",", "Divider left", move_divider<-1>},
    {'.', ".", "Divider right", move_divider<1>},
    toggle<&State::compare>('c', "C", "Time four modes"),
    {'o', "O", "Overlay", [](State& state) { step_on(state.overlay, Detail::off); },
     [](const State& state) { return std::string(detail_names.at(static_cast<std::size_t>(state.overlay))); }},
    {'-', "-", "Render scale down", lower_scale, scale_value},
    {'+', "+", "Render scale up", raise_scale, scale_value},
    toggle<&State::fullscreen>('f', "F", "Fullscreen"),
    toggle<&State::vsync>('i', "I", "Vsync"),
    {'g', "G", "Screenshot", [](State& state) { state.wants_screenshot = true; }},
    toggle<&State::paused>(' ', "Space", "Pause"),
    {'p', "P", "Camera path", [](State& state) { state.rig.reset(); },
     [](const State& state) { return on_or_off(!state.rig); }},
    {keys::tab, "Tab", "Camera", [](State& state) { step_on(state.steering, Steering::fly); },
     [](const State& state) { return std::string(state.steering == Steering::orbit ? "orbit" : "fly"); }},
    {0, "Drag", "Turn, as the arrow keys do"},
    {0, "WASD", "Move; Q down, E up, Shift fast"},
    {0, "Wheel", "Zoom, as a pinch does"},
    {0, "Pan", "Right button, or two fingers"},
    {0, "Drop", "A file on the window opens it"},
    {'h', "H", "This help, as a tap does", [](State& state) { state.help = !state.help; }},
    {keys::escape, "Esc", "Back, or quit", leave},
};

}  // namespace

std::span<const Command> commands() { return table; }

}  // namespace multum::cli::viewer
