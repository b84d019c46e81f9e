// Ear clipping, in the plane that a polygon faces most.
#pragma once

#include <span>

#include "bake/source.hpp"

namespace multum {

/// Twice the polygon's area, as a vector on the side from which it runs counter-clockwise.
source::Double3 area_normal(std::span<const source::Float3> corners);

class Triangulator {
public:
    /// Ear clipping can take cubic time, so all polygons together get `steps` tests of a corner, and then a refusal.
    explicit Triangulator(std::uint64_t steps) : steps_left_(steps) {}

    /// The corner numbers of n - 2 triangles with the polygon's winding, for n of 3 or more. Valid until the next call.
    std::span<const std::uint32_t> split(std::span<const source::Float3> polygon);

private:
    struct Corner {
        double x = 0;
        double y = 0;
        std::uint32_t before = 0;
        std::uint32_t after = 0;
    };

    static double turn(const Corner& a, const Corner& b, const Corner& c);
    [[nodiscard]] bool is_convex(std::uint32_t index) const;
    bool is_ear(std::uint32_t index);
    void project(std::span<const source::Float3> polygon);

    std::uint64_t steps_left_;
    std::vector<Corner> corners_;
    std::vector<std::uint32_t> reflex_;  // only these can lie within an ear
    std::vector<std::uint32_t> triangles_;
};

}  // namespace multum
