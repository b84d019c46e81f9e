#include "raster/eye_space.hpp"

namespace multum {
namespace {

Direction reversed(const Direction& direction) { return {-direction[0], -direction[1], -direction[2]}; }

/// value * 2^exponent, with 31 bits of mantissa, for a value that is not negative.
Stretch in_31_bits(std::int64_t value, int exponent) {
    const int shift = 31 - magnitude_bits(value);
    return {static_cast<std::int32_t>(scaled(value, shift)), exponent - shift};
}

Stretch product(const Stretch& a, const Stretch& b) {
    return in_31_bits(std::int64_t{a.mantissa} * b.mantissa, a.exponent + b.exponent);
}

}  // namespace

EyeSpace::EyeSpace(const Camera& camera, std::int32_t height, const MeshView& view, const Linear& world, bool back)
    : eye_(camera.eye), axes_{camera.right, reversed(camera.up), reversed(camera.back)} {
    // One unit of x is half_height * 2 * guard band / height times the divisor's unit.
    const Stretch half_height = in_31_bits(camera.lens.half_height, -32);
    const int divisor_exponent = view.fixed_divisor != 0 ? 1 - magnitude_bits(view.fixed_divisor) : view.w_exponent;
    const Stretch side = in_31_bits((std::int64_t{half_height.mantissa} << 30) / height,
                                    half_height.exponent - 30 + guard_band_bits + 1 + divisor_exponent);
    unit_exponent_ = std::max(view.w_exponent, side.exponent + 31) + 1;
    side_factor = side.mantissa;
    side_shift = std::max(side.exponent + 31 - unit_exponent_, -31);
    w_shift = std::max(view.w_exponent - unit_exponent_, -31);

    const std::array<Narrow3, 3> to_world = world_from_normal(world);
    for (std::size_t i = 0; i < 3; ++i) {
        for (std::size_t j = 0; j < 3; ++j) {
            const std::int64_t entry = dot(axes_[i], {to_world[0][j], to_world[1][j], to_world[2][j]}) >> 31;
            from_normal[i][j] = static_cast<std::int32_t>(back ? -entry : entry);
        }
    }
}

Direction EyeSpace::turned(const Direction& direction) const {
    return narrowed({dot(axes_[0], direction), dot(axes_[1], direction), dot(axes_[2], direction)}, -30);
}

EyeSpace::Source EyeSpace::sun(const Direction& toward, std::int32_t strength) const {
    return {.kind = Lamp::Kind::directional,
            .colour = {unorm16_one, unorm16_one, unorm16_one},
            .backward = turned(toward),
            .intensity = in_31_bits(strength, -14)};
}

EyeSpace::Source EyeSpace::lamp(const Lamp& lamp, const Affine& world, Q32 exposure) const {
    const auto& rows = world.linear.rows;
    const Vec3 offset = difference(world.translation, eye_);
    const Vec3 position{dot(offset, axes_[0]), dot(offset, axes_[1]), dot(offset, axes_[2])};
    const int unit = std::max(unit_exponent_, magnitude_bits(position[0], position[1], position[2]) - 32 - 29);
    const int per_square_unit = lamp.kind == Lamp::Kind::directional ? 0 : -2 * unit;
    const Stretch range = in_31_bits(std::max<Q32>(lamp.range, 0), -32 - unit);
    return {.kind = lamp.kind,
            .colour = lamp.colour,
            .backward = turned(normalised({rows[0][2], rows[1][2], rows[2][2]}).value_or(Direction{})),
            .position = narrowed(position, -32 - unit),
            .position_shift = std::max(unit_exponent_ - unit, -31),
            .intensity = product(in_31_bits(std::max<Q32>(lamp.intensity, 0), -32),
                                 in_31_bits(std::max<Q32>(exposure, 0), per_square_unit - 32)),
            .square_range = product(range, range),
            .cos_outer = lamp.cos_outer >> 16,
            .cos_span = std::max((lamp.cos_inner >> 16) - (lamp.cos_outer >> 16), 1)};
}

}  // namespace multum
