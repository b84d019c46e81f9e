#include "cli/viewer/trial.hpp"

namespace multum::cli::viewer {
namespace {

/// The shot with mipmaps and LOD on and nothing drawn over it, whatever the user has chosen to see.
Shot with_both(Shot shot) {
    Frame& frame = shot.frame;
    if (!allows_mipmaps(frame.filter)) frame.filter.reset();
    frame.lod.forced_level = -1;
    frame.view = View::shaded;
    frame.overlay = {};
    return shot;
}

}  // namespace

Trial::Trial(const Options& options, const LoadedAssets& assets, posix::ThreadPool& pool)
    : pixels_(bytes_per_pixel(options.format) * options.size.width * options.size.height) {
    while (sessions_.size() < modes.size()) sessions_.emplace_back(options, assets, pool);
}

Micros Trial::draw_next(const Shot& latest, display::Display& display) {
    const std::size_t round = drawn_ / modes.size();
    const std::size_t turn = drawn_ % modes.size();
    if (turn == 0) shot_ = with_both(latest);
    // Each mode goes first in every fourth round.
    const std::size_t mode = (round + turn) % modes.size();
    const Micros start = display.now();
    const FrameStats stats =
        draw(sessions_[mode], {modes[mode].applied_to(shot_.frame), shot_.pose_time}, {.pixels = pixels_});
    const Micros time = display.now() - start;
    round_[mode] = {time, stats.triangles};
    // The first round brings the memory into use.
    if (++drawn_ % modes.size() == 0 && round > 0) count_round();
    return time;
}

void Trial::count_round() {
    if (rounds_.size() == FrameHistory::capacity) rounds_.pop_front();
    rounds_.push_back(round_);
    for (std::size_t mode = 0; mode < modes.size(); ++mode) histories_[mode].add(round_[mode].time);
}

std::array<Panel, modes.size()> Trial::panels(Micros budget) const {
    std::array<Panel, modes.size()> panels;
    for (std::size_t mode = 0; mode < modes.size(); ++mode) {
        std::uint64_t triangles = 0;
        for (const Round& round : rounds_) triangles += round[mode].triangles;
        panels[mode] = {.title = modes[mode].name,
                        .history = &histories_[mode],
                        .budget = budget,
                        .triangles = triangles / std::max<std::size_t>(rounds_.size(), 1)};
    }
    return panels;
}

}  // namespace multum::cli::viewer
