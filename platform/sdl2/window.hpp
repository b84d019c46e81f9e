#pragma once

#include <memory>

#include "display/display.hpp"

namespace multum::sdl2 {

/// A resizable window, which needs no GPU. One may be open at a time.
/// Throws std::runtime_error, naming the cause.
std::unique_ptr<display::Display> open_window(std::uint32_t width, std::uint32_t height, Format format);

}  // namespace multum::sdl2
