// What `compare` measures. docs/compare.md defines each measure.
#pragma once

#include "cli/compare/shimmer.hpp"
#include "cli/modes.hpp"
#include "cli/report/facts.hpp"
#include "cli/report/frame_log.hpp"

namespace multum::cli {

struct ModeResult {
    FrameLog log;
    std::uint64_t texture_bytes = 0;
    double shimmer = 0;
};

template <class Value>
using PerMode = std::array<Value, modes.size()>;

struct Comparison {
    RunFacts facts;
    std::string path;
    Micros duration = 0;
    std::uint32_t passes = 1;
    std::uint32_t probes = 0;
    Supersampling supersampling;
    Micros deadline = 0;
    PerMode<ModeResult> results;
};

}  // namespace multum::cli
