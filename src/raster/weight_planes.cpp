#include "raster/weight_planes.hpp"

#include <algorithm>
#include <bit>

#include "raster/mesh_view.hpp"

namespace multum {
namespace {

using WidePlane = PlaneOf<std::int64_t>;

/// The magnitude, less one if the value is negative.
constexpr std::uint64_t rough_size(std::int64_t value) { return static_cast<std::uint64_t>(value ^ (value >> 63)); }

constexpr std::uint64_t rough_size(const Wide3& vector) {
    return rough_size(vector[0]) | rough_size(vector[1]) | rough_size(vector[2]);
}

constexpr std::uint64_t slope_size(const WidePlane& plane) { return rough_size(plane.dx) | rough_size(plane.dy); }

/// Has as many bits as the largest of its terms within the cell.
constexpr std::uint64_t reach(const WidePlane& plane) {
    return (slope_size(plane) << cell_bits) | rough_size(plane.origin);
}

constexpr std::int64_t value_at(const WidePlane& plane, std::int64_t x, std::int64_t y) {
    return plane.origin + (plane.dx * x) + (plane.dy * y);
}

/// The shift that takes a size below 2^63 to 63 bits.
constexpr int room_above(std::uint64_t size) { return std::countl_zero(size | 1) - 1; }

/// Leaves 29 of those bits, so that three terms add up in 32.
constexpr PlaneOf<std::int32_t> fitted(const WidePlane& plane, int room) {
    const auto fit = [room](std::int64_t term) { return static_cast<std::int32_t>((term << room) >> 34); };
    return {fit(plane.origin), fit(plane.dx), fit(plane.dy)};
}

/// A huge triangle's weights hardly change across a cell. Measuring one from its value at the cell's nearest corner
/// leaves all 32 bits for that change. Returns that value.
[[gnu::always_inline]] inline std::int32_t take_reference(WidePlane& numerator, const WidePlane& divisor) {
    if (slope_size(numerator) >= rough_size(numerator.origin) >> 10) [[likely]]
        return 0;
    const std::int64_t x = divisor.dx < 0 ? -cell_size : cell_size;
    const std::int64_t y = divisor.dy < 0 ? -cell_size : cell_size;
    const std::int64_t whole = value_at(divisor, x, y);
    if (whole <= 0) return 0;
    const int shift = 30 - magnitude_bits(whole);
    const std::int64_t part = scaled(std::clamp<std::int64_t>(value_at(numerator, x, y), 0, whole), shift);
    constexpr std::int64_t most = (1 << reference_bits) - 1;
    const std::int64_t reference = std::min((part << reference_bits) / scaled(whole, shift), most);
    const auto weighed = [reference](std::int64_t term) {
        return ((term >> reference_bits) * reference) + (((term & most) * reference) >> reference_bits);
    };
    numerator = {numerator.origin - weighed(divisor.origin), numerator.dx - weighed(divisor.dx),
                 numerator.dy - weighed(divisor.dy)};
    return static_cast<std::int32_t>(reference);
}

}  // namespace

void find_weight_planes(const std::array<Narrow3, 3>& corners, bool clockwise, const Tile& tile, WeightPlanes& result) {
    // Exchanging two corners negates all three normals.
    const Narrow3& a = corners[0];
    const Narrow3& b = corners[clockwise ? 1 : 2];
    const Narrow3& c = corners[clockwise ? 2 : 1];
    const std::array<Wide3, 3> normals{cross(b, c), cross(c, a), cross(a, b)};
    const int room = room_above(rough_size(normals[0]) | rough_size(normals[1]) | rough_size(normals[2]));
    const auto on_screen = [&](const Wide3& normal) {  // with 58 bits, which leaves room for sums
        const auto term = [&](std::size_t j, int down) { return (normal[j] << room) >> (5 + down); };
        WidePlane plane{term(2, 0), term(0, guard_band_bits + 1), term(1, guard_band_bits + 1)};
        plane.origin = value_at(plane, cell_size - tile.centre_x, cell_size - tile.centre_y);
        return plane;
    };
    const WidePlane of_a = on_screen(normals[0]);
    WidePlane of_b = on_screen(normals[1]);
    WidePlane of_c = on_screen(normals[2]);
    const WidePlane divisor{of_a.origin + of_b.origin + of_c.origin, of_a.dx + of_b.dx + of_c.dx,
                            of_a.dy + of_b.dy + of_c.dy};
    WeightPlanes::Corner& for_b = result.corners[clockwise ? 0 : 1];
    WeightPlanes::Corner& for_c = result.corners[clockwise ? 1 : 0];
    for_b.reference = take_reference(of_b, divisor);
    for_c.reference = take_reference(of_c, divisor);

    const int divisor_room = room_above(reach(divisor));
    const int numerator_room = room_above(reach(of_b) | reach(of_c));
    for_b.numerator = fitted(of_b, numerator_room);
    for_c.numerator = fitted(of_c, numerator_room);
    result.divisor = fitted(divisor, divisor_room);
    result.exponent = std::clamp(divisor_room - numerator_room, -40, 30);
}

}  // namespace multum
