#include "sdl2/module.hpp"

#include "sdl2/window.hpp"

multum::display::Display* multum_open_window(std::uint32_t width, std::uint32_t height, multum::Format format) {
    return multum::sdl2::open_window(width, height, format).release();
}
