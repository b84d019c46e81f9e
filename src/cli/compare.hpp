#pragma once

#include <multum/telemetry.hpp>

#include "cli/options.hpp"

namespace multum::cli {

/// The default size and length suit small boards.
struct CompareOptions {
    Options shared{.size = {640, 360}};
    std::filesystem::path folder = "multum-compare";
    std::uint32_t frames = 120;
    std::uint32_t passes = 1;
    std::uint32_t probes = 8;
    Micros deadline = default_frame_budget;
};

/// `multum compare`: runs one camera path in the four modes, prints a table and writes the reports.
void compare(const CompareOptions& options);

}  // namespace multum::cli
