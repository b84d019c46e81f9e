#include "cli/view.hpp"

#include <algorithm>
#include <cstdlib>
#include <format>

#include "cli/diagnostics.hpp"
#include "cli/report/facts.hpp"
#include "cli/values.hpp"
#include "cli/viewer/viewer.hpp"
#include "cli/window.hpp"
#include "linux/board_display.hpp"

namespace multum::cli {
namespace {

using viewer::DisplayChoice;

bool has_desktop() {
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"}, [](const char* name) {
        const char* value = std::getenv(name);
        return value != nullptr && *value != '\0';
    });
}

std::unique_ptr<display::Display> open_board(PresenterConfig config) {
    config.warn = [](const std::string& warning) { print_diagnostic("warning: " + warning); };
    auto display = std::make_unique<board::BoardDisplay>(config);
    const Presenter::Screen& screen = display->screen();
    const Size size{screen.width, screen.height};
    print_diagnostic(
        std::format("showing on {}, {} {}; Esc quits", screen.device, describe(size), name_of(screen.format)));
    if (config.width != 0 && Size{config.width, config.height} != size) {
        config.warn("the screen cannot take that --size; --scale draws fewer pixels");
    }
    if (config.format.value_or(screen.format) != screen.format) config.warn("the screen cannot take that --format");
    return display;
}

std::unique_ptr<display::Display> open_display(const DisplayChoice& choice, const Options& options) {
    using Kind = DisplayChoice::Kind;
    const bool in_window =
        choice.kind == Kind::automatic ? can_open_window() && has_desktop() : choice.kind == Kind::window;
    try {
        return in_window ? open_window(options.target_size(), options.format) : open_board(choice.board);
    } catch (const std::runtime_error& error) {
        const bool searched = choice.kind == Kind::automatic && !in_window;
        const char* nothing_found = can_open_window()
                                        ? "there is no desktop, and no display of another kind:\n"
                                        : "this program has no window, and found no display of another kind:\n";
        throw std::runtime_error((searched ? nothing_found : "") + std::string(error.what()) +
                                 "\nThese need no display: multum render, multum bench and multum compare.");
    }
}

}  // namespace

void view(const viewer::ViewOptions& options) {
    check_camera(options.shared.camera);
    posix::ThreadPool pool(options.shared.threads);
    std::unique_ptr<display::Display> display = open_display(options.display, options.shared);
    viewer::Viewer viewer(options, *display, pool);
    while (viewer.step()) {
    }
    display.reset();  // at once, while a load may take a moment to stop
}

DisplayChoice parse_display(std::string_view text) {
    if (text == "window") return {.kind = DisplayChoice::Kind::window};
    const std::string_view name = text.substr(0, text.find(':'));
    const std::string_view device = text.substr(std::min(name.size() + 1, text.size()));
    if ((name != "drm" && name != "fb") || (device.empty() && name != text)) {
        throw UsageError("expected window, drm, fb, drm:DEVICE or fb:DEVICE, such as fb:/dev/fb1");
    }
    return {.kind = DisplayChoice::Kind::board,
            .board{.kind = name == "drm" ? PresenterConfig::Kind::drm : PresenterConfig::Kind::fb,
                   .device = std::string(device)}};
}

}  // namespace multum::cli
