// In place of window.cpp, since a static program cannot load the SDL2 module.
#include "cli/window.hpp"

namespace multum::cli {

bool can_open_window() { return false; }

std::unique_ptr<display::Display> open_window(Size /*size*/, Format /*format*/) {
    throw std::runtime_error("multum-player has no window: use multum, or --display drm or fb outside the desktop");
}

}  // namespace multum::cli
