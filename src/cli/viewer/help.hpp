// The help screen, which is also the menu for those with no keyboard.
#pragma once

#include <multum/telemetry.hpp>

#include "cli/viewer/commands.hpp"

namespace multum::cli::viewer {

void add_help(Overlay& overlay, Size canvas, const State& state);

/// The place is in parts of the canvas's width and height. Null off the lines.
const Command* help_line_at(Size canvas, double x, double y);

}  // namespace multum::cli::viewer
