#include <doctest/doctest.h>

#include <limits>
#include <string>
#include <vector>

#include <multum/convert.hpp>
#include <multum/lod_selector.hpp>

namespace multum::lod_selector_test {
namespace {

LodPair pair_of(double refine, double coarsen) { return {to_q32(refine), to_q32(coarsen)}; }

std::string run(const LodTable& table, std::uint32_t level, const std::vector<double>& values) {
    std::string levels;
    for (const double value : values) {
        level = table.select(level, to_lod_measure(value)).level;
        levels += std::to_string(level);
    }
    return levels;
}

bool refused(const Result<LodTable>& table, std::string_view cause) {
    return !table && std::string_view(table.error().message).contains(cause);
}

TEST_CASE("projected error enters and leaves at separate thresholds") {
    const std::vector errors{11.0, 12.2, 10.2, 9.8, 10.1, 9.9, 10.3, 9.7, 7.8, 8.4};
    const LodTable table = *LodTable::from_pairs(LodMeasure::error, std::array{pair_of(12, 8)});
    CHECK(run(table, 1, errors) == "1000000011");
    CHECK(run(table, 1, {12, 8}) == "01");
    const LodTable single = *LodTable::from_band(LodMeasure::error, std::array{to_q32(10)}, 0);
    CHECK(run(single, none, errors) == "0001010111");
    CHECK(run(single, none, {10, 10}) == "00");

    CHECK(table.select(none, to_q32(14)).outcome == LodOutcome::started);
    CHECK(table.select(0, to_q32(14)).outcome == LodOutcome::kept);
    CHECK(table.select(1, to_q32(14)).outcome == LodOutcome::refined);
    CHECK(table.select(0, to_q32(1)).outcome == LodOutcome::coarsened);
    for (const std::uint32_t current : {0U, 1U}) {
        const LodChoice waiting = table.select(current, to_q32(current == 1 ? 14 : 6), 1U << current);
        CHECK(waiting.outcome == LodOutcome::target_not_ready);
        CHECK(waiting.level == current);
        CHECK(waiting.target == 1 - current);
    }
    for (const double invalid : {-1e-30, -3.0, std::numeric_limits<double>::quiet_NaN()}) {
        CHECK(table.select(0, to_lod_measure(invalid)).outcome == LodOutcome::invalid_input);
        CHECK(table.select(0, to_lod_measure(invalid)).level == 0);
    }
    CHECK(table.select(2, 0).outcome == LodOutcome::invalid_input);
}

TEST_CASE("a band steadies screen coverage") {
    std::vector<double> coverages;
    for (int frame = 0; frame < 60; ++frame) {
        const int size = 96 * 1000 / (333 - (frame / 10) + std::array{3, -3, 2, -2, 1, -1}[frame % 6]);
        const int coverage = size * size * 1000 / (1920 * 1080);
        coverages.push_back(coverage);
    }
    const std::array<Q32, 4> thresholds{to_q32(120), to_q32(40), to_q32(12), 0};
    CHECK(run(*LodTable::from_band(LodMeasure::coverage, thresholds, 0), none, coverages) ==
          "212121212111212111211111211111111111111111111111111111111111");
    const LodTable banded = *LodTable::from_band(LodMeasure::coverage, thresholds, 250);
    CHECK(run(banded, none, coverages) == "2" + std::string(59, '1'));
    CHECK(run(banded, 1, {30, 29, 0, 500}) == "1230");
}

TEST_CASE("nothing changes between two distances") {
    const LodTable table = *LodTable::from_pairs(LodMeasure::distance, std::array{pair_of(30, 45)});
    CHECK(run(table, 0, {30, 45, 31, 45.1, 45, 30, 44, 29.9}) == "00011110");
}

TEST_CASE("bad thresholds are refused by name") {
    CHECK(refused(LodTable::from_pairs(LodMeasure::error, std::array{pair_of(10, 10)}), "equal"));
    CHECK(refused(LodTable::from_pairs(LodMeasure::error, std::array{pair_of(8, 12)}), "reversed"));
    CHECK(refused(LodTable::from_pairs(LodMeasure::distance, std::array{pair_of(45, 30)}), "reversed"));
    CHECK(refused(LodTable::from_pairs(LodMeasure::distance, std::array{pair_of(-1, 30)}), "negative"));
    CHECK(refused(LodTable::from_pairs(LodMeasure::distance, std::array{pair_of(5, 6), pair_of(1, 2)}), "order"));
    CHECK(refused(LodTable::from_pairs(LodMeasure::distance, {}), "1 to 16"));
    CHECK(refused(LodTable::from_band(LodMeasure::coverage, std::array<Q32, 17>{}, 0), "1 to 16"));
    CHECK(refused(LodTable::from_band(LodMeasure::coverage, std::array{q32_one}, 1000), "band"));
}

TEST_CASE("a jump takes the nearest ready level") {
    CHECK(approach_level(5, 0, 0b100100).level == 2);
    CHECK(approach_level(1, 3, 0b010010).level == 1);
    CHECK(approach_level(none, 2, 0b1010).level == 1);
    CHECK(approach_level(0, 0, 0b1000).level == 3);
    CHECK(approach_level(0, 0, 0).level == none);
}

}  // namespace
}  // namespace multum::lod_selector_test
