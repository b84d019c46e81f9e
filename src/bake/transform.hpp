// Operations on the vectors, transforms and geometry of a source scene.
#pragma once

#include <cmath>

#include "bake/source.hpp"

namespace multum::source {

/// An affine transform: three rows of four.
using Matrix = std::array<std::array<double, 4>, 3>;
inline constexpr Matrix identity{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

inline Double3 widened(const Float3& a) { return {a[0], a[1], a[2]}; }
inline Float3 narrowed(const Double3& a) {
    return {static_cast<float>(a[0]), static_cast<float>(a[1]), static_cast<float>(a[2])};
}
inline Double3 minus(const Double3& a, const Double3& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
/// a + b * factor.
inline Double3 plus(const Double3& a, const Double3& b, double factor = 1) {
    return {a[0] + (b[0] * factor), a[1] + (b[1] * factor), a[2] + (b[2] * factor)};
}
inline double dot(const Double3& a, const Double3& b) { return (a[0] * b[0]) + (a[1] * b[1]) + (a[2] * b[2]); }
inline Double3 cross(const Double3& a, const Double3& b) {
    return {(a[1] * b[2]) - (a[2] * b[1]), (a[2] * b[0]) - (a[0] * b[2]), (a[0] * b[1]) - (a[1] * b[0])};
}
inline double length(const Double3& a) { return std::sqrt(dot(a, a)); }

/// `right` applies first.
Matrix product(const Matrix& left, const Matrix& right);
/// Nothing if the transform flattens space.
std::optional<Matrix> inverse(const Matrix& matrix);
Matrix local_matrix(const Node& node);
Double3 moved(const Matrix& matrix, const Double3& point);
/// Turns the normals too, and keeps the front of each triangle in front through a mirror.
Geometry moved(const Matrix& matrix, Geometry geometry);

/// Numbers the vertices that `indices` use from 0, in their old order, and returns their old numbers.
std::vector<std::uint32_t> renumber_used(std::span<std::uint32_t> indices);

}  // namespace multum::source
