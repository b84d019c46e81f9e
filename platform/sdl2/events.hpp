#pragma once

#include <SDL.h>

#include "display/display.hpp"

namespace multum::sdl2 {

/// Nothing for an event of no use to the viewer. Frees what a drop event owns. The size is the window's.
std::optional<display::Event> translate(const SDL_Event& event, int width, int height);

}  // namespace multum::sdl2
