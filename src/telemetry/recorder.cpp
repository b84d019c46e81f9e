#include <multum/telemetry.hpp>

#include <algorithm>
#include <utility>

namespace multum {

void Recorder::add(Micros drawing_time, Micros interval, const FrameStats& stats) {
    constexpr std::int64_t longest_stage = max_frame_time * 1000 * max_threads;
    drawing_times_.add(drawing_time);
    intervals_.add(interval);
    latest_ = stats;

    // At least a microsecond a frame, which bounds the frames of a window and so its sums.
    ++running_.frames;
    running_.time += std::clamp<Micros>(interval, 1, max_frame_time);
    running_.switches += stats.lod_switches;
    for (std::size_t stage = 0; stage < stats.stage_times.size(); ++stage) {
        running_.stage_times[stage] += std::clamp<std::int64_t>(stats.stage_times[stage], 0, longest_stage);
    }
    if (running_.time >= window) finished_ = std::exchange(running_, {});
}

Telemetry Recorder::telemetry(Micros budget, Micros period) const {
    const Micros pace = std::clamp<Micros>(std::max(budget, period), 0, max_frame_time);
    Telemetry result{.drawing = drawing_times_.summary(budget),
                     .interval = intervals_.summary(pace + (pace / 2)),
                     .triangles = latest_.triangles,
                     .objects = latest_.objects,
                     .objects_per_level = latest_.objects_per_level};
    const Totals& totals = finished_.frames > 0 ? finished_ : running_;
    if (totals.frames == 0) return result;

    constexpr std::uint64_t most = 0xffffffff;
    const auto time = static_cast<std::uint64_t>(totals.time);
    const std::uint64_t rate = ((std::min(totals.switches, most) * 1'000'000) + (time / 2)) / time;
    result.switches_per_second = static_cast<std::uint32_t>(std::min(rate, most));
    for (std::size_t stage = 0; stage < totals.stage_times.size(); ++stage) {
        result.stage_times[stage] = totals.stage_times[stage] / totals.frames;
    }
    return result;
}

}  // namespace multum
