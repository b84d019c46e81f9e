#include "cli/report/frame_log.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include <multum/convert.hpp>

#include "cli/report/text.hpp"

namespace multum::cli {
namespace {

template <class Measure>
double mean_of(const FrameLog& log, Measure measure) {
    double sum = 0;
    for (const FrameRecord& frame : log) sum += static_cast<double>(measure(frame));
    return sum / static_cast<double>(log.size());
}

}  // namespace

LogSummary summary_of(const FrameLog& log) {
    LogSummary summary;
    std::vector<double> times;
    for (const FrameRecord& frame : log) {
        times.push_back(frame.milliseconds);
        summary.lod_switches += frame.stats.lod_switches;
    }
    std::ranges::sort(times);
    summary.p99_ms = times[times.size() - 1 - (times.size() / 100)];
    summary.worst_ms = times.back();
    summary.mean_ms = mean_of(log, [](const FrameRecord& frame) { return frame.milliseconds; });
    summary.stddev_ms = std::sqrt(
        mean_of(log, [&](const FrameRecord& frame) { return std::pow(frame.milliseconds - summary.mean_ms, 2); }));
    summary.triangles = std::llround(mean_of(log, [](const FrameRecord& frame) { return frame.stats.triangles; }));
    return summary;
}

double mean_stage_ms(const FrameLog& log, std::size_t stage) {
    return mean_of(log, [stage](const FrameRecord& frame) { return stage_ms(frame, stage); });
}

std::size_t missed_frames(const FrameLog& log, Micros limit) {
    return std::ranges::count_if(log, [=](const FrameRecord& frame) { return frame.milliseconds > to_ms(limit); });
}

double pixel_share(const FrameLog& log, Size full) {
    return mean_of(log, [](const FrameRecord& frame) { return frame.size.width * frame.size.height; }) /
           (full.width * full.height);
}

std::string csv_heading(bool with_stages) {
    std::string line =
        "scene,mode,frame,time_s,frame_ms,width,height,lod_bias,triangles,objects,lod_switches,redrawn_tiles";
    for (std::size_t level = 0; level < max_mesh_levels; ++level) line += std::format(",objects_level_{}", level);
    if (with_stages) {
        for (const std::string_view stage : stage_names) line += std::format(",{}_ms", stage);
    }
    return line + '\n';
}

std::string csv_rows(const FrameLog& log, std::string_view scene, std::string_view mode, bool with_stages) {
    const std::string names = csv_text(scene) + ',' + csv_text(mode);
    std::string rows;
    for (std::size_t i = 0; i < log.size(); ++i) {
        const FrameRecord& frame = log[i];
        const FrameStats& stats = frame.stats;
        rows += std::format("{},{},{:.6f},{:.4f},{},{},{},{},{},{},{}", names, i, to_seconds(frame.time),
                            frame.milliseconds, frame.size.width, frame.size.height, frame.lod_bias, stats.triangles,
                            stats.objects, stats.lod_switches, stats.redrawn_tiles);
        for (const std::uint32_t object_count : stats.objects_per_level) rows += std::format(",{}", object_count);
        for (std::size_t stage = 0; with_stages && stage < stage_names.size(); ++stage)
            rows += std::format(",{:.4f}", stage_ms(frame, stage));
        rows += '\n';
    }
    return rows;
}

}  // namespace multum::cli
