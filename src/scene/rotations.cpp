#include <multum/camera.hpp>
#include <multum/instance.hpp>

#include "fixed/vector.hpp"

namespace multum {
namespace {

/// The sine and cosine of half an angle, exact at multiples of 180 degrees.
std::array<Q30, 2> half_angle(Q32 degrees) {
    constexpr Q32 half_turn = 180 * q32_one;
    const Q32 within = ((degrees % (4 * half_turn)) + (4 * half_turn)) % (4 * half_turn);
    // A quarter of a circle, as a path between two quaternions.
    const Quaternion point = slerp({0, q30_one, 0, 0}, {q30_one, 0, 0, 0}, static_cast<Q30>(within % half_turn / 720));
    std::array<Q30, 2> result{point[0], point[1]};
    for (Q32 turned = half_turn; turned <= within; turned += half_turn) result = {result[1], -result[0]};
    return result;
}

}  // namespace

Quaternion rotation_about(const Vec3& axis, Q32 degrees) {
    const std::optional<Direction> unit = normalised(axis);
    if (!unit) return Placement{}.rotation;
    const std::array<Q30, 2> half = half_angle(degrees);
    const auto part = [&](std::size_t i) { return static_cast<Q30>(scaled_rounding(Q32{(*unit)[i]} * half[0], -30)); };
    return {part(0), part(1), part(2), half[1]};
}

Quaternion rotation_then(const Quaternion& first, const Quaternion& second) {
    const Quaternion a = normalised_rotation({second[0], second[1], second[2], second[3]});
    const Quaternion b = normalised_rotation({first[0], first[1], first[2], first[3]});
    const auto term = [&](std::size_t i, std::size_t j) { return std::int64_t{a[i]} * b[j]; };
    return normalised_rotation(
        {term(3, 0) + term(0, 3) + term(1, 2) - term(2, 1), term(3, 1) + term(1, 3) + term(2, 0) - term(0, 2),
         term(3, 2) + term(2, 3) + term(0, 1) - term(1, 0), term(3, 3) - term(0, 0) - term(1, 1) - term(2, 2)});
}

Q32 half_height_of(Q32 degrees) {
    if (degrees <= 0 || degrees >= 180 * q32_one) return 0;
    const auto [sine, cosine] = half_angle(degrees);
    return divide_q32(sine, cosine);
}

}  // namespace multum
