// What each key does. The help screen lists the same table, and a tap on one of its lines presses that key.
#pragma once

#include "cli/viewer/state.hpp"
#include "display/display.hpp"

namespace multum::cli::viewer {

struct Command {
    display::Key key = 0;  // 0: the line only explains
    std::string_view label;
    std::string_view name;
    void (*run)(State& state) = nullptr;
    std::string (*value)(const State& state) = nullptr;  // of the setting that it changes, if any
};

std::span<const Command> commands();

}  // namespace multum::cli::viewer
