#include "lod/gauge.hpp"

namespace multum {
namespace {

/// Without a table, level 0 lasts down to this coverage and each further level to a third of the one before.
constexpr Q32 finest_coverage = 120 * q32_one;
constexpr Q32 coverage_step = 3;

/// A camera that travels this part of the way to an object's far side has made a cut.
constexpr Q32 cut_divisor = 4;

Q32 biased(Q32 value, const LodRule& rule) { return rule.bias == q32_one ? value : multiply_q32(value, rule.bias); }

}  // namespace

Gauge::Gauge(const Camera& camera, std::uint32_t width, std::uint32_t height, const LodSettings& settings)
    : eye_(camera.eye),
      pixel_share_(divide_q32(1000, Q32{width} * height)),
      max_error_(settings.max_error),
      hysteresis_(settings.hysteresis) {
    Q32 half_height = std::max<Q32>(camera.lens.half_height, 1);
    if (camera.lens.projection == Projection::orthographic) {
        // Stands in for the default lens at the distance where that shows as much.
        flat_distance_ = divide_q32(half_height, Lens{}.half_height);
        half_height = Lens{}.half_height;
    }
    focal_length_ = divide_q32(height * (q32_one / 2), half_height);
    reach_ = divide_q32(focal_length_, max_error_);
}

Q32 Gauge::distance_to(const PlacedBounds& bounds, LodAnchor anchor) const {
    if (flat_distance_ != 0) return flat_distance_;
    return anchor == LodAnchor::centre ? length(difference(eye_, bounds.centre)) : bounds.distance_from(eye_);
}

void Gauge::derive_distances(const Subject& subject, Pairs pairs) const {
    // Close to a surface, a small shake is a large part of the distance. So the band also spans half the hysteresis
    // of the distance to the centre.
    const bool can_be_close = flat_distance_ == 0 && subject.rule.anchor == LodAnchor::surface;
    const Q32 radius = can_be_close ? subject.bounds.radius : 0;
    const Q32 hysteresis = subject.rule.hysteresis.value_or(hysteresis_);
    const Q32 coarsen_ratio = divide_q32(q32_one, q32_one - hysteresis);
    const Q32 reach = biased(reach_, subject.rule);
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const Q32 refine = multiply_q32(subject.bounds.stretch.of(subject.levels[i + 1].error), reach);
        const Q32 least_band = multiply_q32(refine + radius, hysteresis / 2);
        pairs[i] = {refine, std::max(multiply_q32(refine, coarsen_ratio), refine + least_band)};
    }
}

// The measure is the coarsest level's error, so the other levels' thresholds are scaled up to it.
void Gauge::derive_errors(const Subject& subject, Pairs pairs) const {
    derive_distances(subject, pairs);
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        LodPair pixels{max_error_, multiply_q32(max_error_, divide_q32(pairs[i].refine, pairs[i].coarsen))};
        if (subject.rule.table != nullptr) {
            const auto given = subject.rule.table->pairs();
            pixels = given[std::min(i, given.size() - 1)];
        }
        const std::uint32_t error = subject.levels[i + 1].error;
        const Q32 ratio = divide_q32(subject.levels.back().error, error);
        pairs[i] = error == 0 ? LodPair{wide_limit, wide_limit}
                              : LodPair{multiply_q32(pixels.refine, ratio), multiply_q32(pixels.coarsen, ratio)};
    }
}

void Gauge::derive_coverages(const Subject& subject, bool authored, Pairs pairs) const {
    Q32 threshold = finest_coverage;
    for (std::size_t i = 0; i < pairs.size(); ++i, threshold /= coverage_step) {
        if (authored) threshold = subject.levels[i].least_coverage * (1000 * q32_one / full_coverage);
        pairs[i] = {threshold, threshold - multiply_q32(threshold, subject.rule.hysteresis.value_or(hysteresis_))};
    }
}

Gauge::Thresholds Gauge::thresholds(const Subject& subject, Room& room) const {
    const LodRule& rule = subject.rule;
    const bool authored = rule.authored && subject.levels[0].least_coverage != 0;
    LodMeasure measure = authored ? LodMeasure::coverage : rule.measure;
    if (rule.table != nullptr) measure = rule.table->measure();
    Pairs pairs(room.data(), subject.levels.size() - 1);
    if (measure == LodMeasure::error) {
        derive_errors(subject, pairs);
    } else if (rule.table != nullptr) {
        pairs = pairs.first(std::min(pairs.size(), rule.table->pairs().size()));
        std::ranges::copy(rule.table->pairs().first(pairs.size()), pairs.begin());
        for (LodPair& pair : pairs) {
            if (measure == LodMeasure::distance) pair = {biased(pair.refine, rule), biased(pair.coarsen, rule)};
        }
    } else if (measure == LodMeasure::coverage) {
        derive_coverages(subject, authored, pairs);
    } else {
        derive_distances(subject, pairs);
    }
    return {measure, pairs};
}

Q32 Gauge::value_of(LodMeasure measure, const Subject& subject, Q32 distance) const {
    if (measure == LodMeasure::distance) return distance;
    const Q32 focal_length = biased(focal_length_, subject.rule);
    if (measure == LodMeasure::error) {
        const Q32 largest = subject.bounds.stretch.of(subject.levels.back().error);
        return std::min(divide_q32(multiply_q32(largest, focal_length), distance), wide_limit - 1);
    }
    const Q32 diameter = multiply_q32(divide_q32(2 * subject.bounds.radius, distance), focal_length);
    return multiply_q32(multiply_q32(diameter, diameter), pixel_share_);
}

Gauge::Verdict Gauge::judge(const Subject& subject, const History& history) const {
    Room room;
    const auto [measure, pairs] = thresholds(subject, room);
    const LodAnchor anchor = measure == LodMeasure::coverage ? LodAnchor::centre : subject.rule.anchor;
    const Q32 distance = distance_to(subject.bounds, anchor);
    // Along a straight path the distance is convex in time, so it falls no faster in the next interval.
    const bool looks_ahead = measure == LodMeasure::distance && subject.rule.table == nullptr;
    const Q32 travel = looks_ahead ? std::clamp<Q32>(history.earlier_distance - distance, 0, distance) : 0;

    const auto coarsest = static_cast<std::uint32_t>(pairs.size());
    const std::uint32_t current = history.current == none ? none : std::min(history.current, coarsest);
    const std::uint32_t target =
        select_level(measure, pairs, current, value_of(measure, subject, distance - travel)).target;
    const Q32 cut = (distance + subject.bounds.radius) / cut_divisor;
    Verdict verdict{approach_level(history.current, target, history.ready), distance, cut, cut};
    if (looks_ahead && target > 0) verdict.leeway = std::min(cut, distance - pairs[target - 1].refine);
    if (looks_ahead && verdict.choice.level == target) {
        // Half, since the allowance for travel counts each step twice.
        verdict.settled = verdict.leeway / 2;
        if (target < coarsest) verdict.settled = std::min(verdict.settled, pairs[target].coarsen - distance);
    }
    return verdict;
}

Q32 Gauge::step(const Subject& subject, std::uint32_t from, std::uint32_t to) const {
    // Errors count from level 0, and add in squares.
    const auto squared = [&](std::uint32_t level) {
        return std::uint64_t{subject.levels[level].error} * subject.levels[level].error;
    };
    const std::uint32_t apart =
        square_root(std::max(squared(from), squared(to)) - std::min(squared(from), squared(to)));
    return divide_q32(multiply_q32(subject.bounds.stretch.of(apart), focal_length_),
                      distance_to(subject.bounds, LodAnchor::surface));
}

std::span<const LodPair> Gauge::switch_distances(const Subject& subject, Room& room) const {
    const Thresholds found = thresholds(subject, room);
    const Q32 radius = subject.bounds.radius;
    // The error falls with the distance, and the coverage with its square.
    const Q32 at_radius = value_of(found.measure, subject, radius);
    const auto from_centre = [&](Q32 threshold) {
        if (found.measure == LodMeasure::coverage)
            return multiply_q32(radius, Q32{square_root(divide_q32(at_radius, threshold))} << 16);
        if (found.measure == LodMeasure::error) threshold = multiply_q32(radius, divide_q32(at_radius, threshold));
        return saturated(threshold) + (subject.rule.anchor == LodAnchor::surface ? radius : 0);
    };
    for (LodPair& pair : found.pairs) pair = {from_centre(pair.refine), from_centre(pair.coarsen)};
    return found.pairs;
}

}  // namespace multum
