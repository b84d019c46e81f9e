#include "cli/compare/exports.hpp"

#include <nlohmann/json.hpp>

#include <multum/convert.hpp>

#include "cli/compare/table.hpp"
#include "cli/report/json.hpp"
#include "cli/report/text.hpp"

namespace multum::cli {

std::string report_json(const Comparison& comparison) {
    Json json = json_of(comparison.facts);
    json["path"] = comparison.path;
    json["duration_s"] = to_seconds(comparison.duration);
    json["frames"] = comparison.results.front().log.size();
    json["passes"] = comparison.passes;
    json["deadline_ms"] = to_ms(comparison.deadline);
    json["probes"] = comparison.probes;
    json["shimmer_width"] = comparison.supersampling.size.width;
    json["shimmer_height"] = comparison.supersampling.size.height;
    json["supersampling"] = comparison.supersampling.factor;
    const std::vector<Row> rows = rows_of(comparison);
    for (std::size_t mode = 0; mode < modes.size(); ++mode) {
        Json& entry = json["modes"][std::string(modes[mode].name)];
        for (const Row& row : rows) {
            const double value = row.values[mode];
            entry[std::string(row.key)] = row.digits == 0 ? Json(std::llround(value)) : Json(value);
        }
        entry["per_frame"] = json_of(comparison.results[mode].log, true);
    }
    return text_of(json);
}

std::string summary_csv(const Comparison& comparison) {
    const std::vector<Row> rows = rows_of(comparison);
    std::string heading = "mode";
    for (const Row& row : rows) heading += ',' + std::string(row.key);
    heading += ",path";
    std::string facts = csv_text(comparison.path);
    const Json named_facts = json_of(comparison.facts);
    for (const auto& [key, value] : named_facts.items()) {
        heading += ',' + key;
        facts += ',';
        if (!value.is_null()) facts += value.is_string() ? csv_text(value.get<std::string>()) : value.dump();
    }

    std::string csv = heading + '\n';
    for (std::size_t mode = 0; mode < modes.size(); ++mode) {
        csv += csv_text(modes[mode].name) + ',';
        for (const Row& row : rows) csv += decimal(row.values[mode], row.digits == 0 ? 0 : 4) + ',';
        csv += facts + '\n';
    }
    return csv;
}

std::string frames_csv(const Comparison& comparison) {
    std::string csv = csv_heading(true);
    for (std::size_t mode = 0; mode < modes.size(); ++mode) {
        csv += csv_rows(comparison.results[mode].log, comparison.facts.scene, modes[mode].name, true);
    }
    return csv;
}

}  // namespace multum::cli
