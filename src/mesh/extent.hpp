// Boxes around integer points.
#pragma once

#include <algorithm>
#include <limits>

#include <multum/assets.hpp>

namespace multum {

using Coordinates = std::array<std::int32_t, 3>;

struct Extent {
    static constexpr std::int32_t most = std::numeric_limits<std::int32_t>::max();
    Coordinates low{most, most, most};
    Coordinates high{-most, -most, -most};

    void include(const Coordinates& point) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], point[axis]);
            high[axis] = std::max(high[axis], point[axis]);
        }
    }
    void include(const Extent& other) {
        include(other.low);
        include(other.high);
    }

    // The rest needs at least one point, in mesh coordinates.
    [[nodiscard]] std::int32_t side(std::size_t axis) const { return high[axis] - low[axis]; }
    [[nodiscard]] Coordinates centre() const {
        return {low[0] + (side(0) / 2), low[1] + (side(1) / 2), low[2] + (side(2) / 2)};
    }

    [[nodiscard]] std::size_t longest_axis() const {
        const std::size_t axis = side(1) > side(0) ? 1 : 0;
        return side(2) > side(axis) ? 2 : axis;
    }
    [[nodiscard]] std::int32_t longest_side() const { return side(longest_axis()); }

    [[nodiscard]] Bounds bounds() const {
        Bounds box;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::int32_t below = low[axis] >> box_unit_bits;
            const std::int32_t above = -(-high[axis] >> box_unit_bits);
            box.centre[axis] = static_cast<std::int16_t>((below + above) >> 1);
            box.half[axis] = static_cast<std::int16_t>(above - box.centre[axis]);
        }
        return box;
    }
};

inline void set_child(Branch& branch, std::size_t lane, TreeLink link, const Bounds& box) {
    branch.children[lane] = link;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        branch.centre[axis][lane] = box.centre[axis];
        branch.half[axis][lane] = box.half[axis];
    }
}

}  // namespace multum
