#pragma once

#include "cli/options.hpp"

namespace multum::cli {

/// The default size and length suit small boards and emulators.
struct BenchOptions {
    Options shared{.size = {640, 360}};
    std::uint32_t frames = 60;
    double fps = 30;
    std::filesystem::path json;  // empty: no report
    std::filesystem::path csv;
    bool hash = false;
    std::filesystem::path dump;  // empty: no pictures
    std::uint32_t dump_every = 1;
    std::optional<Micros> budget;
    std::filesystem::path baseline;  // empty: no gate
    double max_regress_percent = 10;
};

/// `multum bench`: draws and times frames, and prints a summary.
void bench(const BenchOptions& options);

}  // namespace multum::cli
