// The 64-bit part of setting up a triangle whose attributes bend with perspective.
#pragma once

#include <array>
#include <cstdint>

#include "raster/cell.hpp"
#include "raster/wide_vector.hpp"

namespace multum {

/// `origin + dx * x + dy * y`.
template <class T>
struct PlaneOf {
    T origin;
    T dx;
    T dy;
};

inline constexpr int reference_bits = 24;

/// The perspective-correct weights of a triangle's second and third corners across a cell, as ratios of planes over
/// half pixels from the cell's centre (Olano and Greer, "Triangle scan conversion using 2D homogeneous coordinates").
/// Within the cell, no term of a plane exceeds 2^29. `T` is a 32-bit integer, or many of them.
template <class T>
struct WeightPlanesOf {
    /// The weight is `reference / 2^reference_bits + numerator / divisor * 2^exponent`. The first term is below 1.
    struct Corner {
        PlaneOf<T> numerator;
        T reference;
    };
    std::array<Corner, 2> corners;
    PlaneOf<T> divisor;
    T exponent;
};
using WeightPlanes = WeightPlanesOf<std::int32_t>;

/// The corners are x, y and the divisor in clip space; they may lie behind the eye.
void find_weight_planes(const std::array<Narrow3, 3>& corners, bool clockwise, const Tile& tile, WeightPlanes& result);

}  // namespace multum
