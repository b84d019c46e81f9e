#include "sdl2/window.hpp"

#include <algorithm>
#include <stdexcept>
#include <string_view>

#include "sdl2/events.hpp"

namespace multum::sdl2 {
namespace {

constexpr int usual_refresh_rate = 60;

void check(bool succeeded, const char* action) {
    if (!succeeded) throw std::runtime_error(std::string("cannot ") + action + ": " + SDL_GetError());
}

/// The viewer's frames are opaque. SDL has no big-endian formats, so those bytes are swapped before it sees them.
Uint32 sdl_format_of(Format format) {
    const FormatLayout& layout = layout_of(format);
    if (layout.bytes == 2) return layout.red_low ? SDL_PIXELFORMAT_BGR565 : SDL_PIXELFORMAT_RGB565;
    if (layout.bytes == 3) return layout.red_low ? SDL_PIXELFORMAT_RGB24 : SDL_PIXELFORMAT_BGR24;
    return layout.red_low ? SDL_PIXELFORMAT_XBGR8888 : SDL_PIXELFORMAT_XRGB8888;
}

Uint32 without_alpha(Uint32 format) {
    if (format == SDL_PIXELFORMAT_ARGB8888) return SDL_PIXELFORMAT_XRGB8888;
    return format == SDL_PIXELFORMAT_ABGR8888 ? Uint32{SDL_PIXELFORMAT_XBGR8888} : format;
}

void swap_byte_pairs(const SDL_Surface& surface) {
    const std::span words(static_cast<Uint16*>(surface.pixels),
                          static_cast<std::size_t>(surface.pitch / 2 * surface.h));
    for (Uint16& word : words) word = SDL_Swap16(word);
}

class Video {
public:
    Video() {
        SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
        if (SDL_Init(SDL_INIT_VIDEO) != 0) {
            throw std::runtime_error(std::string("there is no display (") + SDL_GetError() + ')');
        }
    }
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video() { SDL_Quit(); }
};

class Window final : public display::Display {
public:
    Window(int width, int height, Format format) : format_(format) {
        const std::string_view driver = SDL_GetCurrentVideoDriver();
        // Where SDL finds no display, it settles for a driver that shows nothing.
        if ((driver == "offscreen" || driver == "dummy") && SDL_getenv("SDL_VIDEODRIVER") == nullptr) {
            throw std::runtime_error("there is no display");
        }
        // X11 takes frames from shared memory. SDL would copy them through OpenGL, even one that runs on the CPU.
        if (driver == "x11") SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
        window_.reset(SDL_CreateWindow("multum", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, width, height,
                                       SDL_WINDOW_RESIZABLE));
        check(window_ != nullptr, "open a window");
        SDL_StopTextInput();  // or an input method takes the letters
    }

    std::optional<display::Event> next_event() override {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
#if SDL_VERSION_ATLEAST(2, 28, 0)
            // Android may take the GL context from a paused app, and with it the texture that shows the surface.
            if (event.type == SDL_RENDER_DEVICE_RESET) SDL_DestroyWindowSurface(window_.get());
#endif
            int width = 0;
            int height = 0;
            SDL_GetWindowSize(window_.get(), &width, &height);
            if (auto translated = translate(event, width, height)) return translated;
        }
        return std::nullopt;
    }

    display::Canvas canvas() override {
        screen_ = SDL_GetWindowSurface(window_.get());
        check(screen_ != nullptr, "get the window's pixels");
        const SDL_Surface& surface = drawable();
        const auto stride = static_cast<std::size_t>(surface.pitch);
        return {.target{{static_cast<std::byte*>(surface.pixels), stride * surface.h}, stride},
                .width = static_cast<std::uint32_t>(surface.w),
                .height = static_cast<std::uint32_t>(surface.h),
                .format = format_};
    }

    bool present(bool vsync) override {
        if (layout_of(format_).big_endian) swap_byte_pairs(*stand_in_);
        if (stand_in_) check(SDL_BlitScaled(stand_in_.get(), nullptr, screen_, nullptr) == 0, "convert the frame");
        // Only a surface that SDL shows through a renderer of its own can wait for the refresh.
        SDL_Renderer* renderer = SDL_GetRenderer(window_.get());
        if (renderer != nullptr && vsync != asked_for_vsync_) {
            has_vsync_ = SDL_RenderSetVSync(renderer, vsync ? 1 : 0) == 0 && vsync;
            asked_for_vsync_ = vsync;
        }
        // It fails if the window was resized meanwhile, and the next frame makes up for that.
        return SDL_UpdateWindowSurface(window_.get()) == 0 && has_vsync_;
    }

    [[nodiscard]] Micros refresh_period() const override {
        SDL_DisplayMode mode{};
        SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_.get()), &mode);
        const int rate = mode.refresh_rate > 0 ? mode.refresh_rate : usual_refresh_rate;
        return (1'000'000 + (rate / 2)) / rate;
    }

    void set_title(const std::string& title) override { SDL_SetWindowTitle(window_.get(), title.c_str()); }

    void set_fullscreen(bool fullscreen) override {
        SDL_SetWindowFullscreen(window_.get(), fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }

private:
    /// The window's own surface, unless the renderer cannot draw its format or size.
    SDL_Surface& drawable() {
        const Uint32 wanted = sdl_format_of(format_);
        const bool suits = without_alpha(screen_->format->format) == wanted && !layout_of(format_).big_endian;
        const int shrink = 1 + ((std::max(screen_->w, screen_->h) - 1) / static_cast<int>(max_target_size));
        if (suits && shrink == 1) {
            stand_in_.reset();
            return *screen_;
        }
        const int width = std::max(screen_->w / shrink, 1);
        const int height = std::max(screen_->h / shrink, 1);
        if (!stand_in_ || stand_in_->w != width || stand_in_->h != height) {
            stand_in_.reset(SDL_CreateRGBSurfaceWithFormat(0, width, height, 0, wanted));
            check(stand_in_ != nullptr, "make room for a frame");
        }
        return *stand_in_;
    }

    Video video_;
    Format format_;
    std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
    SDL_Surface* screen_ = nullptr;  // the window owns it
    std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> stand_in_{nullptr, SDL_FreeSurface};
    bool asked_for_vsync_ = false;
    bool has_vsync_ = false;
};

}  // namespace

std::unique_ptr<display::Display> open_window(std::uint32_t width, std::uint32_t height, Format format) {
    return std::make_unique<Window>(static_cast<int>(width), static_cast<int>(height), format);
}

}  // namespace multum::sdl2
