#include "bake/transform.hpp"

#include <algorithm>
#include <cmath>

namespace multum::source {
namespace {

Double3 linear_row(const Matrix& matrix, std::size_t row) { return {matrix[row][0], matrix[row][1], matrix[row][2]}; }

/// The inverse transpose times the determinant.
std::array<Double3, 3> cofactors(const Matrix& matrix) {
    const auto row = [&](std::size_t index) { return linear_row(matrix, index); };
    return {cross(row(1), row(2)), cross(row(2), row(0)), cross(row(0), row(1))};
}

double determinant(const Matrix& matrix) { return dot(linear_row(matrix, 0), cofactors(matrix)[0]); }

}  // namespace

Matrix product(const Matrix& left, const Matrix& right) {
    Matrix result{};
    for (std::size_t row = 0; row < 3; ++row) {
        result[row][3] = left[row][3];
        for (std::size_t column = 0; column < 4; ++column) {
            for (std::size_t k = 0; k < 3; ++k) result[row][column] += left[row][k] * right[k][column];
        }
    }
    return result;
}

std::optional<Matrix> inverse(const Matrix& matrix) {
    const double volume = determinant(matrix);
    if (!std::isnormal(volume)) return std::nullopt;
    const std::array<Double3, 3> columns = cofactors(matrix);
    Matrix result{};
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::size_t column = 0; column < 3; ++column) {
            result[row][column] = columns[column][row] / volume;
            result[row][3] -= result[row][column] * matrix[column][3];
        }
    }
    return result;
}

Matrix local_matrix(const Node& node) {
    const auto [x, y, z, w] = node.rotation;
    const double norm = (x * x) + (y * y) + (z * z) + (w * w);
    const double s = norm > 0 ? 2 / norm : 0;
    const Matrix placed{{{1 - (s * (y * y + z * z)), s * (x * y - z * w), s * (x * z + y * w), node.translation[0]},
                         {s * (x * y + z * w), 1 - (s * (x * x + z * z)), s * (y * z - x * w), node.translation[1]},
                         {s * (x * z - y * w), s * (y * z + x * w), 1 - (s * (x * x + y * y)), node.translation[2]}}};
    Matrix scaled{};
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::size_t column = 0; column < 3; ++column)
            scaled[row][column] = node.scale[row] * node.matrix[row][column];
    }
    return product(placed, scaled);
}

Double3 moved(const Matrix& matrix, const Double3& point) {
    const auto along = [&](std::size_t row) { return dot(linear_row(matrix, row), point) + matrix[row][3]; };
    return {along(0), along(1), along(2)};
}

Geometry moved(const Matrix& matrix, Geometry geometry) {
    for (Float3& position : geometry.positions) position = narrowed(moved(matrix, widened(position)));
    const bool mirrors = determinant(matrix) < 0;
    const auto [x, y, z] = cofactors(matrix);
    for (Float3& normal : geometry.normals) {
        const Double3 turned{dot(x, widened(normal)), dot(y, widened(normal)), dot(z, widened(normal))};
        const double size = length(turned);
        normal = std::isnormal(size) ? narrowed(plus({}, turned, (mirrors ? -1 : 1) / size)) : Float3{};
    }
    for (std::size_t first = 0; mirrors && first < geometry.indices.size(); first += 3) {
        std::swap(geometry.indices[first], geometry.indices[first + 1]);
    }
    return geometry;
}

std::vector<std::uint32_t> renumber_used(std::span<std::uint32_t> indices) {
    std::vector<std::uint32_t> used(indices.begin(), indices.end());
    std::ranges::sort(used);
    used.erase(std::ranges::unique(used).begin(), used.end());
    for (std::uint32_t& index : indices)
        index = static_cast<std::uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
    return used;
}

}  // namespace multum::source
