#include <doctest/doctest.h>

#include <cmath>
#include <limits>
#include <random>

#include <multum/budget.hpp>

namespace multum::budget_test {
namespace {

constexpr BudgetConfig ten_ms{.budget = 10'000, .width = 640, .height = 360};

/// A controller on a simulated clock.
struct Simulation {
    FrameBudget budget = *FrameBudget::create(ten_ms);
    std::uint64_t triangles = 1000;

    struct Outcome {
        int missed = 0;
        int changes = 0;
        double pixel_share = 0;
    };

    /// `cost(frame, share)` is in milliseconds, for that share of the pixels.
    template <class Cost>
    Outcome run(int frames, Cost cost) {
        Outcome outcome;
        for (int i = 0; i < frames; ++i) {
            const std::pair before(budget.scale(), budget.lod_bias());
            const double share = budget.width() * budget.height() / (640.0 * 360);
            const Micros time = std::llround(1000.0 * cost(i, share));
            budget.record(time, {.triangles = triangles});
            outcome.missed += time > ten_ms.budget ? 1 : 0;
            outcome.changes += std::pair(budget.scale(), budget.lod_bias()) != before ? 1 : 0;
            outcome.pixel_share += share / frames;
        }
        return outcome;
    }
};

auto steady(double fixed_ms, double pixels_ms) {
    return [=](int, double share) { return fixed_ms + (pixels_ms * share); };
}

TEST_CASE("a budget refuses settings that it cannot follow") {
    const auto refusal = [](const BudgetConfig& config) {
        const auto budget = FrameBudget::create(config);
        REQUIRE(!budget);
        return budget.error().code;
    };
    CHECK(refusal({0, 8, 8}) == Error::Code::bad_budget);
    CHECK(refusal({max_frame_budget + 1, 8, 8}) == Error::Code::bad_budget);
    CHECK(refusal({1, 0, 8}) == Error::Code::bad_size);
    CHECK(refusal({1, 8, 4097}) == Error::Code::bad_size);
    CHECK(refusal({1, 8, 8, 0}) == Error::Code::bad_budget);
    CHECK(refusal({1, 8, 8, 65}) == Error::Code::bad_budget);
    CHECK(refusal({1, 8, 8, 1, 9}) == Error::Code::bad_budget);
}

TEST_CASE("frames within the budget are left alone") {
    Simulation simulation;
    CHECK(simulation.run(100, steady(2, 7)).changes == 0);
    const Frame frame = simulation.budget.steered({.lod{.max_error = 12345}});
    CHECK(frame.width == 640);
    CHECK(frame.height == 360);
    CHECK(frame.lod.max_error == 12345);
}

TEST_CASE("an overload is met within three frames, settles without hunting, and is recovered from") {
    for (const double fixed_ms : {0, 2, 4, 6}) {
        for (const double pixels_ms : {10, 15, 30}) {
            CAPTURE(fixed_ms);
            CAPTURE(pixels_ms);
            Simulation simulation;
            const auto cost = steady(fixed_ms, pixels_ms);
            simulation.run(3, cost);
            CHECK(simulation.run(200, cost).missed == 0);
            const auto settled = simulation.run(500, cost);
            CHECK(settled.changes == 0);
            CHECK(cost(0, settled.pixel_share) > 7.5);
            CHECK(simulation.budget.lod_bias() == 0);
            simulation.run(40, steady(1, 4));
            CHECK(simulation.budget.scale() == full_scale);
        }
    }
}

TEST_CASE("with 70% of its unaided p99, a noisy flight meets the budget with most of its pixels") {
    std::minstd_rand random(1);
    const auto cost = [&](int frame, double share) {
        const double noise = 0.96 + (static_cast<double>(random() % 81) / 1000);
        return (10 + (4 * std::sin(frame / 45.0))) * (0.4 + (0.6 * share)) * noise;  // its p99 is 14.3 ms
    };
    const auto outcome = Simulation().run(1200, cost);
    CHECK(outcome.missed <= 12);
    CHECK(outcome.pixel_share > 0.6);
    CHECK(outcome.changes < 120);
}

TEST_CASE("one stalled frame costs pixels only briefly") {
    Simulation simulation;
    simulation.run(1, steady(500, 0));
    CHECK(simulation.budget.scale() == full_scale / 2);
    CHECK(simulation.run(32, steady(2, 5)).missed == 0);
    CHECK(simulation.budget.scale() == full_scale);
}

TEST_CASE("rises that fail are tried ever more rarely") {
    const auto cliff = [](int, double share) { return share > 0.5 ? 11 : 6; };
    Simulation simulation;
    simulation.run(500, cliff);
    CHECK(simulation.run(2000, cliff).missed <= 16);
}

TEST_CASE("where geometry is the cost, meshes coarsen, and refine again") {
    Simulation simulation{.triangles = 1'000'000};
    const auto cost = [&](int, double share) {
        const Q32 max_error = simulation.budget.steered({}).lod.max_error;
        return (14.0 * q32_one / static_cast<double>(max_error)) + share;
    };
    simulation.run(300, cost);
    const auto settled = simulation.run(200, cost);
    CHECK(settled.missed + settled.changes == 0);
    CHECK(simulation.budget.lod_bias() == 2);
    CHECK(simulation.budget.steered({}).lod.max_error == 2 * q32_one);
    CHECK(simulation.budget.scale() == full_scale);
    simulation.run(30, steady(1, 1));
    CHECK(simulation.budget.lod_bias() == 0);
}

TEST_CASE("any time keeps the size and the bias within their limits") {
    FrameBudget budget =
        *FrameBudget::create({.budget = 1, .width = 4096, .height = 1, .least_scale = 1, .most_lod_bias = 3});
    constexpr auto most = std::numeric_limits<std::int64_t>::max();
    for (int i = 0; i < 10; ++i) budget.record(most, {.triangles = most});
    CHECK(budget.width() == 64);
    CHECK(budget.height() == 1);
    CHECK(budget.lod_bias() == 3);
    CHECK(budget.steered({.lod{.max_error = most}}).lod.max_error > 0);
    for (int i = 0; i < 100; ++i) budget.record(-most, {});
    CHECK(budget.width() == 4096);
    CHECK(budget.lod_bias() == 0);
}

}  // namespace
}  // namespace multum::budget_test
