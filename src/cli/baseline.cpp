#include "cli/baseline.hpp"

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>
#include <numeric>

#include <multum/convert.hpp>

#include "cli/diagnostics.hpp"
#include "cli/modes.hpp"
#include "cli/report/text.hpp"
#include "cli/values.hpp"
#include "import/files.hpp"
#include "import/refusal.hpp"

namespace multum::cli {
namespace {

/// They may differ for good reasons: another checkout, a new compiler, a pool of unlike machines.
constexpr std::array setting_keys{"scene", "cpu", "simd", "compiler", "emulated"};

Json read_report(const std::filesystem::path& file) {
    const auto limit_depth = [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
        if (depth > 8) refuse("not a report of multum bench: it is nested too deeply");
        return true;
    };
    const Bytes bytes = read_whole_file(file);
    Json report = Json::parse(std::string(bytes.begin(), bytes.end()), limit_depth, false);
    if (!report.is_object()) refuse("not a report of multum bench: it holds no JSON object");
    return report;
}

double mean_time(const Json& report) {
    const Json times = report.value("frame_ms", Json());
    const auto is_time = [](const Json& time) { return time.is_number() && time > 0 && time < 1e9; };
    if (!times.is_array() || times.empty() || !std::ranges::all_of(times, is_time)) {
        refuse("not a report of multum bench: frame_ms must be a list of times above 0");
    }
    const auto values = times.get<std::vector<double>>();
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

std::string shown(const Json& value) { return printable(value.dump(-1, ' ', false, Json::error_handler_t::replace)); }

}  // namespace

Json workload_of(const BenchOptions& options) {
    const Options& shared = options.shared;
    return {
        {"width", shared.size.width},         {"height", shared.size.height},
        {"format", name_of(shared.format)},   {"quarter_turns", static_cast<int>(shared.rotation)},
        {"strip_rows", shared.strip_rows},    {"changes", shared.track_changes},
        {"threads", shared.threads},          {"mode", mode_of(shared).name},
        {"frames", options.frames},           {"fps", options.fps},
        {"start_s", to_seconds(shared.time)}, {"budget_ms", options.budget ? Json(to_ms(*options.budget)) : Json()}};
}

Baseline::Baseline(const BenchOptions& options)
    : name_(options.baseline.string()), max_regress_percent_(options.max_regress_percent) {
    naming("the baseline " + name_, [&] {
        const Json report = read_report(options.baseline);
        mean_ms_ = mean_time(report);
        const Json workload = workload_of(options);
        for (const auto& [key, value] : workload.items()) {
            const Json old = report.value(key, Json());
            if (old != value) refuse("it has ", key, ' ', shown(old), " but this run has ", shown(value));
        }
        for (const char* key : setting_keys) setting_.emplace_back(key, shown(report.value(key, Json())));
    });
}

void Baseline::judge(const RunFacts& facts, const FrameLog& log) const {
    const Json now = json_of(facts);
    for (const auto& [key, old] : setting_) {
        if (old == shown(now[key])) continue;
        print_diagnostic(std::format("warning: the baseline has {} {} but this run has {}", key, old, shown(now[key])));
    }
    const double percent = 100 * ((summary_of(log).mean_ms / mean_ms_) - 1);
    const std::string change = decimal(std::abs(percent), 1) + (percent > 0 ? "% more" : "% less");
    print_lines({{"baseline", std::format("mean {:.3f} ms; this run takes {}", mean_ms_, change)}});
    if (percent > max_regress_percent_) {
        throw GateFailure("frames take " + change + " time than in " + name_ + "; --max-regress allows " +
                          decimal(max_regress_percent_, 1) + '%');
    }
}

}  // namespace multum::cli
