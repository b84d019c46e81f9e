#include "cli/monitor.hpp"

#include "cli/modes.hpp"

namespace multum::cli {

Monitor::Monitor(const Options& options) : title_(mode_of(options).name), size_(options.size) {}

void Monitor::record(Micros frame_time, const FrameStats& stats) {
    history_.add(frame_time);
    latest_ = stats;
}

void Monitor::clear() {
    history_.clear();
    latest_ = {};
}

std::span<const Mark> Monitor::marks() {
    const Panel panel{.title = title_,
                      .history = &history_,
                      .triangles = latest_.triangles,
                      .objects_per_level = latest_.objects_per_level};
    Overlay overlay(marks_);
    overlay.panels({&panel, 1}, size_.width, size_.height);
    return overlay.marks();
}

}  // namespace multum::cli
