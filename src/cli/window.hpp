#pragma once

#include <memory>

#include "cli/options.hpp"
#include "display/display.hpp"

namespace multum::cli {

/// False in a program that links no_window.cpp in place of window.cpp.
bool can_open_window();
/// Throws std::runtime_error, naming the cause.
std::unique_ptr<display::Display> open_window(Size size, Format format);

}  // namespace multum::cli
