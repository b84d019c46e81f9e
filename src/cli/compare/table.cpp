#include "cli/compare/table.hpp"

#include <print>

#include <multum/convert.hpp>

#include "cli/report/text.hpp"

namespace multum::cli {
namespace {

std::string gain(double with, double without) {
    if (with == 0 || without == 0) return "-";
    const double ratio = std::max(with, without) / std::min(with, without);
    if (ratio < 1.05) return "about the same";
    return decimal(ratio, 2) + (with < without ? " times lower" : " times higher");
}

}  // namespace

std::vector<Row> rows_of(const Comparison& comparison) {
    std::vector<Row> rows{{"mean_ms", "mean, ms", 2},
                          {"stddev_ms", "jitter, ms", 2},
                          {"p99_ms", "p99, ms", 2},
                          {"worst_ms", "worst, ms", 2},
                          {"missed", "missed frames"},
                          {"triangles", "triangles"},
                          {"texture_bytes", "texture bytes"},
                          {"shimmer", "shimmer", 3},
                          {"lod_switches_per_s", "LOD switches/s", 1}};
    for (std::size_t mode = 0; mode < modes.size(); ++mode) {
        const ModeResult& result = comparison.results[mode];
        const LogSummary summary = summary_of(result.log);
        const std::array values{summary.mean_ms,
                                summary.stddev_ms,
                                summary.p99_ms,
                                summary.worst_ms,
                                static_cast<double>(missed_frames(result.log, comparison.deadline)),
                                static_cast<double>(summary.triangles),
                                static_cast<double>(result.texture_bytes),
                                result.shimmer,
                                static_cast<double>(summary.lod_switches) / to_seconds(comparison.duration)};
        for (std::size_t row = 0; row < rows.size(); ++row) rows[row].values[mode] = values.at(row);
    }
    return rows;
}

std::vector<std::vector<std::string>> cells_of(const Comparison& comparison) {
    std::vector<std::vector<std::string>> cells{{""}};
    for (const Mode& mode : modes) cells.back().emplace_back(mode.name);
    cells.back().emplace_back("mip+lod to neither");
    for (const Row& row : rows_of(comparison)) {
        cells.emplace_back().emplace_back(row.label);
        for (const double value : row.values) cells.back().push_back(decimal(value, row.digits));
        cells.back().push_back(gain(row.values.front(), row.values.back()));
    }
    return cells;
}

std::vector<Line> lines_of(const Comparison& comparison) {
    std::vector<Line> lines = lines_of(comparison.facts);
    std::string frames = std::to_string(comparison.results.front().log.size()) + " over " +
                         decimal(to_seconds(comparison.duration), 1) + " s";
    if (comparison.passes > 1) frames += ", each at its quickest of " + std::to_string(comparison.passes) + " passes";
    lines.push_back({"path", comparison.path});
    lines.push_back({"frames", frames});
    lines.push_back({"deadline", decimal(to_ms(comparison.deadline), 2) + " ms"});
    return lines;
}

void print_table(const Comparison& comparison) {
    print_lines(lines_of(comparison));
    std::println();
    for (const std::vector<std::string>& row : cells_of(comparison)) {
        std::print("{:15}", row.front());
        for (std::size_t mode = 0; mode < modes.size(); ++mode) std::print(" {:>10}", row[1 + mode]);
        std::println("  {}", row.back());
    }
    std::fflush(stdout);
}

}  // namespace multum::cli
