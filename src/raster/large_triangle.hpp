// 64-bit set-up for the few triangles that are too large for 32-bit lanes.
#pragma once

#include <array>
#include <cstdint>

#include "raster/cell.hpp"

namespace multum {

/// A triangle ready to be scanned, over the pixels of a cell.
struct ScanTriangle {
    /// Origins, dx and dy; each of the three edges and then depth. A pixel is covered where no edge is negative.
    std::array<std::array<std::int32_t, 4>, 3> planes;
    std::int32_t nearest;  // no pixel is nearer
    Rect blocks;           // within the tile
};

struct ScreenPoint {
    std::int32_t x;  // subpixels of the cell
    std::int32_t y;
    std::int32_t depth;
};

/// Twice the area: positive if the corners run clockwise on the screen.
constexpr std::int64_t double_area(const ScreenPoint& a, const ScreenPoint& b, const ScreenPoint& c) {
    return (std::int64_t{b.x - a.x} * (c.y - a.y)) - (std::int64_t{c.x - a.x} * (b.y - a.y));
}

/// For clockwise corners within the guard band. Returns false if the triangle misses `area`.
bool set_up_large(const std::array<ScreenPoint, 3>& corners, const Rect& area, ScanTriangle& triangle);

}  // namespace multum
