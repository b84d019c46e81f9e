#include <multum/lod_selector.hpp>

#include "fixed/scalar.hpp"

namespace multum {
namespace {

constexpr std::uint32_t level_set_bits = 32;

bool wants_finer(LodMeasure measure, const LodPair& pair, Q32 value) {
    return measure == LodMeasure::distance ? value < pair.refine : value >= pair.refine;
}

bool wants_coarser(LodMeasure measure, const LodPair& pair, Q32 value) {
    if (measure == LodMeasure::distance) return value > pair.coarsen;
    // A single threshold belongs to the finer level.
    return value < pair.coarsen || (measure == LodMeasure::error && value == pair.coarsen && value < pair.refine);
}

bool contains_level(LevelSet levels, std::uint32_t level) {
    return level < level_set_bits && ((levels >> level) & 1) != 0;
}

std::uint32_t nearest_ready(std::uint32_t current, std::uint32_t target, LevelSet ready) {
    if (contains_level(ready, current)) {
        std::uint32_t level = target;
        while (!contains_level(ready, level)) level = level < current ? level + 1 : level - 1;
        return level;
    }
    for (std::uint32_t away = 0; away < level_set_bits; ++away) {
        if (contains_level(ready, target - away)) return target - away;
        if (contains_level(ready, target + away)) return target + away;
    }
    return none;
}

}  // namespace

LodChoice approach_level(std::uint32_t current, std::uint32_t target, LevelSet ready) {
    if (target >= level_set_bits) return {current, current, LodOutcome::invalid_input};
    if (!contains_level(ready, target))
        return {nearest_ready(current, target, ready), target, LodOutcome::target_not_ready};
    if (current == none) return {target, target, LodOutcome::started};
    if (current == target) return {target, target, LodOutcome::kept};
    return {target, target, target < current ? LodOutcome::refined : LodOutcome::coarsened};
}

LodChoice select_level(LodMeasure measure, std::span<const LodPair> pairs, std::uint32_t current, Q32 value,
                       LevelSet ready) {
    if (value < 0 || pairs.size() >= level_set_bits || (current != none && current > pairs.size())) {
        return {current, current, LodOutcome::invalid_input};
    }
    const auto coarsest = static_cast<std::uint32_t>(pairs.size());
    std::uint32_t target = std::min(current, coarsest);
    while (target < coarsest && wants_coarser(measure, pairs[target], value)) ++target;
    while (target > 0 && wants_finer(measure, pairs[target - 1], value)) --target;
    return approach_level(current, target, ready & (all_levels >> (level_set_bits - 1 - coarsest)));
}

}  // namespace multum
