#include "cli/compare/contest.hpp"

#include <algorithm>

#include <multum/convert.hpp>
#include <multum/telemetry.hpp>

#include "cli/compare/schedule.hpp"
#include "posix/clock.hpp"

namespace multum::cli {
namespace {

constexpr Micros shimmer_step = 500;

std::deque<Session> sessions_of(const Options& options, const LoadedAssets& assets, posix::ThreadPool& pool) {
    std::deque<Session> sessions;
    for (const Mode& mode : modes) sessions.emplace_back(mode.applied_to(options), assets, pool);
    return sessions;
}

/// The options of the supersampled frames: mipmaps, the finest meshes and no dither.
Options reference_options(Options options, const Supersampling& sampling) {
    options.size = {sampling.size.width * sampling.factor, sampling.size.height * sampling.factor};
    options.format = Format::xrgb8888;
    options.lod.forced_level = 0;
    options.working_bytes.reset();
    return options;
}

/// The whole run, or frames spread evenly over it if it has more than a history holds.
FrameHistory history_of(const FrameLog& log) {
    FrameHistory history;
    const std::size_t count = std::min(log.size(), FrameHistory::capacity);
    for (std::size_t i = 0; i < count; ++i) history.add(to_micros(log[i * log.size() / count].milliseconds / 1000));
    return history;
}

}  // namespace

Contest::Contest(const Options& options, const LoadedAssets& assets, posix::ThreadPool& pool)
    : options_(options),
      assets_(assets),
      pool_(&pool),
      sessions_(sessions_of(options, assets, pool)),
      path_(options, sessions_.front().scene()),
      canvas_(options.size.width, options.size.height, options.format) {}

Comparison Contest::run(std::uint32_t frames, std::uint32_t passes, std::uint32_t probes) {
    Comparison comparison{.facts = facts_of(options_, sessions_.front().simd()),
                          .path = path_.description(),
                          .duration = path_.duration(),
                          .passes = passes,
                          .probes = std::min(probes, frames),
                          .supersampling = supersampling_for(options_.size)};
    for (ModeResult& result : comparison.results) {
        for (std::uint32_t i = 0; i < frames; ++i) {
            result.log.push_back({.time = to_micros(to_seconds(path_.duration()) * i / frames), .size = options_.size});
        }
    }
    for (std::uint32_t pass = 0; pass < passes; ++pass) time_pass(pass, comparison);
    probe(comparison);
    return comparison;
}

Frame Contest::pose(Session& session, Micros time) const {
    Frame frame = session.pose(path_.pose_time(time));
    frame.time = time;
    frame.camera = path_.camera(frame.camera, time);
    return frame;
}

TimedFrame Contest::draw(std::size_t mode, Micros time) {
    const posix::Stopwatch stopwatch;
    const FrameStats stats = sessions_[mode].draw(pose(sessions_[mode], time), canvas_.target());
    return {.stats = stats, .milliseconds = stopwatch.milliseconds()};
}

void Contest::time_pass(std::uint32_t pass, Comparison& comparison) {
    for (Session& session : sessions_) session.warm_up(0, canvas_.target());
    const std::size_t frames = comparison.results.front().log.size();
    for (std::size_t first = 0; first < frames; first += frames_per_turn) {
        for (const std::size_t mode : turn_order(pass + (first / frames_per_turn))) {
            FrameLog& log = comparison.results[mode].log;
            // Its previous frame, untimed, gives the mode back the caches that it would have on its own.
            draw(mode, log[std::max<std::size_t>(first, 1) - 1].time);
            for (std::size_t i = first; i < std::min(first + frames_per_turn, frames); ++i) {
                const TimedFrame frame = draw(mode, log[i].time);
                if (pass > 0 && frame.milliseconds >= log[i].milliseconds) continue;
                log[i].milliseconds = frame.milliseconds;
                log[i].stats = frame.stats;
            }
        }
        comparison.facts.thermal.read();
    }
}

std::uint64_t Contest::texture_bytes(Session& session, Micros time) {
    const std::size_t texel_bytes = session.scene().assets().texels.size_bytes();
    std::vector<std::uint8_t> lines((texel_bytes + texture_line_bytes - 1) / texture_line_bytes);
    Frame frame = pose(session, time);
    frame.texture_lines = lines;
    session.draw(frame, canvas_.target());
    return static_cast<std::uint64_t>(std::ranges::count(lines, 1)) * texture_line_bytes;
}

void Contest::probe(Comparison& comparison) {
    const Supersampling& sampling = comparison.supersampling;
    const Options large = reference_options(options_, sampling);
    Session reference(large, assets_, *pool_);
    headless::Picture large_canvas(large.size.width, large.size.height, large.format);
    headless::Picture canvas(sampling.size.width, sampling.size.height, options_.format);
    const auto rgb = [this](Session& session, Micros time, headless::Picture& picture) {
        Frame frame = pose(session, time);
        frame.width = picture.width();
        frame.height = picture.height();
        session.draw(frame, picture.target());
        return picture.rgb();
    };

    const FrameLog& log = comparison.results.front().log;
    for (std::uint64_t i = 0; i < comparison.probes; ++i) {
        const Micros time = log[static_cast<std::size_t>(((2 * i) + 1) * log.size() / (2 * comparison.probes))].time;
        PicturePair<float> references;
        references[0] = averaged(rgb(reference, time, large_canvas), sampling);
        references[1] = averaged(rgb(reference, time + shimmer_step, large_canvas), sampling);
        for (std::size_t mode = 0; mode < modes.size(); ++mode) {
            Session& session = sessions_[mode];
            comparison.results[mode].texture_bytes += texture_bytes(session, time);
            comparison.results[mode].shimmer +=
                mean_square_change({rgb(session, time, canvas), rgb(session, time + shimmer_step, canvas)}, references);
        }
    }
    for (ModeResult& result : comparison.results) {
        result.texture_bytes /= comparison.probes;
        result.shimmer = std::sqrt(result.shimmer / comparison.probes);
    }
}

headless::Picture Contest::picture(const Comparison& comparison, Micros time) {
    PerMode<FrameHistory> histories;
    PerMode<Panel> panels;
    for (std::size_t mode = 0; mode < modes.size(); ++mode) {
        histories[mode] = history_of(comparison.results[mode].log);
        const FrameStats stats = draw(mode, time).stats;
        panels[mode] = {.title = modes[mode].name,
                        .history = &histories[mode],
                        .budget = comparison.deadline,
                        .triangles = stats.triangles,
                        .objects_per_level = stats.objects_per_level};
    }
    const Micros graph_top = shared_graph_top(panels);

    const auto [width, height] = options_.size;
    headless::Picture sheet(2 * width, 2 * height, options_.format);
    const std::size_t row_bytes = width * bytes_per_pixel(options_.format);
    std::vector<Mark> marks(max_panel_marks);
    for (std::size_t mode = 0; mode < modes.size(); ++mode) {
        panels[mode].graph_top = graph_top;
        Overlay overlay(marks);
        overlay.panels({&panels[mode], 1}, width, height);
        const std::size_t corner = ((mode / 2 * 2 * height) + (mode % 2)) * row_bytes;
        Frame frame = pose(sessions_[mode], time);
        frame.overlay = overlay.marks();
        sessions_[mode].draw(frame, {.pixels = sheet.target().pixels.subspan(corner), .stride = 2 * row_bytes});
    }
    return sheet;
}

}  // namespace multum::cli
