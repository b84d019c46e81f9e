#pragma once

#include "bake/silhouette.hpp"
#include "cli/options.hpp"

namespace multum::cli {

struct LodReportOptions {
    Options shared;
    std::uint32_t max_pop = multum::max_pop;
    double fps = 30;
    std::optional<std::uint32_t> frames;
    std::filesystem::path json;
};

/// `multum lod-report`: lists the levels and counts the switches along the camera's path.
/// Throws GateFailure, after reporting, if a step is above `max_pop`.
void lod_report(const LodReportOptions& options);

}  // namespace multum::cli
