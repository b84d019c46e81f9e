// The contents of the files that `compare` writes.
#pragma once

#include "cli/compare/comparison.hpp"

namespace multum::cli {

std::string report_json(const Comparison& comparison);
/// A line for each mode.
std::string summary_csv(const Comparison& comparison);
/// A line for each frame of each mode.
std::string frames_csv(const Comparison& comparison);
/// A page that loads nothing else. `png` holds the bytes of the picture.
std::string report_html(const Comparison& comparison, std::string_view png);

}  // namespace multum::cli
