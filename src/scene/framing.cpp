#include "scene/framing.hpp"

#include "fixed/vector.hpp"

namespace multum {

Q32 framing_distance(const Vec3& target, const Box& box, Q32 half_height, Q32 aspect) {
    constexpr Q32 filled_share = q32_one / 100 * 95;  // of the picture's width or height
    constexpr Q32 least_distance = 1024;              // the near plane, at a hundredth of this, is still a few steps
    const Vec3 below = difference(target, box.low);
    const Vec3 above = difference(box.high, target);
    const Vec3 half{std::max(below[0], above[0]), std::max(below[1], above[1]), std::max(below[2], above[2])};
    // How far the box reaches along the back axis plus `steps` times another.
    const auto reach = [&](std::size_t axis, Q32 steps) {
        Q32 total = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const Q32 part = (Q32{framing_axes[2][i]} * 4) + multiply_scaled(steps, framing_axes[axis][i], -30);
            total += multiply_q32(half[i], static_cast<Q32>(magnitude(part)));
        }
        return saturated(total);
    };
    // The distances at which the box clears the eye by a tenth of its radius, and touches each of the view's sides.
    Q32 distance = std::max(least_distance, saturated(reach(0, 0) + (length(half) / 10)));
    const Q32 slope = multiply_q32(half_height, filled_share);
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const Q32 steps = divide_q32(q32_one, axis == 0 ? multiply_q32(slope, aspect) : slope);
        distance = std::max({distance, reach(axis, steps), reach(axis, -steps)});
    }
    return distance;
}

}  // namespace multum
