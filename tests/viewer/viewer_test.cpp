#include "cli/viewer/viewer.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "golden/scenes.hpp"
#include "support/random.hpp"
#include "viewer/fake_display.hpp"

namespace multum::cli::viewer::viewer_test {
namespace {

using test::FakeDisplay;
using test::Picture;

/// Textured balls with three levels, which move.
BakedAssets carousel() {
    static const std::vector scenes = test::golden_scenes();
    return std::ranges::find(scenes, "carousel", &test::GoldenScene::name)->assets;
}

struct Gallery {
    explicit Gallery(Format format = Format::xrgb8888, std::optional<Micros> budget = {},
                     Rotation rotation = Rotation::upright)
        : options{
              .scene{.path = "carousel"}, .size{1, 1}, .format = format, .rotation = rotation, .track_changes = true},
          screen({.shared = options, .screenshots = MULTUM_TEST_SCREENSHOTS}, display),
          exhibit(options, carousel(), budget, pool) {
        display.format = format;
    }

    Picture show() {
        screen.show(exhibit, state);
        return display.picture();
    }

    posix::ThreadPool pool{1};
    FakeDisplay display;
    Options options;
    Screen screen;
    Exhibit exhibit;
    State state{.overlay = Detail::off};
};

TEST_CASE("a split screen has the frame with mipmaps and LOD on its left, and the one without on its right") {
    for (const Format format : {Format::xrgb8888, Format::rgb565}) {
        Gallery gallery(format);
        gallery.display.width = 160;
        gallery.display.height = 100;
        const Picture with = gallery.show();
        gallery.state.split = true;
        const test::Painter split = test::pixels_of(gallery.show());
        gallery.state = modes.back().applied_to(State{.overlay = Detail::off});
        const Picture without = gallery.show();

        const std::array sides{test::pixels_of(with), test::pixels_of(without)};
        std::array<int, 2> telling{};
        for (std::uint32_t y = 0; y < 60; ++y) {  // above the labels
            for (std::uint32_t x = 0; x < 160; ++x) {
                if (x == 79 || x == 80) continue;
                REQUIRE(split(x, y) == sides[x / 80](x, y));
                if (sides[0](x, y) != sides[1](x, y)) ++telling[x / 80];
            }
        }
        CHECK(std::ranges::min(telling) > 0);
    }
}

TEST_CASE_FIXTURE(Gallery, "a render scale stretches a smaller frame over a canvas of any size") {
    const test::Painter small = test::pixels_of(show());
    display.width *= 2;
    display.height *= 2;
    state.scale_percent = 50;
    const Picture doubled = test::paint(128, 96, [&](std::uint32_t x, std::uint32_t y) { return small(x / 2, y / 2); });
    CHECK(test::mismatch("render_scale", show(), doubled) == "");

    state = {.split = true, .scale_percent = least_scale_percent};
    for (const Size size : {Size{1, 1}, {3, 200}, {max_target_size, 2}}) {
        display.width = size.width;
        display.height = size.height;
        state.help = !state.help;
        show();
        CHECK(screen.size() == size);
    }
}

TEST_CASE("painted marks are the renderer's, to the pixel") {
    test::Random random(2);
    std::vector<Mark> marks(80);
    for (Mark& mark : marks) {
        const auto place = [&] { return static_cast<std::int16_t>(random.integer(-20, 70)); };
        const auto side = [&] { return static_cast<std::uint16_t>(random.below(40)); };
        mark = {random.bits(), place(), place(), side(), side(), random.bits()};
        mark.pattern = random.one_in(3) ? Mark::solid : mark.pattern * 0x123456789;
        if (random.one_in(3)) mark.colour |= 0xff000000;
    }
    for (const Format format : {Format::xrgb8888, Format::xbgr8888, Format::rgb888, Format::bgr888, Format::argb8888,
                                Format::argb8888_premultiplied}) {
        const auto rotation = static_cast<Rotation>(static_cast<int>(format) % 4);
        Gallery gallery(format, {}, rotation);
        gallery.exhibit.resize(picture_size(gallery.display.canvas(), rotation));
        Shot shot = gallery.exhibit.aim(gallery.state, 0);
        FrameStats stats;
        display::Compositor(rotation).compose(std::array{gallery.exhibit.draw_layer(shot, stats)}, marks,
                                              gallery.display.canvas());
        Picture expected(64, 48, format);
        shot.frame.overlay = marks;
        gallery.exhibit.draw(shot, expected.target());
        CHECK(gallery.display.picture().channels() == expected.channels());
    }
}

TEST_CASE("painted marks blend each channel of the 16-bit formats") {
    for (const Format format : {Format::rgb565, Format::rgb565_be, Format::bgr565, Format::bgr565_be}) {
        FakeDisplay display;
        display.format = format;
        const std::array<Mark, 2> marks{{{.width = 64, .height = 48, .colour = 0xffff00ff},
                                         {.x = 3, .width = 11, .height = 1, .colour = 0x4000ffff}}};
        display::Compositor().compose({}, marks, display.canvas());
        const test::Painter pixel = test::pixels_of(display.picture());
        for (std::uint32_t x = 0; x < 16; ++x) CHECK(pixel(x, 0) == (x >= 3 && x < 14 ? 0xbd41ff : 0xff00ff));
    }
}

TEST_CASE("a turned screen shows the upright picture, when it is scaled and split too") {
    const auto shown = [](Rotation rotation) {
        Gallery gallery(Format::rgb565_be, {}, rotation);
        gallery.display.width = is_sideways(rotation) ? 100 : 160;
        gallery.display.height = is_sideways(rotation) ? 160 : 100;
        gallery.state = {.overlay = Detail::off, .split = true, .divider = 0.3, .scale_percent = 50};
        return gallery.show();
    };
    const test::Painter upright = test::pixels_of(shown(Rotation::upright));
    const auto check = [&](Rotation rotation, const test::Painter& turned) {
        const Picture picture = shown(rotation);
        CHECK(test::mismatch("turned", picture, test::paint(picture.width(), picture.height(), turned)) == "");
    };
    check(Rotation::quarter, [&](std::uint32_t x, std::uint32_t y) { return upright(y, 99 - x); });
    check(Rotation::half, [&](std::uint32_t x, std::uint32_t y) { return upright(159 - x, 99 - y); });
    check(Rotation::three_quarters, [&](std::uint32_t x, std::uint32_t y) { return upright(159 - y, x); });
}

TEST_CASE("a screen that is sent only changes keeps up with one that is sent everything") {
    std::array<Gallery, 2> galleries;
    auto& [sparing, lavish] = galleries;
    lavish.display.takes_changes = false;
    lavish.options.track_changes = false;
    Exhibit untracked(lavish.options, carousel(), {}, lavish.pool);
    for (Gallery& gallery : galleries) gallery.display.width = 200;

    test::Random random(3);
    for (int step = 0; step < 40; ++step) {
        const State state{.time = random.one_in(3) ? 300'000 : 0,
                          .overlay = Detail::off,
                          .scale_percent = random.one_in(2) ? 100U : 50U,
                          .wants_screenshot = step % 16 == 9};
        std::filesystem::remove_all(MULTUM_TEST_SCREENSHOTS);  // so that both notices name one file
        sparing.screen.show(sparing.exhibit, state);
        std::filesystem::remove_all(MULTUM_TEST_SCREENSHOTS);
        lavish.screen.show(untracked, state);
        REQUIRE(test::mismatch("changes", sparing.display.glass, lavish.display.glass) == "");
    }

    for (const std::uint32_t scale : {100U, 50U}) {
        sparing.state.scale_percent = scale;
        for (int frame = 0; frame < 3; ++frame) {
            sparing.display.time += 10'000'000;  // the notice goes
            sparing.show();
        }
        sparing.display.pixels_sent = 0;
        sparing.show();
        CHECK(sparing.display.pixels_sent == 0);
        sparing.screen.notify("a");
        sparing.show();
        CHECK((sparing.display.pixels_sent > 0 && sparing.display.pixels_sent < 200 * 48 / 3));
    }
}

TEST_CASE_FIXTURE(Gallery, "the four modes are timed on the same shots, whatever the user switches") {
    exhibit.resize({64, 48});
    state.lod.forced_level = 1;
    const Shot seen = exhibit.aim(state, 0);
    Shot empty = seen;
    empty.frame.camera.eye[1] += 1000 * q32_one;
    Trial& trial = exhibit.trial();
    for (int call = 0; call < 15; ++call) {
        trial.draw_next(call % 4 == 0 ? seen : empty, display);
        for (const Panel& panel : trial.panels(0)) CHECK(panel.history->size() == std::max((call + 1) / 4, 1) - 1);
    }
    const auto [both, mip, lod, neither] = trial.panels(0);
    CHECK(neither.triangles == 40 * 194);
    CHECK(mip.triangles == neither.triangles);
    CHECK(both.triangles == lod.triangles);
    CHECK((both.triangles > 0 && both.triangles < 40 * 50));
}

TEST_CASE_FIXTURE(Gallery, "an animation of two seconds loops, while the orbit around it goes on") {
    state.time = 500'000;
    const Shot first = exhibit.aim(state, 0);
    state.time += 22'000'000;
    const Shot later = exhibit.aim(state, 0);
    CHECK(first.pose_time == 500'000);
    CHECK(later.pose_time == 500'000);
    CHECK(later.frame.camera.eye != first.frame.camera.eye);
}

TEST_CASE_FIXTURE(Gallery, "switch distances are drawn on request") {
    const Picture plain = show();
    state.spheres = true;
    CHECK(test::count_differing(show(), plain) > 0);
}

TEST_CASE("a budget lowers the size that is drawn, and the canvas stays filled") {
    Gallery gallery(Format::xrgb8888, 1000);
    gallery.display.tick = 1000;
    for (int frame = 0; frame < 8; ++frame) gallery.show();
    CHECK(gallery.exhibit.steered(gallery.exhibit.aim(gallery.state, 0)).frame.width == 16);
    CHECK(test::pixels_of(gallery.show())(63, 47) == (Frame{}.background & 0xffffff));
}

TEST_CASE("vsync paces frames, and work on the side takes the spare time and a quarter of the rest") {
    FakeDisplay display;
    Pacer pacer(display);
    for (const Micros drawing : {3000, 12'000, 1000}) {
        display.time += drawing;
        CHECK(pacer.present(true) == FakeDisplay::period);
        REQUIRE(pacer.has_time_to_spare());
        display.time += 5000;
        pacer.spend(5000);
    }
    display.time += 45'000;
    CHECK(pacer.present(true) == 50'000);
    CHECK(pacer.present(true) == FakeDisplay::period);

    const Micros start = display.time;
    Micros aside = 0;
    for (int frame = 0; frame < 1000; ++frame) {
        display.time += 4000;
        pacer.present(false);
        if (!pacer.has_time_to_spare()) continue;
        display.time += 30'000;
        aside += 30'000;
        pacer.spend(30'000);
    }
    CHECK(100 * aside / (display.time - start) == doctest::Approx(24).epsilon(0.1));
}

struct Running {
    void step(int count = 1) {
        for (int i = 0; i < count || viewer.is_loading(); ++i) REQUIRE(viewer.step());
    }

    posix::ThreadPool pool{1};
    FakeDisplay display;
    Viewer viewer{{.shared{.scene{.path = MULTUM_TEST_MODEL}}, .start{.overlay = Detail::off}}, display, pool};
};

TEST_CASE_FIXTURE(Running, "time runs by the display, and stands still in a pause or while hidden") {
    viewer.step();
    CHECK(display.title == "pyramid.gltf - loading - multum");
    step();
    step(3);
    const Micros time = viewer.state().time;
    step(5);
    CHECK(viewer.state().time == time + (5 * FakeDisplay::period));

    display.events.emplace_back(display::VisibilityChange{false});
    const int presented = display.presented;
    step(50);
    CHECK(display.presented == presented);
    display.events.emplace_back(display::VisibilityChange{true});
    step(2);
    display.press(' ');
    display.press('f');
    step(5);
    CHECK(viewer.state().time == time + (7 * FakeDisplay::period));
    CHECK(display.fullscreen);
    display.events.emplace_back(display::Quit{});
    CHECK(!viewer.step());
}

TEST_CASE_FIXTURE(Running, "a dropped file replaces the scene only if it loads") {
    step();
    display.press('l');
    display.events.emplace_back(display::WheelTurn{1});
    display.events.emplace_back(display::FileDrop{"missing.glb"});
    step();
    step();
    CHECK(display.title == "pyramid.gltf - 64x48 mip - multum");
    CHECK(viewer.state().rig);

    display.events.emplace_back(display::FileDrop{MULTUM_TEST_MODEL});
    display.events.emplace_back(display::FileDrop{"its texture.png"});
    step();
    CHECK(!viewer.state().rig);
    CHECK(viewer.state().time == 0);
}

TEST_CASE("a finger on a turned screen lands where the picture is") {
    for (const auto& [rotation, divider] :
         {std::pair(Rotation::quarter, 0.9), {Rotation::half, 0.8}, {Rotation::three_quarters, 0.1}}) {
        posix::ThreadPool pool(1);
        FakeDisplay display;
        Viewer viewer({.shared{.scene{.path = MULTUM_TEST_MODEL}, .rotation = rotation}, .start{.split = true}},
                      display, pool);
        while (viewer.is_loading()) viewer.step();
        using Phase = display::PointerChange::Phase;
        display.events.emplace_back(display::PointerChange{.phase = Phase::down, .x = 0.5, .y = 0.5});
        display.events.emplace_back(display::PointerChange{.phase = Phase::moved, .x = 0.2, .y = 0.9});
        viewer.step();
        CHECK(viewer.state().divider == doctest::Approx(divider));
    }
}

TEST_CASE("a first scene that does not load ends the viewer with the cause") {
    posix::ThreadPool pool(1);
    FakeDisplay display;
    Viewer viewer({.shared{.scene{.path = "missing.glb"}}}, display, pool);
    const auto run = [&] {
        while (viewer.is_loading()) viewer.step();
    };
    CHECK_THROWS_WITH(run(), doctest::Contains("missing.glb"));
}

}  // namespace
}  // namespace multum::cli::viewer::viewer_test
