#pragma once

#include <multum/level_loader.hpp>

#include "cli/bench.hpp"
#include "cli/report/facts.hpp"
#include "cli/report/frame_log.hpp"

namespace multum::cli {

/// What `bench` measured, in at least one frame.
struct BenchReport {
    RunFacts facts;
    FrameLog log;
    std::vector<std::uint64_t> hashes;          // one a frame; empty without --hash
    std::vector<std::uint64_t> changed_pixels;  // likewise, with --changes
    std::size_t working_bytes = 0;
    std::optional<posix::LevelLoader::Statistics> paging;  // with --mesh-budget
};

std::vector<Line> lines_of(const BenchOptions& options, const BenchReport& report);
std::string to_json(const BenchOptions& options, const BenchReport& report);
std::string to_csv(const BenchOptions& options, const BenchReport& report);

}  // namespace multum::cli
