#include <SDL.h>
#include <doctest/doctest.h>

#include <algorithm>

#include "cli/viewer/viewer.hpp"
#include "sdl2/window.hpp"

namespace multum::sdl2::sdl2_test {
namespace {

using display::PointerChange;

/// A window on SDL's driver that shows nothing.
struct Hidden {
    explicit Hidden(Format format = Format::xrgb8888) {
        SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
        window = open_window(200, 100, format);
        while (window->next_event()) {
        }
    }

    /// What the window makes of an event, if that is a `T`.
    template <class T>
    std::optional<T> sent(SDL_Event event) {
        REQUIRE(SDL_PushEvent(&event) == 1);
        std::optional<T> result;
        for (int poll = 0; poll < 2; ++poll) {  // the first may end at SDL's mark from an earlier round
            const std::optional<display::Event> made = window->next_event();
            if (made) result = std::get<T>(*made);
        }
        return result;
    }

    static SDL_Window* sdl_window() {
        SDL_Window* found = nullptr;
        for (Uint32 id = 1; found == nullptr; ++id) found = SDL_GetWindowFromID(id);
        return found;
    }

    std::unique_ptr<display::Display> window;
};

TEST_CASE_FIXTURE(Hidden, "keys count once, and not as part of a shortcut") {
    using display::KeyChange;
    CHECK(sent<KeyChange>({.key{.type = SDL_KEYDOWN, .keysym{.sym = SDLK_m, .mod = KMOD_CAPS}}}).value().key == U'm');
    CHECK(sent<KeyChange>({.key{.type = SDL_KEYDOWN, .keysym{.sym = SDLK_F1}}}).value().key == U'h');
    CHECK(!sent<KeyChange>({.key{.type = SDL_KEYDOWN, .repeat = 1, .keysym{.sym = SDLK_m}}}));
    CHECK(!sent<KeyChange>({.key{.type = SDL_KEYDOWN, .keysym{.sym = SDLK_TAB, .mod = KMOD_LALT}}}));
    CHECK(!sent<KeyChange>({.key{.type = SDL_KEYUP, .keysym{.sym = SDLK_w, .mod = KMOD_LALT}}}).value().pressed);
}

TEST_CASE_FIXTURE(Hidden, "a touch counts once, though SDL repeats it as a click") {
    const auto finger = sent<PointerChange>({.tfinger{.type = SDL_FINGERDOWN, .fingerId = 5, .x = 0.25F, .y = 0.5F}});
    CHECK(finger.value().tool == PointerChange::Tool::finger);
    CHECK(finger.value().finger == 5);
    CHECK(finger.value().x == 0.25);
    CHECK(!sent<PointerChange>({.button{.type = SDL_MOUSEBUTTONDOWN, .which = SDL_TOUCH_MOUSEID, .button = 1}}));

    CHECK(!sent<PointerChange>({.motion{.type = SDL_MOUSEMOTION, .x = 5}}));
    const auto mouse = sent<PointerChange>({.motion{.type = SDL_MOUSEMOTION, .state = SDL_BUTTON_RMASK, .y = 49}});
    CHECK(mouse.value().tool == PointerChange::Tool::other_button);
    CHECK(mouse.value().y == doctest::Approx(0.495));
}

TEST_CASE_FIXTURE(Hidden, "drops, and going to the background and back, come through") {
    CHECK(sent<display::FileDrop>({.drop{.type = SDL_DROPFILE, .file = SDL_strdup("a b.glb")}}).value().path ==
          "a b.glb");
    CHECK(!sent<display::FileDrop>({.drop{.type = SDL_DROPTEXT, .file = SDL_strdup("words")}}));
    CHECK(!sent<display::VisibilityChange>({.type = SDL_APP_WILLENTERBACKGROUND}).value().visible);
    CHECK(sent<display::VisibilityChange>({.type = SDL_APP_DIDENTERFOREGROUND}).value().visible);
}

TEST_CASE("a canvas is the window's own surface where it can be, and is converted or stretched where not") {
    for (const Format format : {Format::xrgb8888, Format::rgb565}) {
        for (const int width : {300, 5000}) {
            const Hidden hidden(format);
            SDL_Window* window = Hidden::sdl_window();
            SDL_SetWindowSize(window, width, 8);
            const display::Canvas canvas = hidden.window->canvas();
            const SDL_Surface* surface = SDL_GetWindowSurface(window);
            CHECK(canvas.width == (width == 300 ? 300 : 2500));
            CHECK((canvas.target.pixels.data() == surface->pixels) == (width == 300 && format == Format::xrgb8888));
            SDL_memset(canvas.target.pixels.data(), 0xff, canvas.target.pixels.size());
            hidden.window->present(true);
            CHECK((static_cast<const Uint32*>(surface->pixels)[(8 * width) - 1] & 0xf8f8f8) == 0xf8f8f8);
        }
    }
}

/// The whole viewer in such a window, as the Android app runs it.
struct App : Hidden {
    explicit App(Format format = Format::xrgb8888) : Hidden(format) {
        while (viewer.is_loading()) step();
        step();
    }

    void step() { REQUIRE(viewer.step()); }
    void send(SDL_Event event) {
        REQUIRE(SDL_PushEvent(&event) == 1);
        step();
        step();
    }
    void touch(Uint32 type, SDL_FingerID finger, float x, float y) {
        send({.tfinger{.type = type, .fingerId = finger, .x = x, .y = y}});
    }
    [[nodiscard]] Vec3 eye() const { return viewer.state().rig.value().camera().eye; }
    [[nodiscard]] static std::span<Uint32> pixels() {
        const SDL_Surface& surface = *SDL_GetWindowSurface(sdl_window());
        return {static_cast<Uint32*>(surface.pixels), static_cast<std::size_t>(surface.w * surface.h)};
    }

    posix::ThreadPool pool{1};
    cli::viewer::Viewer viewer{{.shared{.scene{.path = MULTUM_TEST_MODEL},
                                        .animation = "none",
                                        .camera{.eye{{0, 0, 4}}, .target{{0, 0, 0}}},
                                        .look{.background = 0xffff8200}},
                                .start{.overlay = cli::viewer::Detail::off, .vsync = false}},
                               *window,
                               pool};
};

TEST_CASE("every format shows its colours in the window, at any render scale") {
    for (std::size_t format = 0; format < format_layouts.size(); ++format) {
        App app(static_cast<Format>(format));
        for (int scale = 0; scale < 2; ++scale) {
            const Uint32 corner = App::pixels().front();
            CHECK((corner & 0xff00ff) == 0xff0000);
            CHECK(std::abs(static_cast<int>(corner >> 8 & 255) - 0x82) <= 4);
            app.send({.key{.type = SDL_KEYDOWN, .keysym{.sym = SDLK_MINUS}}});
        }
    }
}

TEST_CASE_FIXTURE(App, "a tap opens the help, a finger turns the camera, and a pinch zooms") {
    touch(SDL_FINGERDOWN, 1, 0.5F, 0.5F);
    touch(SDL_FINGERUP, 1, 0.5F, 0.5F);
    CHECK(viewer.state().help);
    send({.key{.type = SDL_KEYDOWN, .keysym{.sym = SDLK_AC_BACK}}});
    CHECK(!viewer.state().help);

    touch(SDL_FINGERDOWN, 1, 0.4F, 0.5F);
    touch(SDL_FINGERDOWN, 2, 0.6F, 0.5F);
    touch(SDL_FINGERMOTION, 2, 0.8F, 0.5F);
    CHECK(static_cast<double>(eye()[2]) / q32_one == doctest::Approx(2));
    touch(SDL_FINGERUP, 2, 0.8F, 0.5F);
    const Vec3 before = eye();
    touch(SDL_FINGERMOTION, 1, 0.5F, 0.5F);
    touch(SDL_FINGERUP, 1, 0.5F, 0.5F);
    CHECK(eye()[0] < before[0] - q32_one);
    CHECK(!viewer.state().help);
}

TEST_CASE_FIXTURE(App, "in the background nothing is drawn, time stands still and fingers are let go") {
    touch(SDL_FINGERDOWN, 1, 0.5F, 0.5F);
    send({.type = SDL_APP_WILLENTERBACKGROUND});
    const Micros time = viewer.state().time;
    std::ranges::fill(pixels(), 1);
    send({.type = SDL_APP_DIDENTERBACKGROUND});
    CHECK(std::ranges::count(pixels(), 1) == 200 * 100);
    CHECK(viewer.state().time == time);

    SDL_SetWindowSize(sdl_window(), 100, 200);  // the phone was turned meanwhile
    send({.type = SDL_APP_DIDENTERFOREGROUND});
    CHECK(viewer.state().time > time);
    CHECK(std::string_view(SDL_GetWindowTitle(sdl_window())).find("100x200") != std::string_view::npos);
    CHECK((pixels().front() & 0xffffff) == 0xff8200);
    const Vec3 before = eye();
    touch(SDL_FINGERMOTION, 1, 0.9F, 0.9F);
    CHECK(eye() == before);
}

}  // namespace
}  // namespace multum::sdl2::sdl2_test
