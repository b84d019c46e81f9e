#include "cli/report/json.hpp"

#include <nlohmann/json.hpp>

#include <multum/convert.hpp>

#include "cli/values.hpp"

namespace multum::cli {
namespace {

template <class Value>
Json or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

}  // namespace

Json json_of(const RunFacts& facts) {
    return {{"version", facts.version},
            {"compiler", facts.compiler},
            {"scene", facts.scene},
            {"width", facts.size.width},
            {"height", facts.size.height},
            {"format", name_of(facts.format)},
            {"cpu", facts.cpu},
            {"emulated", or_null(facts.emulated)},
            {"simd", facts.simd},
            {"threads", facts.threads},
            {"first_celsius", or_null(facts.thermal.first_celsius())},
            {"peak_celsius", or_null(facts.thermal.peak_celsius())},
            {"throttled", or_null(facts.thermal.throttled())}};
}

Json json_of(const LogSummary& summary) {
    return {{"mean_ms", summary.mean_ms},
            {"stddev_ms", summary.stddev_ms},
            {"p99_ms", summary.p99_ms},
            {"worst_ms", summary.worst_ms}};
}

Json json_of(const FrameLog& log, bool with_stages) {
    Json json;
    for (const FrameRecord& frame : log) {
        const FrameStats& stats = frame.stats;
        json["time_s"].push_back(to_seconds(frame.time));
        json["frame_ms"].push_back(frame.milliseconds);
        json["drawn_width"].push_back(frame.size.width);
        json["drawn_height"].push_back(frame.size.height);
        json["lod_bias"].push_back(frame.lod_bias);
        json["triangles"].push_back(stats.triangles);
        json["objects"].push_back(stats.objects);
        json["lod_switches"].push_back(stats.lod_switches);
        json["redrawn_tiles"].push_back(stats.redrawn_tiles);
        std::vector levels(stats.objects_per_level.begin(), stats.objects_per_level.end());
        while (!levels.empty() && levels.back() == 0) levels.pop_back();
        json["objects_per_level"].push_back(levels);
        for (std::size_t stage = 0; with_stages && stage < stage_names.size(); ++stage) {
            json["stage_ms"][std::string(stage_names[stage])].push_back(stage_ms(frame, stage));
        }
    }
    return json;
}

std::string text_of(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'; }

std::string valid_utf8(std::string_view text) { return Json::parse(text_of(Json(text))).get<std::string>(); }

}  // namespace multum::cli
