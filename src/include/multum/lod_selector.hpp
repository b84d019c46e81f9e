// The state machine behind level of detail. It needs no scene or renderer; docs/lod.md has examples.
#pragma once

#include <cstddef>
#include <span>

#include <multum/assets.hpp>
#include <multum/result.hpp>

namespace multum {

enum class LodMeasure : std::uint8_t {
    distance,  // refines below `refine`, coarsens above `coarsen`
    error,     // refines at or above `refine`, coarsens at or below `coarsen`
    coverage,  // refines at or above `refine`, coarsens below `coarsen`
};

/// The thresholds between a level and the next coarser one, in the measure's unit.
struct LodPair {
    Q32 refine = 0;
    Q32 coarsen = 0;
};

/// Bit i is set if level i can be drawn.
using LevelSet = std::uint32_t;
inline constexpr LevelSet all_levels = 0xffffffff;

enum class LodOutcome : std::uint8_t {
    started,  // there was no earlier level
    kept,
    refined,
    coarsened,
    target_not_ready,
    invalid_input,  // a negative measure, or a current level that does not exist
};

struct LodChoice {
    std::uint32_t level = none;   // to draw, and to pass as `current` next time
    std::uint32_t target = none;  // what the measure asks for
    LodOutcome outcome = LodOutcome::invalid_input;
};

/// Chooses among `pairs.size() + 1` levels, finest first, crossing as many thresholds as `value` asks for.
/// With `none` as the current level, only the `refine` thresholds count. `LodTable` checks pairs; this does not.
LodChoice select_level(LodMeasure measure, std::span<const LodPair> pairs, std::uint32_t current, Q32 value,
                       LevelSet ready = all_levels);

/// Goes from `current` as far toward `target` as the ready levels allow. If `current` is not ready either, takes the
/// ready level nearest to the target, the finer of two; `none` if there is none.
LodChoice approach_level(std::uint32_t current, std::uint32_t target, LevelSet ready);

/// Thresholds that have been checked, finest first.
class LodTable {
public:
    static constexpr std::size_t capacity = max_mesh_levels;

    /// Refuses a pair that is negative, equal or reversed, and pairs out of order.
    static Result<LodTable> from_pairs(LodMeasure measure, std::span<const LodPair> pairs);
    /// Refines at each threshold, and coarsens `band` permille of it further on. Band 0 has no hysteresis.
    static Result<LodTable> from_band(LodMeasure measure, std::span<const Q32> thresholds, std::uint32_t band);

    [[nodiscard]] LodMeasure measure() const { return measure_; }
    [[nodiscard]] std::span<const LodPair> pairs() const { return {pairs_.data(), count_}; }

    [[nodiscard]] LodChoice select(std::uint32_t current, Q32 value, LevelSet ready = all_levels) const {
        return select_level(measure_, pairs(), current, value, ready);
    }

private:
    LodTable() = default;
    static Result<LodTable> checked(LodMeasure measure, std::span<const LodPair> pairs, bool allow_equal);

    std::array<LodPair, capacity> pairs_{};
    std::size_t count_ = 0;
    LodMeasure measure_ = LodMeasure::distance;
};

}  // namespace multum
