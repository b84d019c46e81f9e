// The parts of `check_tables`. Each gives the first rule that is broken, or null, and relies on those before it.
#pragma once

#include <algorithm>

#include "fixed/linear.hpp"
#include "pack/checks.hpp"

namespace multum {

class References {
public:
    /// False once there are more than `most_references`.
    bool add(std::uint64_t count) { return (total_ += count) <= most_references; }

    static constexpr const char* too_many =
        "the pack's objects and animations use more than 2^25 parts, joints and keys";

private:
    std::uint64_t total_ = 0;
};

const char* appearance_fault(const Assets& assets);
const char* geometry_fault(const Assets& assets);
const char* scene_fault(const Assets& assets, References& references);
const char* animation_fault(const Assets& assets, References& references);
const char* deformation_fault(const Assets& assets, References& references);

/// The most that a fade between levels draws.
std::uint64_t parts_in_two_levels(const Assets& assets, const Mesh& mesh);

template <class Entry>
constexpr bool holds(std::span<const Entry> table, std::uint64_t first, std::uint64_t count = 1) {
    return first + count <= table.size();
}

template <class Entry>
constexpr bool holds_or_none(std::span<const Entry> table, std::uint32_t index) {
    return index == none || index < table.size();
}

template <class Integer, std::size_t count>
constexpr bool within(const std::array<Integer, count>& values, std::uint64_t limit) {
    return std::ranges::all_of(values, [limit](Integer value) { return magnitude(value) <= limit; });
}

constexpr bool is_wide(Q32 value) { return magnitude(value) <= wide_limit; }
constexpr bool is_wide(const Vec3& vector) { return within(vector, wide_limit); }

constexpr bool is_normalised(const Linear& linear) {
    const auto all_within = [&](std::uint64_t limit) {
        return within(linear.rows[0], limit) && within(linear.rows[1], limit) && within(linear.rows[2], limit);
    };
    return magnitude(linear.exponent) <= max_linear_exponent && all_within(q30_one) &&
           (!all_within((q30_one / 2) - 1) || all_within(0));
}

}  // namespace multum
