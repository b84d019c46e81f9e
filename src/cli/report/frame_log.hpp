// The telemetry of a run, frame by frame.
#pragma once

#include <string>
#include <vector>

#include "cli/options.hpp"

namespace multum::cli {

struct FrameRecord {
    Micros time = 0;  // in the scene
    double milliseconds = 0;
    Size size;  // as drawn
    std::uint32_t lod_bias = 0;
    FrameStats stats;
};

using FrameLog = std::vector<FrameRecord>;

/// By `Stage`.
inline constexpr std::array<std::string_view, StageTimes().size()> stage_names{"select", "depth",   "cut_out", "shade",
                                                                               "blend",  "overlay", "store"};

inline double to_ms(Micros time) { return static_cast<double>(time) / 1000; }

inline double stage_ms(const FrameRecord& frame, std::size_t stage) {
    return static_cast<double>(frame.stats.stage_times[stage]) / 1e6;
}

struct LogSummary {
    double mean_ms = 0;
    double stddev_ms = 0;
    double p99_ms = 0;
    double worst_ms = 0;
    std::uint64_t triangles = 0;     // mean
    std::uint64_t lod_switches = 0;  // total
};

/// Here and below, the log has at least one frame.
LogSummary summary_of(const FrameLog& log);
double mean_stage_ms(const FrameLog& log, std::size_t stage);
/// Frames that took longer than `limit`.
std::size_t missed_frames(const FrameLog& log, Micros limit);
/// The mean share of the full size's pixels that was drawn, 0 to 1.
double pixel_share(const FrameLog& log, Size full);

/// The first line of a CSV file of frames. The times of stages are columns only if they were measured.
std::string csv_heading(bool with_stages);
/// Its lines for one log.
std::string csv_rows(const FrameLog& log, std::string_view scene, std::string_view mode, bool with_stages);

}  // namespace multum::cli
