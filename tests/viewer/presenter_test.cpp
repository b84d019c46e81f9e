#include <sys/wait.h>

#include <csignal>
#include <filesystem>
#include <fstream>

#include "linux/console.hpp"
#include "linux/presenters.hpp"
#include "viewer/fake_drivers.hpp"

namespace multum::test::presenter_test {
namespace {

using doctest::Contains;

/// Draws a background, with a white square at one of several places.
struct Drawer {
    explicit Drawer(const RendererConfig& wanted) : config(wanted) {}

    void draw(int place, const Target& target) {
        const Mark square{.x = static_cast<std::int16_t>(place * 20), .y = 35, .width = 9, .height = 9};
        REQUIRE(renderer.draw(scene, {.background = 0xffe08020, .overlay{&square, 1}}, target));
    }

    [[nodiscard]] Picture expected(int place) const {
        const bool sideways = is_sideways(config.rotation);
        Picture picture(sideways ? config.height : config.width, sideways ? config.width : config.height,
                        config.format);
        Drawer(config).draw(place, picture.target());
        return picture;
    }

    RendererConfig config;
    Assets assets;
    std::vector<std::byte> scene_memory{Scene::memory_needed(assets)};
    Scene scene = *Scene::create(assets, scene_memory);
    std::vector<std::byte> memory{Renderer::memory_needed(config, assets)};
    Renderer renderer = *Renderer::create(config, assets, memory);
};

std::unique_ptr<FakeFb> fb_565() {
    return std::make_unique<FakeFb>(16, fb_bitfield{11, 5}, fb_bitfield{5, 6}, fb_bitfield{0, 5});
}

TEST_CASE("fbdev: each layout of the driver's gets the right channels, and nothing outside the visible part") {
    const std::array<fb_bitfield, 3> low_to_high_16{{{0, 5}, {5, 6}, {11, 5}}};
    const std::array<fb_bitfield, 3> low_to_high{{{0, 8}, {8, 8}, {16, 8}}};
    for (const std::uint32_t bits : {16U, 24U, 32U}) {
        for (const std::size_t red : {0U, 2U}) {
            const auto& fields = bits == 16 ? low_to_high_16 : low_to_high;
            auto device = std::make_unique<FakeFb>(bits, fields[red], fields[1], fields[2 - red]);
            const FakeFb& fb = *device;
            const auto presenter = board::present_on_fb(std::move(device), nullptr, {});
            Drawer drawer(presenter->fitted({.rotation = red == 0 ? Rotation::quarter : Rotation::upright}));
            drawer.draw(0, presenter->target());
            presenter->present();

            Picture shown(100, 70, presenter->screen().format);
            show(shown, fb.row(0), fb.layout.line_length, {0, 0, 100, 70});
            CHECK(mismatch("fbdev", shown, drawer.expected(0)) == "");
            // By the driver's own description, the top bits of the background, e08020.
            std::uint32_t word = 0;
            std::memcpy(&word, fb.row(69), bits / 8);
            const auto top = [&](const fb_bitfield& field) { return (word >> (field.offset + field.length - 2)) & 3; };
            CHECK(std::array{top(fb.mode.red), top(fb.mode.blue)} == std::array{3U, 0U});

            for (std::size_t y = 0; y < 70; ++y) std::fill_n(fb.row(y), 100 * bits / 8, untouched);
            CHECK(std::ranges::count(fb.memory, untouched) == FakeFb::size);
        }
    }
}

TEST_CASE("fbdev: only changes are written, and they are flushed at once") {
    auto device = fb_565();
    const FakeFb& fb = *device;
    const auto presenter = board::present_on_fb(std::move(device), nullptr, {});
    Drawer drawer(presenter->fitted());
    const auto written_for = [&](int place) {
        std::ranges::fill(fb.memory, untouched);
        drawer.draw(place, presenter->target());
        presenter->present();
        return FakeFb::size - static_cast<std::size_t>(std::ranges::count(fb.memory, untouched));
    };
    CHECK(written_for(0) == 100 * 70 * 2);
    CHECK(written_for(0) == 0);
    CHECK(fb.flushes == 1);
    const std::size_t moved = written_for(4);
    CHECK((moved >= 2 * 9 * 9 * 2 && moved < 100 * 70 * 2 / 3));
    CHECK(fb.flushes == 2);
    CHECK(fb.row(40)[2 * 85] == std::byte{0xff});

    const Sink sink = presenter->target().sink;
    sink.take(sink.context, {90, 60, 1000, 1000});
    sink.take(sink.context, {100, 0, 1, 1});
    CHECK(written_for(4) == 10 * 10 * 2);
}

TEST_CASE("fbdev: a mode that cannot be drawn is refused") {
    const auto open = [](std::unique_ptr<FakeFb> fb) { board::present_on_fb(std::move(fb), nullptr, {}); };
    CHECK_THROWS_WITH(open(std::make_unique<FakeFb>(16, fb_bitfield{10, 5}, fb_bitfield{5, 5}, fb_bitfield{0, 5})),
                      Contains("fbset -depth"));
    auto small = fb_565();
    small->layout.smem_len = 139 * small->layout.line_length;
    CHECK_THROWS_WITH(open(std::move(small)), Contains("does not fit its memory"));
}

TEST_CASE("fbdev: the console is hidden, or else warned of, only if it is on this screen") {
    for (const std::uint32_t console_screen : {0U, 1U}) {
        int warnings = 0;
        const PresenterConfig config{.warn = [&](const std::string& /*text*/) { ++warnings; }};
        const auto open = [&](std::unique_ptr<board::Device> terminal) {
            auto fb = fb_565();
            fb->console_screen = console_screen;
            return board::present_on_fb(std::move(fb), std::move(terminal), config);
        };
        open(nullptr);
        auto terminal = std::make_unique<FakeTerminal>();
        const int file = dup(terminal->descriptor());
        const auto presenter = open(std::move(terminal));
        char mode = 0;
        CHECK(pread(file, &mode, 1, 0) == 1);
        close(file);
        CHECK(mode == (console_screen == 0 ? KD_GRAPHICS : KD_TEXT));
        CHECK(warnings == (console_screen == 0 ? 1 : 0));
    }
}

TEST_CASE("the console comes back at the end, on exit and on a fatal signal, which still ends the process") {
    constexpr int plain_end = -1;
    constexpr int exit_call = 0;
    for (const int ending : {plain_end, exit_call, SIGINT, SIGTERM, SIGHUP}) {
        auto terminal = std::make_unique<FakeTerminal>();
        const std::byte& mode = terminal->memory[0];
        std::fflush(nullptr);
        const pid_t child = fork();
        if (child == 0) {
            if (ending > 0) std::signal(ending, SIG_DFL);
            std::optional<board::GraphicsMode> graphics(std::move(terminal));
            if (mode != std::byte{KD_GRAPHICS}) _exit(1);
            if (ending == exit_call) std::exit(0);
            if (ending > 0) std::raise(ending);
            graphics.reset();
            _exit(0);
        }
        int status = 0;
        waitpid(child, &status, 0);
        if (ending != exit_call) CHECK(status == std::max(ending, 0));
        CHECK(mode == std::byte{KD_TEXT});
    }
}

TEST_CASE("a program's own signal handlers are left alone, and the others are given back") {
    const auto own = +[](int /*number*/) {};
    const auto earlier = std::signal(SIGUSR1, own);
    {
        const board::GraphicsMode graphics(std::make_unique<FakeTerminal>());
        CHECK((std::signal(SIGUSR1, own) == own));
    }
    CHECK((std::signal(SIGUSR1, earlier) == own));
    CHECK((std::signal(SIGUSR2, SIG_DFL) == SIG_DFL));
}

struct Card {
    void open(const PresenterConfig& config = {}) {
        presenter = board::present_on_drm(std::move(device), config);
        const Presenter::Screen& screen = presenter->screen();
        drm.glass.emplace(screen.width, screen.height, screen.format);
    }

    std::unique_ptr<FakeDrm> device = std::make_unique<FakeDrm>();
    FakeDrm& drm = *device;
    std::unique_ptr<Presenter> presenter;
};

TEST_CASE("DRM: the mode and format are the wished ones if the screen has them, and else its own") {
    const auto chosen = [](const PresenterConfig& config, std::uint64_t depth, std::vector<std::uint32_t> fourccs) {
        Card card;
        card.drm.preferred_depth = depth;
        card.drm.fourccs = std::move(fourccs);
        card.open(config);
        const Presenter::Screen& screen = card.presenter->screen();
        return std::to_string(screen.width) + ' ' + std::string(layout_of(screen.format).name) + ' ' +
               std::to_string(screen.refresh_period);
    };
    const std::vector<std::uint32_t> both{DRM_FORMAT_RGB565, DRM_FORMAT_XRGB8888};
    CHECK(chosen({}, 24, both) == "100 xrgb8888 20000");
    CHECK(chosen({}, 16, both) == "100 rgb565 20000");
    CHECK(chosen({.width = 64, .height = 48, .format = Format::rgb565}, 24, both) == "64 rgb565 16667");
    CHECK(chosen({.width = 64, .height = 64, .format = Format::bgr565}, 24, both) == "100 xrgb8888 20000");
    CHECK(chosen({}, 24, {DRM_FORMAT_C8, DRM_FORMAT_RGB888}) == "100 bgr888 20000");
    CHECK_THROWS_WITH(chosen({}, 8, {DRM_FORMAT_C8}), Contains("neither RGB565"));
}

TEST_CASE("DRM: padded buffers take turns, none is drawn while in use, and damage alone keeps the screen right") {
    for (const auto& [depth, has_damage] : {std::pair(16U, true), {24U, true}, {16U, false}}) {
        Card card;
        FakeDrm& drm = card.drm;
        drm.preferred_depth = depth;
        drm.has_damage = has_damage;
        card.open();
        Drawer drawer(card.presenter->fitted());
        for (int place = 0; place < 5; ++place) {
            drawer.draw(place, card.presenter->target());
            const std::uint32_t on_screen = drm.crtc->fb_id;
            CHECK(card.presenter->present());
            CHECK(drm.pending != on_screen);
            if (place == 0) continue;
            CHECK(mismatch("drm", *drm.glass, drawer.expected(place - 1)) == "");
            CHECK((drm.damage.front().y1 > 0) == has_damage);
        }
        CHECK(drm.blobs == 0);
        const auto crtc = drm.crtc;
        card.presenter.reset();
        CHECK(crtc->fb_id == FakeDrm::console);
    }
}

TEST_CASE_FIXTURE(Card, "DRM: a still frame is not sent, and the changes of a skipped one go with the next") {
    open();
    Drawer drawer(presenter->fitted());
    const auto send = [&](int place, bool vsync) {
        drawer.draw(place, presenter->target());
        presenter->present(vsync);
    };
    std::array<std::byte, 32> event{};
    send(0, false);
    send(4, false);
    drm.read(event, 1);
    CHECK(mismatch("drm_busy", *drm.glass, drawer.expected(0)) == "");
    drm.pending = drm.crtc->fb_id;  // for the presenter to hear of
    send(4, true);
    drm.read(event, 1);
    CHECK(mismatch("drm_caught_up", *drm.glass, drawer.expected(4)) == "");
    send(4, true);
    CHECK(drm.pending == 0);
    CHECK_THROWS_WITH(send(1, true), Contains("stopped taking frames"));
}

TEST_CASE_FIXTURE(Card, "DRM: a screen that is unplugged or taken gives advice") {
    SUBCASE("unplugged") {
        drm.is_connected = false;
        CHECK_THROWS_WITH(open(), Contains("check the cable"));
    }
    SUBCASE("taken") {
        drm.is_taken = true;
        CHECK_THROWS_WITH(open(), Contains("Ctrl+Alt+F3"));
    }
}

TEST_CASE("the search names each device that it tried, DRM first, with what to do") {
    namespace fs = std::filesystem;
    using Kind = PresenterConfig::Kind;
    const std::string folder = fs::temp_directory_path() / ("multum-devices-" + std::to_string(getpid()));
    const auto faults = [&](const PresenterConfig& config) -> std::string {
        try {
            board::find_presenter(folder, config);
        } catch (const std::runtime_error& error) {
            return error.what();
        }
        return {};
    };
    CHECK(faults({}).find("dtoverlay") != std::string::npos);
    CHECK(faults({.kind = Kind::fb, .device = folder + "/fb7"}).find("fb7: cannot open it: No such file") !=
          std::string::npos);

    fs::create_directories(folder + "/dri");
    for (const char* name : {"/fb10", "/fb2", "/fbx", "/dri/card1", "/dri/renderD128"}) std::ofstream{folder + name};
    const std::string all = faults({});
    CHECK(std::ranges::count(all, '\n') == 2);
    CHECK(all.starts_with(folder + "/dri/card1: "));
    CHECK(all.find("/fb2: ") < all.find("/fb10: "));
    CHECK(faults({.kind = Kind::fb}).starts_with(folder + "/fb2: "));
    fs::remove_all(folder);
}

}  // namespace
}  // namespace multum::test::presenter_test
