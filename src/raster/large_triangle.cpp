#include "raster/large_triangle.hpp"

#include <algorithm>

#include "fixed/scalar.hpp"
#include "raster/mesh_view.hpp"

namespace multum {
namespace {

constexpr std::int32_t first_pixel_from(std::int32_t subpixels) { return (subpixels + 255) >> subpixel_bits; }

/// `origin + dx * x + dy * y`, modulo 2^32.
struct ScalarPlane {
    std::int32_t origin;
    std::int32_t dx;
    std::int32_t dy;
};

/// numerator / divisor * 2^16, modulo 2^64, for a divisor from 1 to 2^44.
std::uint64_t quotient_q16(std::int64_t numerator, std::int64_t divisor) {
    if (magnitude_bits(numerator) < 47) return static_cast<std::uint64_t>(numerator * 65536 / divisor);
    return (static_cast<std::uint64_t>(numerator / divisor) << 16) +
           static_cast<std::uint64_t>(numerator % divisor * 65536 / divisor);
}

/// Exact at the cell's centre, so that whole-number slopes are off by at most 64 units anywhere in it.
ScalarPlane depth_plane(const ScreenPoint& a, const ScreenPoint& b, const ScreenPoint& c) {
    const std::int64_t area = double_area(a, b, c);
    const std::int64_t to_b = b.depth - a.depth;
    const std::int64_t to_c = c.depth - a.depth;
    const std::uint64_t dx = quotient_q16(((to_b * (c.y - a.y)) - (to_c * (b.y - a.y))) * 256, area);
    const std::uint64_t dy = quotient_q16(((to_c * (b.x - a.x)) - (to_b * (c.x - a.x))) * 256, area);
    constexpr std::int64_t centre = cell_size / 2;
    const std::uint64_t rise = (dx * static_cast<std::uint64_t>((centre * 256) - a.x)) +
                               (dy * static_cast<std::uint64_t>((centre * 256) - a.y));
    const std::uint64_t whole_dx = (dx + 32768) >> 16;
    const std::uint64_t whole_dy = (dy + 32768) >> 16;
    return {static_cast<std::int32_t>(static_cast<std::uint64_t>(a.depth) + (rise >> 24) -
                                      (centre * (whole_dx + whole_dy))),
            static_cast<std::int32_t>(whole_dx), static_cast<std::int32_t>(whole_dy)};
}

}  // namespace

bool set_up_large(const std::array<ScreenPoint, 3>& corners, const Rect& area, ScanTriangle& triangle) {
    const auto& [a, b, c] = corners;
    const Rect bounds =
        area.within({first_pixel_from(std::min({a.x, b.x, c.x})), first_pixel_from(std::min({a.y, b.y, c.y})),
                     first_pixel_from(std::max({a.x, b.x, c.x})), first_pixel_from(std::max({a.y, b.y, c.y}))});
    if (bounds.empty()) return false;
    triangle.blocks = bounds.blocks();
    const auto set_plane = [&](std::size_t i, const ScalarPlane& plane) {
        triangle.planes[0][i] = plane.origin;
        triangle.planes[1][i] = plane.dx;
        triangle.planes[2][i] = plane.dy;
    };
    for (std::size_t i = 0; i < 3; ++i) {
        const ScreenPoint& from = corners[i];
        const ScreenPoint& to = corners[i == 2 ? 0 : i + 1];
        const std::int32_t dx = from.y - to.y;
        const std::int32_t dy = to.x - from.x;
        const bool top_left = dx > 0 || (dx == 0 && dy > 0);
        const std::int64_t origin =
            ((top_left ? 0 : -1) - (std::int64_t{dx} * from.x) - (std::int64_t{dy} * from.y)) >> subpixel_bits;
        // Slopes are at most 2^21, so an edge changes by less than 2^30 across a cell.
        const auto capped = static_cast<std::int32_t>(std::clamp<std::int64_t>(origin, -(1 << 30), 1 << 30));
        if (capped + (dx * (dx > 0 ? bounds.right : bounds.left)) + (dy * (dy > 0 ? bounds.bottom : bounds.top)) < 0) {
            return false;
        }
        set_plane(i, {capped, dx, dy});
    }
    set_plane(3, depth_plane(a, b, c));
    const std::int32_t nearest = std::max({a.depth, b.depth, c.depth});
    triangle.nearest = nearest + depth_slack(nearest);
    return true;
}

}  // namespace multum
