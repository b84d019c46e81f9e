#include "cli/viewer/screen.hpp"

#include <algorithm>
#include <cmath>
#include <print>
#include <utility>

#include "cli/diagnostics.hpp"
#include "cli/report/facts.hpp"
#include "cli/report/frame_log.hpp"
#include "cli/report/text.hpp"
#include "cli/switch_spheres.hpp"
#include "cli/viewer/captions.hpp"
#include "cli/viewer/help.hpp"
#include "cli/viewer/screenshot.hpp"

namespace multum::cli::viewer {
namespace {

constexpr std::size_t mark_capacity = 4 * max_dashboard_marks;
constexpr Micros notice_time = 3'000'000;
constexpr Micros report_time = 10'000'000;

std::string mode_name(const State& state) {
    const bool mipmaps = allows_mipmaps(state.filter);
    const std::int32_t level = state.lod.forced_level;
    if (level > 0) return (mipmaps ? "mip, level " : "level ") + std::to_string(level);
    const auto matches = [&](const Mode& mode) { return mode.mipmaps == mipmaps && mode.lod == (level < 0); };
    return std::string(std::ranges::find_if(modes, matches)->name);
}

std::string scene_name(const SceneOptions& scene) {
    return printable(scene.path.empty() ? describe(scene) : scene.path.filename().string());
}

/// With the mean of the latest frames.
std::string timed_label(std::string_view name, const FrameHistory& history) {
    const std::size_t count = std::min<std::size_t>(history.size(), 30);
    if (count == 0) return std::string(name);
    Micros total = 0;
    for (std::size_t i = history.size() - count; i < history.size(); ++i) total += history[i];
    return std::string(name) + ' ' + decimal(to_ms(total) / static_cast<double>(count), 1) + " ms";
}

bool runs_trial(const State& state) { return state.compare && state.overlay == Detail::full && !state.help; }

}  // namespace

Size picture_size(const display::Canvas& canvas, Rotation rotation) {
    return is_sideways(rotation) ? Size{canvas.height, canvas.width} : Size{canvas.width, canvas.height};
}

Screen::Screen(const ViewOptions& options, display::Display& display)
    : display_(display),
      pacer_(display),
      rotation_(options.shared.rotation),
      compositor_(rotation_),
      budget_(options.budget),
      screenshots_(options.screenshots),
      marks_(mark_capacity) {}

Micros Screen::show(Exhibit& exhibit, const State& state) {
    const display::Canvas canvas = next_canvas();
    const auto scaled = [&](std::uint32_t side) { return std::max(((side * state.scale_percent) + 50) / 100, 1U); };
    exhibit.resize({scaled(size_.width), scaled(size_.height)});
    if (runs_trial(state)) exhibit.trial();  // is set up outside the frame's time
    // The canvas cannot be read, so a screenshot is drawn elsewhere and copied to it.
    std::optional<headless::Picture> screenshot;
    display::Canvas sheet = canvas;
    if (state.wants_screenshot) {
        sheet.target = screenshot.emplace(canvas.width, canvas.height, canvas.format).target();
        sheet.target.stride = canvas.width * bytes_per_pixel(canvas.format);
    }

    const Micros start = display_.now();
    const Shot shot = exhibit.aim(state, start);
    FrameStats stats;
    const Micros time_without = draw(exhibit, state, exhibit.steered(shot), sheet, stats);
    const Micros drawing_time = display_.now() - start - time_without;
    if (screenshot) {
        last_author_.reset();
        compose(std::array{display::Layer{sheet.target.pixels, size_.width, size_.height}}, {}, canvas);
        save(*screenshot);
    }
    const Micros interval = pacer_.present(state.vsync);

    recorder_.add(drawing_time, interval, stats);
    exhibit.record(drawing_time, stats);
    notice_.time_left -= interval;
    set_title(scene_name(exhibit.options().scene) + " - " + describe(size_) + ' ' + mode_name(state));
    if (runs_trial(state) && pacer_.has_time_to_spare()) pacer_.spend(exhibit.trial().draw_next(shot, display_));
    return interval;
}

void Screen::show_progress(const Loading& loading) {
    const display::Canvas canvas = next_canvas();
    const std::string name = scene_name(loading.options().scene);
    Overlay overlay(marks_);
    Captions(overlay, size_).progress(name, loading.step(), loading.share());
    compose({}, overlay.marks(), canvas);
    display_.present(false);
    set_title(name + " - loading");
}

void Screen::notify(std::string text) { notice_ = {std::move(text), palette::text, notice_time}; }

void Screen::report(std::string text) {
    print_diagnostic(text);
    notice_ = {std::move(text), palette::bad, report_time};
}

void Screen::start_afresh(bool with_hint) {
    recorder_ = {};
    times_without_.clear();
    notice_ = {"Press H, or tap, for help", palette::text, with_hint ? report_time : 0};
}

display::Canvas Screen::next_canvas() {
    const display::Canvas canvas = display_.canvas();
    size_ = picture_size(canvas, rotation_);
    return canvas;
}

void Screen::compose(std::span<const display::Layer> layers, std::span<const Mark> marks, display::Canvas canvas) {
    if (std::exchange(last_author_, Author::compositor) != Author::compositor) canvas.target.resend = true;
    compositor_.compose(layers, marks, canvas);
}

Micros Screen::draw(Exhibit& exhibit, const State& state, Shot shot, const display::Canvas& canvas, FrameStats& stats) {
    const auto time_of = [&](const auto& work) {
        const Micros start = display_.now();
        work();
        return display_.now() - start;
    };
    const auto charge = [&](Stage stage, Micros time) { stats.stage_times[std::to_underlying(stage)] += time * 1000; };
    std::span<const Mark> overlay;
    std::vector<Mark> with_spheres;
    const Micros marking_time = time_of([&] {
        overlay = marks(exhibit, state, shot.frame);
        if (!state.spheres) return;
        with_spheres = switch_spheres(exhibit.scene(), shot.frame, size_, 1);
        with_spheres.insert(with_spheres.end(), overlay.begin(), overlay.end());
        overlay = with_spheres;
    });
    if (!state.split && Size{shot.frame.width, shot.frame.height} == size_) {
        shot.frame.overlay = overlay;
        Target target = canvas.target;
        if (std::exchange(last_author_, Author::renderer) != Author::renderer) target.resend = true;
        stats = exhibit.draw(shot, target);
        charge(Stage::overlay, marking_time);
        return 0;
    }

    std::vector layers{exhibit.draw_layer(shot, stats)};
    Micros time_without = 0;
    if (state.split) {
        time_without = time_of([&] { layers.push_back(exhibit.draw_layer_without(shot)); });
        layers.back().left = divider_column(state);
        times_without_.add(time_without);
    }
    charge(Stage::overlay, marking_time);
    charge(Stage::store, time_of([&] { compose(layers, overlay, canvas); }));
    return time_without;
}

std::span<const Mark> Screen::marks(Exhibit& exhibit, const State& state, const Frame& frame) {
    const Micros period = display_.refresh_period();
    const Micros budget = budget_.value_or(period);
    modes_.clear();
    if (runs_trial(state)) std::ranges::copy(exhibit.trial().panels(budget), std::back_inserter(modes_));

    Overlay overlay(marks_);
    Captions captions(overlay, size_);
    if (state.split) {
        captions.divider(static_cast<int>(divider_column(state)),
                         timed_label(mode_name(state), recorder_.drawing_times()),
                         timed_label(modes.back().name, times_without_));
    }
    if (state.help) {
        add_help(overlay, size_, state);
        return overlay.marks();
    }
    if (state.overlay != Detail::off) {
        const std::string note = describe(Size{frame.width, frame.height}) + ' ' + std::string(exhibit.simd());
        overlay.dashboard({.title = mode_name(state) + (state.paused ? ", paused" : ""),
                           .note = note,
                           .recorder = &recorder_,
                           .budget = budget,
                           .period = period,
                           .brief = state.overlay == Detail::brief,
                           .modes = modes_},
                          size_.width, size_.height);
        if (state.view == View::mip_level) captions.legend(exhibit.mip_levels());
        if (state.view == View::lod_level) captions.legend(exhibit.mesh_levels());
    }
    if (notice_.time_left > 0 && !state.wants_screenshot) captions.notice(notice_.text, notice_.colour);
    return overlay.marks();
}

void Screen::save(const headless::Picture& screenshot) {
    const Micros period = display_.refresh_period();
    try {
        const Telemetry telemetry = recorder_.telemetry(budget_.value_or(period), period);
        notify("Wrote " + save_screenshot(screenshots_, screenshot, telemetry, modes_).string());
        std::println("{}", notice_.text);
        std::fflush(stdout);
    } catch (const std::runtime_error& error) {
        report(error.what());
    }
    pacer_.restart();
}

void Screen::set_title(const std::string& title) {
    if (title == title_) return;
    title_ = title;
    display_.set_title(title + " - multum");
}

std::uint32_t Screen::divider_column(const State& state) const {
    return static_cast<std::uint32_t>(std::lround(state.divider * size_.width));
}

}  // namespace multum::cli::viewer
