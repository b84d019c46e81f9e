// The window as a module, which only `multum view` loads. SDL2 brings dozens of libraries with it; the other commands
// thus neither need them installed nor pay megabytes of memory for them.
#pragma once

#include "display/display.hpp"

/// `sdl2::open_window`. The caller owns the result.
extern "C" multum::display::Display* multum_open_window(std::uint32_t width, std::uint32_t height,
                                                        multum::Format format);
