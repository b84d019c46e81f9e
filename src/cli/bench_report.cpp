#include "cli/bench_report.hpp"

#include <format>
#include <nlohmann/json.hpp>
#include <numeric>

#include "cli/baseline.hpp"
#include "cli/modes.hpp"
#include "cli/report/json.hpp"
#include "cli/report/text.hpp"

namespace multum::cli {
namespace {

std::string hexadecimal(std::uint64_t hash) { return std::format("{:016x}", hash); }

double met_share(const FrameLog& log, Micros budget) {
    return static_cast<double>(log.size() - missed_frames(log, budget)) / static_cast<double>(log.size());
}

bool has_stages(const BenchOptions& options) { return options.shared.stage_clock.nanoseconds != nullptr; }

std::string stage_means(const FrameLog& log) {
    std::string text;
    for (std::size_t stage = 0; stage < stage_names.size(); ++stage) {
        text.append(stage == 0 ? "" : ", ").append(stage_names[stage]).append(" ");
        text.append(decimal(mean_stage_ms(log, stage), 3));
    }
    return text;
}

}  // namespace

std::vector<Line> lines_of(const BenchOptions& options, const BenchReport& report) {
    const FrameLog& log = report.log;
    const LogSummary summary = summary_of(log);
    std::vector<Line> lines = lines_of(report.facts);
    lines.push_back({"frames", std::to_string(log.size())});
    lines.push_back({"frame time", "mean " + decimal(summary.mean_ms, 3) + " ms, jitter " +
                                       decimal(summary.stddev_ms, 3) + " ms, p99 " + decimal(summary.p99_ms, 3) +
                                       " ms, worst " + decimal(summary.worst_ms, 3) + " ms"});
    if (has_stages(options)) lines.push_back({"stages, ms", stage_means(log)});
    if (options.budget) {
        lines.push_back({"budget", decimal(to_ms(*options.budget), 3) + " ms, met by " +
                                       decimal(100 * met_share(log, *options.budget), 2) + "% of frames, drawing " +
                                       decimal(100 * pixel_share(log, report.facts.size), 1) + "% of the pixels"});
    }
    if (!report.changed_pixels.empty()) {
        const auto [width, height] = report.facts.size;
        const double changed = std::reduce(report.changed_pixels.begin(), report.changed_pixels.end(), 0.0);
        lines.push_back({"changed", decimal(100 * changed / width / height / static_cast<double>(log.size()), 1) +
                                        "% of the pixels"});
    }
    lines.push_back({"triangles", std::to_string(summary.triangles) + " a frame"});
    lines.push_back({"LOD switches", std::to_string(summary.lod_switches)});
    lines.push_back({"working memory", std::to_string(report.working_bytes) + " bytes"});
    if (const auto& paging = report.paging) {
        lines.push_back({"meshes paged in", std::to_string(paging->peak_bytes) + " bytes at most; " +
                                                std::to_string(paging->loads) + " loads, " +
                                                std::to_string(paging->evictions) + " evictions, " +
                                                std::to_string(paging->refusals) + " refusals"});
    }
    if (!report.hashes.empty()) lines.push_back({"last hash", hexadecimal(report.hashes.back())});
    return lines;
}

std::string to_json(const BenchOptions& options, const BenchReport& report) {
    Json json = json_of(report.facts);
    json.update(workload_of(options));
    json["working_bytes"] = report.working_bytes;
    json.update(json_of(summary_of(report.log)));
    if (options.budget) {
        json["met_share"] = met_share(report.log, *options.budget);
        json["pixel_share"] = pixel_share(report.log, report.facts.size);
    }
    json.update(json_of(report.log, has_stages(options)));
    if (!report.changed_pixels.empty()) json["changed_pixels"] = report.changed_pixels;
    if (const auto& paging = report.paging) {
        json["paging"] = {{"peak_bytes", paging->peak_bytes},
                          {"loads", paging->loads},
                          {"evictions", paging->evictions},
                          {"refusals", paging->refusals}};
    }
    for (const std::uint64_t hash : report.hashes) json["hashes"].push_back(hexadecimal(hash));
    return text_of(json);
}

std::string to_csv(const BenchOptions& options, const BenchReport& report) {
    return csv_heading(has_stages(options)) +
           csv_rows(report.log, report.facts.scene, mode_of(options.shared).name, has_stages(options));
}

}  // namespace multum::cli
