#include "cli/report/facts.hpp"

#include <print>

#include "cli/load.hpp"
#include "cli/report/text.hpp"
#include "cli/values.hpp"

namespace multum::cli {
namespace {

std::string yes_or_no(std::optional<bool> answer, const char* yes) {
    if (!answer) return "unknown";
    return *answer ? yes : "no";
}

}  // namespace

RunFacts facts_of(const Options& options, std::string_view simd) {
    return {.version = MULTUM_VERSION,
            .compiler = MULTUM_COMPILER,
            .scene = describe(options.scene),
            .size = options.size,
            .format = options.format,
            .cpu = posix::cpu_name(),
            .emulated = posix::is_emulated(),
            .simd = std::string(simd),
            .threads = options.threads};
}

std::vector<Line> lines_of(const RunFacts& facts) {
    std::vector<Line> lines{{"version", facts.version + ", built by " + facts.compiler},
                            {"scene", facts.scene},
                            {"picture", describe(facts.size) + ' ' + std::string(name_of(facts.format))},
                            {"CPU", facts.cpu},
                            {"emulated", yes_or_no(facts.emulated, "yes, so times say nothing about a real CPU")},
                            {"back end", facts.simd},
                            {"threads", std::to_string(facts.threads)}};
    const posix::ThermalWatch& thermal = facts.thermal;
    if (thermal.first_celsius() && thermal.peak_celsius()) {
        lines.push_back({"temperature", decimal(*thermal.first_celsius(), 1) + " °C at first, " +
                                            decimal(*thermal.peak_celsius(), 1) + " °C at most"});
    }
    if (thermal.throttled()) lines.push_back({"throttled", yes_or_no(thermal.throttled(), "yes")});
    return lines;
}

void print_lines(const std::vector<Line>& lines) {
    for (const auto& [label, text] : lines) std::println("{:16}{}", label, printable(text));
    std::fflush(stdout);
}

std::string describe(Size size) { return std::format("{}x{}", size.width, size.height); }

}  // namespace multum::cli
