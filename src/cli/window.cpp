#include "cli/window.hpp"

#include <dlfcn.h>

#include "sdl2/module.hpp"

namespace multum::cli {

bool can_open_window() { return true; }

std::unique_ptr<display::Display> open_window(Size size, Format format) {
    namespace fs = std::filesystem;
    const fs::path file = fs::read_symlink("/proc/self/exe").replace_filename("multum-sdl2.so");
    if (!fs::exists(file)) {
        throw std::runtime_error("the window was left out: there is no " + file.string() +
                                 ", which is built where SDL2 is installed (libsdl2-dev)");
    }
    void* module = dlopen(file.c_str(), RTLD_NOW);
    void* entry = module != nullptr ? dlsym(module, "multum_open_window") : nullptr;
    if (entry == nullptr) throw std::runtime_error(dlerror());
    const auto open = reinterpret_cast<decltype(&multum_open_window)>(entry);
    return std::unique_ptr<display::Display>(open(size.width, size.height, format));
}

}  // namespace multum::cli
