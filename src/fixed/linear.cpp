#include "fixed/linear.hpp"

#include "fixed/identity.hpp"

namespace multum {
namespace {

using WideRows = std::array<std::array<std::int64_t, 3>, 3>;

/// The leading 30 bits of `rows * 2^exponent`.
Linear narrowed(const WideRows& rows, std::int64_t exponent) {
    std::uint64_t largest = 0;
    for (const auto& row : rows) {
        for (const std::int64_t entry : row) largest = std::max(largest, magnitude(entry));
    }
    if (largest == 0) return {.rows = {}};
    const int excess = get_bit_width(largest - 1) - 30;
    Linear result;
    result.exponent =
        static_cast<int>(std::clamp<std::int64_t>(exponent + excess, -max_linear_exponent, max_linear_exponent));
    for (std::size_t i = 0; i < 3; ++i) {
        for (std::size_t j = 0; j < 3; ++j) {
            result.rows[i][j] = static_cast<std::int32_t>(scaled_rounding(rows[i][j], -excess));
        }
    }
    return result;
}

WideRows wide_product(const Linear& left, const Linear& right) {
    WideRows rows{};
    for (std::size_t i = 0; i < 3; ++i) {
        for (std::size_t j = 0; j < 3; ++j) {
            for (std::size_t k = 0; k < 3; ++k) rows[i][j] += std::int64_t{left.rows[i][k]} * right.rows[k][j];
        }
    }
    return rows;
}

Linear transposed(const Linear& linear) {
    Linear result = linear;
    for (std::size_t i = 0; i < 3; ++i) {
        for (std::size_t j = 0; j < 3; ++j) result.rows[i][j] = linear.rows[j][i];
    }
    return result;
}

/// No eigenvalue is larger (Gershgorin).
std::uint64_t largest_row_sum(const WideRows& rows) {
    std::uint64_t largest = 0;
    for (const auto& row : rows) largest = std::max(largest, magnitude(row[0]) + magnitude(row[1]) + magnitude(row[2]));
    return largest;
}

/// Spares the square root for a quaternion that is unit but for rounding, as baked and interpolated ones are.
Quaternion as_unit(const Quaternion& rotation) {
    constexpr std::uint64_t one = std::uint64_t{1} << 60;
    constexpr std::uint64_t rounding = std::uint64_t{1} << 32;
    std::uint64_t squares = 0;
    for (const Q30 component : rotation) squares += magnitude(component) * magnitude(component);
    if (squares >= one - rounding && squares <= one + rounding) return rotation;
    return normalised_rotation({rotation[0], rotation[1], rotation[2], rotation[3]});
}

Linear rotation_matrix(const Quaternion& unit) {
    const std::int64_t x = unit[0];
    const std::int64_t y = unit[1];
    const std::int64_t z = unit[2];
    const std::int64_t w = unit[3];
    // With w * w on the diagonal, in place of 1, a quarter turn has exact zeros.
    return narrowed({{{(w * w) + (x * x) - (y * y) - (z * z), 2 * ((x * y) - (w * z)), 2 * ((x * z) + (w * y))},
                      {2 * ((x * y) + (w * z)), (w * w) - (x * x) + (y * y) - (z * z), 2 * ((y * z) - (w * x))},
                      {2 * ((x * z) - (w * y)), 2 * ((y * z) + (w * x)), (w * w) - (x * x) - (y * y) + (z * z)}}},
                    -60);
}

}  // namespace

Linear operator*(const Linear& left, const Linear& right) {
    if (is_identity(left)) return right;
    if (is_identity(right)) return left;
    return narrowed(wide_product(left, right), std::int64_t{left.exponent} + right.exponent);
}

Vec3 operator*(const Linear& linear, const Vec3& vector) {
    Vec3 result{};
    for (std::size_t i = 0; i < 3; ++i) result[i] = dot(vector, linear.rows[i], linear.exponent);
    return result;
}

Affine operator*(const Affine& outer, const Affine& inner) {
    return {outer.linear * inner.linear, outer * inner.translation};
}

Vec3 operator*(const Affine& affine, const Vec3& point) {
    const bool stays = (point[0] | point[1] | point[2]) == 0 || is_identity(affine.linear);
    return sum(stays ? point : affine.linear * point, affine.translation);
}

Linear rotation_and_scale(const Quaternion& rotation, const Vec3& scale) {
    return rotation_matrix(as_unit(rotation)) * narrowed({{{scale[0], 0, 0}, {0, scale[1], 0}, {0, 0, scale[2]}}}, -32);
}

// The stretch is the root of the largest eigenvalue of M'M, and of MM' too.
Stretch largest_stretch(const Linear& linear) {
    const Linear flipped = transposed(linear);
    const std::uint64_t square =
        std::min(largest_row_sum(wide_product(flipped, linear)), largest_row_sum(wide_product(linear, flipped)));
    if (square == 0) return {};
    const std::uint32_t root = square_root(square - 1) + 1;  // rounded up; at most 3 * 2^30
    return {static_cast<std::int32_t>((root + 1) / 2), linear.exponent + 1};
}

}  // namespace multum
