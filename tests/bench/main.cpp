// Times every feature through each interface, small and large, or counts its ARM instructions.
#include <getopt.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <print>

#include "bench/meter.hpp"
#include "cli/values.hpp"

namespace multum::bench {
namespace {

constexpr const char* usage = R"(usage: tests/bench/run.sh [WORD...] [FLAG...] [-- [SCENE] [BENCH_FLAG...]]
  WORD                 only the features whose name holds one of these
  --seed N             of the inputs; default 1
  --seconds S          for each figure; default 0.1
  --small              only the small size
  --arm aarch64|armv7  counts the command line's instructions under qemu, in place of timing
  -- ...               with --arm: counts a frame of `multum bench ...`, in place of the features
)";

/// A figure beyond these is marked.
constexpr double usual_growth = 1.5;
constexpr double usual_gap = 1.5;
/// Of a process's time, less than this is noise.
constexpr double process_noise_seconds = 0.003;

struct Plan {
    std::vector<std::string> words;
    std::optional<Command> own_bench;
    std::uint32_t seed = 1;
    double seconds = 0.1;
    std::size_t sizes = 2;
    std::string arm;
    bool help = false;
};

Plan read_plan(int argc, char** argv) {
    constexpr std::array<option, 6> flags{{{"seed", 1, nullptr, 'r'},
                                           {"seconds", 1, nullptr, 't'},
                                           {"small", 0, nullptr, 's'},
                                           {"arm", 1, nullptr, 'a'},
                                           {"help", 0, nullptr, 'h'}}};
    Plan plan;
    for (int flag = 0; (flag = getopt_long(argc, argv, "-h", flags.data(), nullptr)) != -1;) {
        switch (flag) {
            case 1:
                plan.words.emplace_back(optarg);
                break;
            case 'r':
                plan.seed = cli::parse_count(optarg, 0, 1'000'000'000);
                break;
            case 't':
                plan.seconds = cli::parse_number(optarg, 0, 60);
                break;
            case 's':
                plan.sizes = 1;
                break;
            case 'a':
                plan.arm = optarg;
                break;
            case 'h':
                plan.help = true;
                break;
            default:
                throw cli::UsageError("wrong usage");
        }
    }
    if (std::string_view(argv[optind - 1]) == "--") plan.own_bench.emplace(argv + optind, argv + argc);
    if (!plan.arm.empty() && plan.arm != "aarch64" && plan.arm != "armv7")
        throw cli::UsageError("no such preset: " + plan.arm);
    if (plan.own_bench && plan.arm.empty()) throw cli::UsageError("-- needs --arm; to time a scene, run multum bench");
    return plan;
}

std::vector<Feature> chosen_features(const Plan& plan) {
    std::vector<Feature> chosen;
    for (const std::vector<Feature>& group : {drawing_features(), world_features(), loading_features()}) {
        std::ranges::copy_if(group, std::back_inserter(chosen), [&](const Feature& feature) {
            const auto is_in_name = [&](const std::string& word) { return feature.name.contains(word); };
            return plan.words.empty() || std::ranges::any_of(plan.words, is_in_name);
        });
    }
    if (chosen.empty()) throw cli::UsageError("no feature has such a name");
    return chosen;
}

/// By size; 0 where nothing was measured.
using Costs = std::array<double, 2>;

void print_figure(double figure) {
    if (figure > 0) {
        std::print(" {:9.3f}", figure);
    } else {
        std::print(" {:>9}", "-");
    }
}

void print_ratio(double ratio, double usual) {
    if (ratio > 0) {
        std::print(" {:6.2f}{}", ratio, ratio > usual ? '!' : ' ');
    } else {
        std::print(" {:>6} ", "-");
    }
}

/// `scale` turns a cost into the unit of the table, and a million times that into the unit of the cost per work.
/// Costs below `noise` enter no ratio. The first interface gives the cost per work and the growth.
void print_row(const Feature& feature, std::span<const Costs> interfaces, double scale, double noise) {
    std::print("{:<32} {:7} {:8} {:<8}", feature.name, feature.work[0], feature.work[1], feature.unit);
    for (const Costs& costs : interfaces) {
        for (const double cost : costs) print_figure(cost * scale);
    }
    const auto [small, large] = interfaces[0];
    const std::size_t largest = large > 0 ? 1 : 0;
    std::print(" {:11.2f}", interfaces[0][largest] * scale * 1e6 / feature.work[largest]);
    print_ratio(large / small * feature.work[0] / feature.work[1], usual_growth);
    double gap = 0;
    for (const Costs& costs : interfaces.subspan(1)) {
        for (std::size_t size = 0; size <= largest; ++size) {
            if (&costs != &interfaces.back() || costs[size] > noise)
                gap = std::max(gap, costs[size] / interfaces[0][size]);
        }
    }
    if (interfaces.size() > 1) print_ratio(gap, usual_gap);
    std::puts("");
    std::fflush(stdout);
}

void time_features(const Plan& plan) {
    const std::vector<Feature> features = chosen_features(plan);
    Workshop workshop(plan.seed);
    const Program program;
    std::println("Milliseconds of CPU time on one thread, with {}. ! marks a ratio above {:.1f}.\n",
                 *simd_back_ends().begin(), usual_gap);
    std::println("{:<32} {:>16} {:<8} {:>19} {:>19} {:>19} {:>11} {:>7} {:>7}", "feature", "small, large", "unit",
                 "C++: small, large", "C: small, large", "CLI: small, large", "ns a unit", "growth ", "gap ");
    for (const Feature& feature : features) {
        std::array<Costs, 3> costs{};
        double noise = process_noise_seconds;
        for (std::size_t size = 0; size < plan.sizes; ++size) {
            const Job job = feature.prepare(workshop, feature.work[size]);
            costs[0][size] = seconds_of(job.cpp, plan.seconds);
            if (job.c) costs[1][size] = seconds_of(job.c, plan.seconds);
            if (job.command.empty()) continue;
            const double frames = std::clamp(plan.seconds / costs[0][size], 2.0, 50.0 * frames_per_second);
            costs[2][size] = program.cost(job.command, static_cast<std::uint32_t>(frames));
            if (job.command[0] == "bench") noise = 0;
        }
        print_row(feature, costs, 1e3, noise);
    }
}

void count_features(const Plan& plan) {
    const std::vector<Feature> features = chosen_features(plan);
    Workshop workshop(plan.seed);
    const Program program(plan.arm);
    std::println("Millions of {} instructions on one thread, through the command line.\n", plan.arm);
    std::println("{:<32} {:>16} {:<8} {:>19} {:>11} {:>7}", "feature", "small, large", "unit", "small, large", "a unit",
                 "growth ");
    for (const Feature& feature : features) {
        Costs costs{};
        for (std::size_t size = 0; size < plan.sizes; ++size) {
            const Command command = feature.prepare(workshop, feature.work[size]).command;
            if (command.empty()) break;
            costs[size] = program.cost(command, 2);
        }
        if (costs[0] > 0) print_row(feature, {&costs, 1}, 1e-6, 0);
    }
}

void count_own_bench(const Plan& plan) {
    constexpr std::uint32_t frames = 8;
    Command command{"bench", "--fps=1"};
    command.insert(command.end(), plan.own_bench->begin(), plan.own_bench->end());
    command.emplace_back("--threads=1");
    std::println("{:.2f} million {} instructions a frame, over {} frames",
                 Program(plan.arm).cost(command, frames) / 1e6, plan.arm, frames);
}

}  // namespace
}  // namespace multum::bench

int main(int argc, char** argv) {
    namespace bench = multum::bench;
    try {
        const bench::Plan plan = bench::read_plan(argc, argv);
        if (plan.help) {
            std::fputs(bench::usage, stdout);
        } else if (plan.own_bench) {
            bench::count_own_bench(plan);
        } else {
            (plan.arm.empty() ? bench::time_features : bench::count_features)(plan);
        }
        return 0;
    } catch (const multum::cli::UsageError& error) {
        std::fprintf(stderr, "bench: %s\n%s", error.what(), bench::usage);
        return 2;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bench: %s\n", error.what());
        return 1;
    }
}
