#include <doctest/doctest.h>

#include <set>
#include <vector>

#include <multum/telemetry.hpp>

#include "telemetry/font.hpp"
#include "telemetry/line.hpp"

namespace multum::telemetry_test {
namespace {

TEST_CASE("the history sums up its latest frames") {
    FrameHistory history;
    CHECK(history.summary().frames == 0);
    for (Micros time = -59; time <= 240; ++time) history.add(time * 100);
    CHECK(history[0] == 100);
    const FrameTimes times = history.summary(20'000);
    CHECK(times.frames == 240);
    CHECK(times.missed == 40);
    CHECK(times.mean == 12'050);
    CHECK(times.p99 == 23'800);
    CHECK(times.worst == 24'000);
    CHECK(times.jitter == 6928);  // 100 * sqrt((240^2 - 1) / 12)
    for (int i = 0; i < 240; ++i) history.add(i % 2 == 0 ? INT64_MAX : 1);
    CHECK(history.summary().jitter == max_frame_time / 2);
}

TEST_CASE("figures have three digits, and each character its own glyph") {
    CHECK(Line().milliseconds(54).words(" ").milliseconds(9995).words(" ").milliseconds(99'950).view() ==
          "0.05 10.0 100");
    CHECK(Line().count(9999).words(" ").count(12'345).words(" ").count(999'500).view() == "9999 12.3k 1.00M");
    std::set<std::uint64_t> glyphs{glyph('\n')};
    for (char character = ' '; character <= '~'; ++character) glyphs.insert(glyph(character));
    CHECK(glyphs.size() == 96);
}

TEST_CASE("four crowded panels fit their target and their marks") {
    FrameHistory history;
    for (int i = 0; i < 300; ++i) history.add(i % 2 == 0 ? 11'111 : 44'444);
    Panel panel{.title = "a_title_too_long_for_any_panel", .history = &history, .triangles = UINT64_MAX};
    panel.objects_per_level.fill(9999);
    const std::vector panels(4, panel);
    CHECK(shared_graph_top(panels) == 50'000);
    std::vector<Mark> memory(4 * max_panel_marks);
    for (const auto& [width, height] : {std::pair{240, 240}, {1920, 1080}}) {
        Overlay overlay(memory);
        overlay.panels(panels, width, height);
        CHECK(!overlay.truncated());
        int right = 0;
        int bottom = 0;
        for (const Mark& mark : overlay.marks()) {
            right = std::max(right, mark.x + (mark.pattern == Mark::solid ? mark.width : mark.width * 5 / 8));
            bottom = std::max(bottom, mark.y + mark.height);
        }
        CHECK((right > width / 2 && right <= width && bottom <= height));
    }
    Overlay cramped{std::span(memory).first(3)};
    cramped.panel({}, 0, 0);
    CHECK(cramped.truncated());
    CHECK(cramped.marks().size() == 3);
}

TEST_CASE("a recorder keeps drawing times apart from intervals, and averages over half a second") {
    Recorder recorder;
    CHECK(recorder.telemetry().switches_per_second == 0);
    for (int i = 0; i < 26; ++i) {
        const Micros interval = i == 3 ? 40'000 : 20'000;
        recorder.add(i == 7 ? 9000 : 4000, interval,
                     {.triangles = 5U + i, .lod_switches = i < 24 ? 2U : 900U, .stage_times{0, 1000 * i}});
    }
    const Telemetry numbers = recorder.telemetry(8000, 19'000);
    CHECK(numbers.drawing.worst == 9000);
    CHECK(numbers.drawing.missed == 1);
    CHECK(numbers.interval.worst == 40'000);
    CHECK(numbers.interval.missed == 1);
    CHECK(numbers.triangles == 30);
    CHECK(numbers.switches_per_second == 96);
    CHECK(numbers.stage_times == StageTimes{0, 11'500});
}

/// The colour that opaque marks leave on a pixel.
Argb colour_at(std::span<const Mark> marks, int x, int y) {
    Argb colour = 0;
    for (const Mark& mark : marks) {
        if (x < mark.x || y < mark.y || x >= mark.x + mark.width || y >= mark.y + mark.height) continue;
        const int cell = (8 * (8 * (y - mark.y) / mark.height)) + (8 * (x - mark.x) / mark.width);
        if ((mark.pattern >> cell & 1) != 0) colour = mark.colour;
    }
    return colour;
}

TEST_CASE("a graph's bars are as high as their frames are long, and red above the budget") {
    FrameHistory history;
    for (Micros height = 1; height <= 32; ++height) history.add(height * 100);
    std::vector<Mark> memory(max_panel_marks);
    Overlay overlay(memory);
    overlay.panel({.history = &history, .budget = 2000, .graph_top = 3200}, 0, 0);
    constexpr int foot = 45;
    for (int frame = 1; frame <= 32; ++frame) {
        for (int row = 1; row <= 32; ++row) {
            const Argb bar = frame > 20 ? palette::bad : palette::good;
            const Argb under_line = row <= frame ? bar : palette::track;
            REQUIRE(colour_at(overlay.marks(), 82 + frame, foot - row) == (row == 20 ? palette::accent : under_line));
        }
    }
}

TEST_CASE("a crowded dashboard fits its target and its marks") {
    Recorder recorder;
    FrameStats stats{.triangles = UINT64_MAX, .lod_switches = UINT32_MAX};
    stats.objects_per_level.fill(9999);
    stats.stage_times.fill(12'345'678);
    for (int i = 0; i < 300; ++i) recorder.add(i % 2 == 0 ? 16'000 : 19'999, 2500 * (i % 8), stats);
    const std::vector modes(4, Panel{"a_long_title", &recorder.drawing_times(), 18'000, 0, 999'999});
    std::vector<Mark> memory(max_dashboard_marks);
    for (const auto& [width, height] : {std::pair{240, 240}, {320, 240}, {640, 360}, {720, 1280}, {1920, 1080}}) {
        Overlay overlay(memory);
        overlay.dashboard({"a_title_too_long_for_it", "and_a_note_that_is_too", &recorder, 18'000, 0, false, modes},
                          width, height);
        CHECK(!overlay.truncated());
        CHECK(std::ranges::all_of(overlay.marks(), [right = width, bottom = height](const Mark& mark) {
            return mark.x >= 0 && mark.y >= 0 && mark.x + mark.width <= right && mark.y + mark.height <= bottom;
        }));
    }
}

}  // namespace
}  // namespace multum::telemetry_test
