// What every report says about its run.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "cli/options.hpp"
#include "posix/machine.hpp"

namespace multum::cli {

struct RunFacts {
    std::string version;
    std::string compiler;
    std::string scene;
    Size size;
    Format format = Format::xrgb8888;
    std::string cpu;
    std::optional<bool> emulated;
    std::string simd;
    std::uint32_t threads = 1;
    posix::ThermalWatch thermal;  // the run goes on reading it
};

/// At the start of a run on the back end `simd`.
RunFacts facts_of(const Options& options, std::string_view simd);

/// For people to read.
struct Line {
    std::string_view label;
    std::string text;
};

std::vector<Line> lines_of(const RunFacts& facts);
/// Writes to standard output, and flushes it.
void print_lines(const std::vector<Line>& lines);

/// As `--size` takes it.
std::string describe(Size size);

}  // namespace multum::cli
