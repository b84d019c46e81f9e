// Cones that hold the normals of triangles, in integer arithmetic that only ever widens them.
#pragma once

#include <span>

#include "mesh/vertex.hpp"

namespace multum {

struct Cone {
    static constexpr int fraction_bits = 24;
    static constexpr std::int32_t one = 1 << fraction_bits;

    Point axis{};             // of length `one`
    std::int32_t cosine = 0;  // of the widest angle from the axis; 0: a right angle or more, so it never culls
};

/// As in `Branch`.
struct PackedCone {
    std::array<std::int8_t, 3> axis{};
    std::int8_t cutoff = 127;
};

/// Of length `Cone::one`, or zero if the triangle has no area.
Point face_normal(const Point& a, const Point& b, const Point& c);

/// A vector of length `Cone::one` in 127ths.
std::array<std::int8_t, 3> in_127ths(const Point& unit);

Cone enclose(std::span<const Cone> cones);

PackedCone pack(const Cone& cone);

}  // namespace multum
