// The measures of a comparison, as rows for every form of its report.
#pragma once

#include "cli/compare/comparison.hpp"

namespace multum::cli {

/// One measure. Lower is better.
struct Row {
    std::string_view key;    // in JSON and CSV
    std::string_view label;  // for people
    int digits = 0;          // after the point; 0 for a count
    PerMode<double> values{};
};

std::vector<Row> rows_of(const Comparison& comparison);

/// For people: a heading, then a row for each measure, which ends with how mip+lod fares against neither.
std::vector<std::vector<std::string>> cells_of(const Comparison& comparison);

/// What was run, and on what.
std::vector<Line> lines_of(const Comparison& comparison);

void print_table(const Comparison& comparison);

}  // namespace multum::cli
