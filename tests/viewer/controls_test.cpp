#include "cli/viewer/controls.hpp"

#include <doctest/doctest.h>

#include <multum/convert.hpp>

#include "cli/viewer/help.hpp"
#include "support/random.hpp"

namespace multum::cli::viewer::controls_test {
namespace {

using display::PointerChange;
using source::Double3;
using Phase = PointerChange::Phase;
using Tool = PointerChange::Tool;
namespace keys = display::keys;

/// Looks at the origin from 10 units along +Z, on a square canvas whose height spans 10 units there.
struct Desk {
    explicit Desk(const Lens& lens = {.half_height = q32_one / 2}) {
        controls.look_at({{720, 720}, *Camera::look_at(to_vec3({0, 0, 10}), {}, lens), {}});
    }

    void press(display::Key key, Micros held = 0) {
        controls.take(display::KeyChange{key, true});
        controls.advance(held);
        controls.take(display::KeyChange{key, false});
    }
    void drag(Tool tool, double x, double y, double to_x, double to_y) {
        controls.take(PointerChange{Phase::down, tool, 0, x, y});
        controls.take(PointerChange{Phase::moved, tool, 0, to_x, to_y});
        controls.take(PointerChange{Phase::up, tool, 0, to_x, to_y});
    }
    void tap(Tool tool, double x, double y) { drag(tool, x, y, x + 0.001, y); }

    [[nodiscard]] bool eye_is_at(const Double3& place) const {
        const Double3 eye = from_vec3(state.rig.value().camera().eye);
        return std::hypot(eye[0] - place[0], eye[1] - place[1], eye[2] - place[2]) < 1e-6;
    }

    State state;
    Controls controls{state};
};

TEST_CASE_FIXTURE(Desk, "a drag orbits the pivot, or turns a flying camera in its place") {
    drag(Tool::main_button, 0.2, 0.5, 0.2 + (std::numbers::pi / 6), 0.5);
    CHECK(eye_is_at({-10, 0, 0}));
    drag(Tool::finger, 0.5, 0, 0.5, 1);
    CHECK(eye_is_at({0, 10, 0}));  // and no further than straight above

    press('p');
    CHECK(!state.rig);
    press(keys::tab);
    drag(Tool::main_button, 0.2, 0.5, 0.7, 0.4);
    CHECK(eye_is_at({0, 0, 10}));
    CHECK(state.rig->camera().back[0] < 0);
    CHECK(state.rig->camera().back[1] < 0);
}

TEST_CASE_FIXTURE(Desk, "what is at the pivot follows a pan and a pinch") {
    drag(Tool::other_button, 0.5, 0.5, 0.6, 0.7);
    CHECK(eye_is_at({-1, 2, 10}));

    press('p');
    controls.take(PointerChange{Phase::down, Tool::finger, 7, 0.4, 0.5});
    controls.take(PointerChange{Phase::down, Tool::finger, 9, 0.6, 0.5});
    controls.take(PointerChange{Phase::moved, Tool::finger, 9, 0.8, 0.5});
    controls.take(PointerChange{Phase::up, Tool::finger, 9, 0.8, 0.5});
    controls.take(PointerChange{Phase::up, Tool::finger, 7, 0.4, 0.5});
    CHECK(eye_is_at({-1, 0, 5}));
    CHECK(!state.help);
}

TEST_CASE_FIXTURE(Desk, "keys move the camera while they are held and the window has the focus") {
    controls.advance(100'000);
    CHECK(!state.rig);
    press('d', 250'000);
    controls.advance(250'000);
    CHECK(eye_is_at({1, 0, 10}));
    controls.take(display::KeyChange{keys::shift, true});
    press('e', 10'000'000);  // counts as a quarter of a second
    CHECK(eye_is_at({1, 4, 10}));
    press('w', 250'000);
    CHECK(eye_is_at({1, 4, 4}));
    controls.take(display::KeyChange{'a', true});
    controls.release_all();
    controls.advance(250'000);
    CHECK(eye_is_at({1, 4, 4}));
}

TEST_CASE("the wheel scales an orthographic view") {
    Desk desk(orthographic_lens(5, 1, 20));
    desk.controls.take(display::WheelTurn{2});
    CHECK(desk.eye_is_at({0, 0, 10}));
    CHECK(from_q32(desk.state.rig->camera().lens.half_height) == doctest::Approx(5 / 1.15 / 1.15));
}

TEST_CASE_FIXTURE(Desk, "the divider is dragged only from nearby, and leaves the camera on its path") {
    press('x');
    drag(Tool::finger, 0.54, 0.3, 0.2, 0.9);
    CHECK(state.divider == 0.2);
    drag(Tool::main_button, 0.21, 0.3, -3, 0.3);
    CHECK(state.divider == 0);
    CHECK(!state.rig);
    drag(Tool::main_button, 0.5, 0.3, 0.7, 0.3);
    CHECK(state.divider == 0);
    CHECK(state.rig);
}

TEST_CASE_FIXTURE(Desk, "keys change what they name") {
    state.coarsest_level = 2;
    for (const display::Key key : {'m', 'l', 'y', 'v', '-', '-', ' '}) press(key);
    CHECK(state.filter == Filter::bilinear);
    CHECK(state.lod.forced_level == 0);
    CHECK(state.lod.hysteresis == 0);
    CHECK(state.view == View::mip_level);
    CHECK(state.scale_percent == 67);
    CHECK(state.paused);
    for (const display::Key key : {'t', 'n', 'n', 'y', '+', '+', '+'}) press(key);
    CHECK(state.filter == Filter::nearest_mip);
    CHECK(state.lod.forced_level == 2);
    CHECK(state.lod.hysteresis == q32_one / 4);
    CHECK(state.scale_percent == 100);
    press('n');
    CHECK(state.lod.forced_level == -1);

    for (const display::Key key : {U'f', U'h', keys::escape}) press(key);
    CHECK((!state.help && state.fullscreen));
    press(keys::escape);
    CHECK((!state.fullscreen && !state.wants_quit));
    press(keys::escape);
    CHECK(state.wants_quit);
}

TEST_CASE("every line of the help fits the screen, and a finger alone can work it") {
    for (const Size size : {Size{240, 240}, {320, 240}, {480, 320}, {1280, 720}, {1080, 1920}}) {
        std::set<const Command*> reached;
        for (std::uint32_t y = 0; y < size.height; y += 4) {
            for (const double x : {0.4, 0.6}) reached.insert(help_line_at(size, x, (y + 0.5) / size.height));
        }
        reached.erase(nullptr);
        CHECK(reached.size() == commands().size());
    }
    Desk desk;
    desk.tap(Tool::main_button, 0.5, 0.5);
    CHECK(!desk.state.help);
    desk.tap(Tool::finger, 0.5, 0.5);
    REQUIRE(desk.state.help);
    double y = 0;
    while (help_line_at({720, 720}, 0.4, y) == nullptr) y += 0.01;
    desk.tap(Tool::finger, 0.4, y);
    CHECK(desk.state.filter == Filter::bilinear);
    desk.tap(Tool::finger, 0.01, 0.5);
    CHECK((!desk.state.help && !desk.state.rig));
}

TEST_CASE("no input leads to a camera that the renderer would refuse") {
    test::Random random(4);
    Desk desk({.near = 1});
    for (int i = 0; i < 3000; ++i) {
        desk.controls.take(PointerChange{static_cast<Phase>(random.below(3)), static_cast<Tool>(random.below(3)),
                                         random.below(3), random.real(-9, 9), random.real(-9, 9)});
        desk.controls.take(display::WheelTurn{random.real(-900, 900)});
        if (random.one_in(50)) desk.press(keys::tab);
        if (!desk.state.rig) continue;
        const Camera camera = desk.state.rig->camera();
        REQUIRE(camera.lens.near > 0);
        REQUIRE(std::hypot(from_q30(camera.up[0]), from_q30(camera.up[1]), from_q30(camera.up[2])) ==
                doctest::Approx(1));
    }
}

}  // namespace
}  // namespace multum::cli::viewer::controls_test
