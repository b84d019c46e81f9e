// The axis approaches the centre of the smallest ball as in Badoiu and Clarkson, "Smaller core-sets for balls", 2003.
#include "mesh/cone.hpp"

#include "fixed/scalar.hpp"
#include "mesh/extent.hpp"

namespace multum {
namespace {

using WidePoint = std::array<std::int64_t, 3>;

/// More than the rounding of two unit vectors can add to their dot product.
constexpr std::int32_t cone_slack = 16;
constexpr int centring_steps = 6;

Point cone_unit(WidePoint vector) {
    const int bits = magnitude_bits(vector[0], vector[1], vector[2]);
    if (bits == 0) return {};
    for (std::int64_t& component : vector) component = scaled(component, 30 - bits);
    const auto [x, y, z] = vector;
    const std::int64_t length = square_root(static_cast<std::uint64_t>((x * x) + (y * y) + (z * z)));
    const auto unit = [length](std::int64_t value) { return static_cast<std::int32_t>(value * Cone::one / length); };
    return {unit(x), unit(y), unit(z)};
}

std::int64_t wide_cone_dot(const Point& a, const Point& b) {
    const std::int64_t sum = (std::int64_t{a[0]} * b[0]) + (std::int64_t{a[1]} * b[1]) + (std::int64_t{a[2]} * b[2]);
    return sum >> Cone::fraction_bits;
}

/// Rounded up, for a cosine from 0 to `Cone::one`.
std::int64_t sine_of(std::int64_t cosine) {
    return square_root(static_cast<std::uint64_t>((Cone::one - cosine) * (Cone::one + cosine))) + 1;
}

/// The cosine of the widest angle between `axis` and a direction in `cone`.
std::int32_t widest_cosine(const Point& axis, const Cone& cone) {
    std::int64_t cosine = wide_cone_dot(axis, cone.axis) - cone_slack;
    if (cosine > 0 && cone.cosine < Cone::one) {
        cosine = ((cosine * cone.cosine) - (sine_of(cosine) * sine_of(cone.cosine))) >> Cone::fraction_bits;
    }
    return static_cast<std::int32_t>(std::max<std::int64_t>(cosine, 0));
}

}  // namespace

Point face_normal(const Point& a, const Point& b, const Point& c) {
    const WidePoint u{b[0] - a[0], b[1] - a[1], b[2] - a[2]};
    const WidePoint v{c[0] - a[0], c[1] - a[1], c[2] - a[2]};
    return cone_unit({(u[1] * v[2]) - (u[2] * v[1]), (u[2] * v[0]) - (u[0] * v[2]), (u[0] * v[1]) - (u[1] * v[0])});
}

std::array<std::int8_t, 3> in_127ths(const Point& unit) {
    const auto round = [](std::int64_t value) {
        return static_cast<std::int8_t>(((value * 127) + (Cone::one / 2)) >> Cone::fraction_bits);
    };
    return {round(unit[0]), round(unit[1]), round(unit[2])};
}

Cone enclose(std::span<const Cone> cones) {
    if (cones.empty()) return {};
    Extent axes;
    for (const Cone& cone : cones) axes.include(cone.axis);
    const Point start = axes.centre();
    WidePoint centre{start[0], start[1], start[2]};
    Cone best;
    for (int step = 0; step < centring_steps; ++step) {
        Cone candidate{cone_unit(centre), Cone::one};
        Point farthest{};
        for (const Cone& cone : cones) {
            const std::int32_t cosine = widest_cosine(candidate.axis, cone);
            if (cosine >= candidate.cosine) continue;
            candidate.cosine = cosine;
            farthest = cone.axis;
        }
        if (candidate.cosine > best.cosine) best = candidate;
        for (std::size_t axis = 0; axis < 3; ++axis) centre[axis] += (farthest[axis] - centre[axis]) / (step + 8);
    }
    return best;
}

PackedCone pack(const Cone& cone) {
    const auto axis = in_127ths(cone.axis);
    const WidePoint wide{axis[0], axis[1], axis[2]};
    const std::int32_t cosine = widest_cosine(cone_unit(wide), cone);
    // The test does not normalise the axis, so the cutoff carries its length, here in 256ths.
    const auto [x, y, z] = wide;
    const std::int64_t length = square_root(static_cast<std::uint64_t>((x * x) + (y * y) + (z * z)) << 16) + 1;
    const std::int64_t cutoff = ((length * sine_of(cosine)) >> (Cone::fraction_bits + 8)) + 1;
    if (cosine == 0 || cutoff >= 127) return {};
    return {axis, static_cast<std::int8_t>(cutoff)};
}

}  // namespace multum
