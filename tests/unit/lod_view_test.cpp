#include <doctest/doctest.h>

#include <atomic>
#include <functional>
#include <random>
#include <thread>

#include <multum/lod_residency.hpp>

#include "lod_world.hpp"

// The ball's levels 1, 2 and 3 are within a pixel from 0.125, 8 and 64 units off its surface.
namespace multum::test::lod_view_test {
namespace {

TEST_CASE("levels follow scale, lens and height, and the first is no switch") {
    for (const double scale : {0.001, 1.0, 10.0, 10'000.0}) {
        for (const auto& [z, level] : {std::pair{1.1, 0U}, {8.9, 1U}, {9.1, 2U}, {66.0, 3U}}) {
            for (const LodMeasure measure : {LodMeasure::distance, LodMeasure::error}) {
                LodWorld world({node_at({0, 0, 1e6}, scale)});
                world.settings.rule.measure = measure;
                CHECK(world.frame(1e6 + (z * scale)) == level);
                CHECK(world.view->switches() == 0);
            }
        }
    }
    LodWorld world;
    CHECK(world.frame(100) == 3);
    world.height *= 2;
    CHECK(world.frame(100) == 2);
    world.lens.half_height /= 8;
    CHECK(world.frame(100) == 1);
    CHECK(world.view->switches() == 1);
    world.lens = orthographic_lens(16, 0, 1e6);
    for (const double z : {0.0, 3.0, 1e5}) CHECK(world.frame(z) == 2);
    world.settings.forced_level = 9;
    CHECK(world.frame(0) == 3);
}

TEST_CASE("a steady approach never shows more than a pixel of error") {
    for (const double step : {0.02, 0.3, 2.0, 11.0}) {
        for (const double start : {65.5, 200.0}) {
            LodWorld world;
            double worst = 0;
            for (int frame = 0; start - (frame * step) > 1; ++frame) {
                const double z = start - (frame * step);
                worst = std::max(worst, LodWorld::errors.at(world.frame(z)) * world.height / (z - 1));
            }
            CHECK(worst <= 1.000001);
            CHECK(worst > 0.7);
        }
    }
}

TEST_CASE("an object that comes closer refines in time, and one left behind coarsens") {
    LodWorld world;
    CHECK(world.frame(100) == 3);
    double worst = 0;
    while (to_seconds(world.time) < 9.8) {
        world.animate();
        const double distance = 99 - (10 * to_seconds(world.time));
        worst = std::max(worst, LodWorld::errors.at(world.frame(100)) * world.height / distance);
    }
    CHECK(worst <= 1);

    LodWorld still;
    for (int step = 600; step < 862; ++step) REQUIRE(still.frame(step / 10.0) == 2);
    for (int step = 862; step < 876; ++step) still.frame(step / 10.0);
    CHECK(still.frame(87.6) == 3);
}

int reversals_under_shake(LodMeasure measure, double z, std::mt19937& random) {
    LodWorld world;
    world.settings.rule.measure = measure;
    std::uint32_t previous = world.frame(z);
    int direction = 0;
    int reversals = 0;
    for (int frame = 0; frame < 100; ++frame) {
        const std::uint32_t level = world.frame(z * (random() % 2 == 0 ? 0.98 : 1.02));
        const int step = static_cast<int>(level) - static_cast<int>(std::exchange(previous, level));
        if (step * direction < 0) ++reversals;
        if (step != 0) direction = step;
    }
    return reversals;
}

TEST_CASE("a shake of 2% never makes an object switch back") {
    std::mt19937 random(1);
    for (const LodMeasure measure : {LodMeasure::distance, LodMeasure::error, LodMeasure::coverage}) {
        int reversals = 0;
        for (int i = 0; i < 400; ++i) reversals += reversals_under_shake(measure, 0.9 * std::pow(1.012, i), random);
        CHECK(reversals == 0);
    }
}

TEST_CASE("objects take turns, but cuts and rewinds count at once") {
    constexpr std::uint32_t count = 1200;
    LodWorld world{std::vector<Node>(count)};
    world.time = (Micros{1} << 32) - 100'000;  // across the clock's wrap
    world.frame(30, count);
    for (int frame = 0; frame < 30; ++frame) {
        world.frame(30, count);
        CHECK(world.view->evaluations() == doctest::Approx(100).epsilon(0.05));
    }
    CHECK(world.frame(1.05, count) == 0);
    CHECK(world.view->switches() == count);
    CHECK(world.frame(500, count) == 3);
    CHECK(world.frame(70, count) == 3);
    world.time -= 2 * LodWorld::frame_time;
    world.frame(70, count);
    CHECK(world.view->evaluations() == count);
}

TEST_CASE("leaving the view keeps the level, and coming back evaluates") {
    LodWorld world;
    CHECK(world.frame(60) == 2);
    world.frame(70, 0);
    CHECK(world.frame(70) == 2);
    CHECK(world.view->evaluations() == 1);
    CHECK(LodWorld().frame(70) == 3);
}

TEST_CASE("a user's tables replace the derived ones") {
    const LodTable near = *LodTable::from_band(LodMeasure::distance, std::array{to_q32(30)}, 500);
    const LodTable share = *LodTable::from_band(LodMeasure::coverage, std::array{to_q32(20), to_q32(5)}, 0);
    LodWorld world;
    world.settings.interval = 0;
    CHECK(world.frame(500) == 3);
    world.settings.rule = {.anchor = LodAnchor::centre, .table = &near};
    for (const auto& [z, level] : {std::pair{500.0, 1U}, {30.1, 1U}, {29.9, 0U}, {44.9, 0U}, {45.1, 1U}}) {
        CHECK(world.frame(z) == level);
    }
    const std::optional<LodRule> own = LodRule{.table = &share};
    world.settings.mesh_rules = {&own, 1};
    for (const auto& [z, level] : {std::pair{9.9, 0U}, {10.1, 1U}, {20.1, 2U}}) CHECK(world.frame(z) == level);

    CHECK(!check(world.settings));
    CHECK(check({.max_error = 0}));
    CHECK(check({.hysteresis = q32_one}));
    CHECK(check({.interval = -1}));
}

TEST_CASE("a rule may have its own bias, band and interval") {
    for (const LodMeasure measure : {LodMeasure::distance, LodMeasure::error, LodMeasure::coverage}) {
        const auto level_at = [measure](double z, double bias) {
            LodWorld world;
            world.settings.rule = {.measure = measure, .anchor = LodAnchor::centre, .bias = to_q32(bias)};
            return world.frame(z);
        };
        for (const double z : {3.0, 6.0, 10.0, 70.0}) CHECK(level_at(10 * z, 10) == level_at(z, 1));
        CHECK(level_at(70, 10) < level_at(70, 1));
    }
    const std::optional<LodRule> own = LodRule{.measure = LodMeasure::error, .hysteresis = 0, .interval = 0};
    LodWorld world;
    world.settings.mesh_rules = {&own, 1};
    for (const auto& [z, level] : {std::pair{64.9, 2U}, {65.1, 3U}, {64.9, 2U}}) CHECK(world.frame(z) == level);
    CHECK(world.view->reversals() == 1);
    CHECK(check({.rule = {.bias = 0}}));
    CHECK(check({.rule = {.hysteresis = q32_one}}));
}

TEST_CASE("switch distances are where each measure switches") {
    for (const LodMeasure measure : {LodMeasure::distance, LodMeasure::error, LodMeasure::coverage}) {
        LodWorld world;
        world.settings = {.interval = 0, .fade = 0, .rule = {.measure = measure, .bias = 2 * q32_one}};
        const Gauge gauge({.lens = world.lens}, 2 * world.height, world.height, world.settings);
        Gauge::Room room;
        const LodPair pair = gauge.switch_distances(
            {world.assets.levels, world.settings.rule, PlacedBounds(world.assets.meshes[0], {})}, room)[2];
        CHECK(world.frame(from_q32(pair.refine) * 1.01) == 3);
        CHECK(world.frame(from_q32(pair.refine) * 0.99) == 2);
        CHECK(world.frame(from_q32(pair.coarsen) * 0.99) == 2);
        CHECK(world.frame(from_q32(pair.coarsen) * 1.01) == 3);
    }
}

TEST_CASE("only a step of more than a pixel fades, and only in a flowing picture") {
    // Level 3 gives way to level 2 at `64 / max_error` off the surface, where the step is about `max_error`.
    const auto fades = [](double max_error, const std::function<void(LodWorld&)>& between) {
        LodWorld world;
        world.settings.max_error = to_q32(max_error);
        CHECK(world.frame(1.05 + (64 / max_error)) == 3);
        CHECK(world.shown().leaving == none);
        between(world);
        CHECK(world.frame(0.95 + (64 / max_error)) == 2);
        return world.shown().leaving == 3;
    };
    CHECK(fades(1.1, [](LodWorld&) {}));
    CHECK(!fades(1, [](LodWorld&) {}));
    CHECK(!fades(4, [](LodWorld& world) { world.settings.fade = 0; }));
    CHECK(!fades(4, [](LodWorld& world) { world.frame(500); }));
    CHECK(!fades(4, [](LodWorld& world) { world.frame(17, 0); }));
    CHECK(!fades(4, [](LodWorld& world) { ++world.height; }));
    CHECK(!fades(4, [](LodWorld& world) { world.time = 0; }));
    CHECK(!fades(4, [](LodWorld& world) { world.time = 1'000'000; }));
}

struct Streamed {
    LodWorld world;
    std::vector<std::byte> memory{LevelResidency::memory_needed(world.assets)};
    LevelResidency residency = *LevelResidency::create(world.assets, memory);

    Streamed() {
        world.settings.interval = 0;
        world.settings.fade = 0;
        world.settings.residency = &residency;
    }
};

TEST_CASE_FIXTURE(Streamed, "a level is drawn only once handed over with its generation") {
    CHECK(world.frame(30) == 3);
    CHECK(world.frame(1) == 3);
    const LevelTicket stale = residency.take_request().value();
    CHECK(stale.level == 0);
    residency.hand_over(residency.take_request().value());
    CHECK(residency.evict(0));
    residency.hand_over(stale);
    CHECK(world.frame(1) == 2);
    residency.abandon(residency.take_request().value());
    CHECK(world.frame(1) == 2);
    residency.hand_over(residency.take_request().value());
    world.settings.interval = max_lod_interval;
    CHECK(world.frame(1) == 0);
    CHECK(residency.evict(0));
    CHECK(world.frame(1) == 2);
    CHECK(!residency.evict(3));
}

TEST_CASE_FIXTURE(Streamed, "both levels stay loaded until their fade has ended") {
    world.settings.fade = 10 * LodWorld::frame_time;
    world.frame(20);
    residency.hand_over(residency.take_request().value());
    world.frame(4);
    residency.hand_over(residency.take_request().value());
    Stipple before = 0;
    for (int frame = 1; frame < 10; ++frame) {
        CHECK(world.frame(4) == 1);
        const ShownLevels shown = world.shown();
        CHECK(shown.leaving == 2);
        CHECK((shown.stipple & before) == before);
        CHECK(std::popcount(before = shown.stipple) == 16 * frame / 10);
        CHECK(!residency.evict(1));
        CHECK(!residency.evict(2));
    }
    world.frame(4);
    CHECK(world.shown().leaving == none);
    CHECK(residency.evict(2));
}

TEST_CASE("a level with triangles is always loaded, also where the last level has none") {
    const std::array levels{Level{.triangles = 9}, Level{.triangles = 3}, Level{}};
    const Mesh mesh{.level_count = 3};
    const Assets assets{.levels = levels, .meshes = {&mesh, 1}};
    std::vector<std::byte> memory(LevelResidency::memory_needed(assets));
    CHECK(LevelResidency::create(assets, memory)->ready_levels(mesh) == 0b110);
}

TEST_CASE_FIXTURE(Streamed, "a loader thread's writes reach the frame") {
    constexpr std::uint32_t rounds = 20;
    std::uint32_t loaded = none;  // stands for the level's data
    std::atomic<bool> done = false;
    std::thread loader([&] {
        while (!done) {
            if (const auto ticket = residency.take_request()) {
                loaded = ticket->generation;
                residency.hand_over(*ticket);
            }
            std::this_thread::yield();
        }
    });
    for (std::uint32_t round = 0; round < rounds; ++round) {
        world.frame(1);
        residency.evict(0);  // races with the load that the frame asked for
        while (world.frame(1) != 0) std::this_thread::yield();
        CHECK(loaded == (2 * round) + 1);
        residency.evict(0);
    }
    done = true;
    loader.join();
}

}  // namespace
}  // namespace multum::test::lod_view_test
