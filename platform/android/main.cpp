// The Android app's entry point. It uses only SDL and POSIX, so it runs on Linux too.
#include <SDL.h>

#include <multum/mapped_file.hpp>

#include "cli/viewer/viewer.hpp"
#include "sdl2/window.hpp"

namespace multum::android {
namespace {

/// Phones have far more pixels than their CPUs can fill, or the eye can tell apart.
constexpr std::uint32_t first_scale_percent = 50;

void run(const char* apk_path, std::size_t pack_offset, const char* screenshots) {
    const posix::MappedFile apk(apk_path);
    if (pack_offset >= apk.bytes().size()) throw std::runtime_error("the pack lies outside the APK");
    const cli::viewer::ViewOptions options{
        .shared{.scene{.path = "scene.mpk", .pack = apk.bytes().subspan(pack_offset)}},
        .start{.scale_percent = first_scale_percent, .fullscreen = true},
        .screenshots = screenshots};

    SDL_SetHint(SDL_HINT_ANDROID_TRAP_BACK_BUTTON, "1");  // it acts as Esc
    posix::ThreadPool pool(options.shared.threads);
    const auto window = sdl2::open_window(options.shared.size.width, options.shared.size.height, Format::xrgb8888);
    cli::viewer::Viewer viewer(options, *window, pool);
    while (viewer.step()) {
    }
}

}  // namespace
}  // namespace multum::android

/// The arguments are ViewerActivity's.
int SDL_main(int argc, char* argv[]) {  // NOLINT(readability-identifier-naming)
    try {
        if (argc != 4) throw std::runtime_error("expected the APK, the pack's offset and a folder");
        multum::android::run(argv[1], std::stoul(argv[2]), argv[3]);
        return 0;
    } catch (const std::exception& error) {
        SDL_LogError(SDL_LOG_CATEGORY_APPLICATION, "%s", error.what());
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "multum", error.what(), nullptr);
        return 1;
    }
}
