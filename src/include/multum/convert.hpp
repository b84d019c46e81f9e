// Between floating point and the fixed-point formats, for applications and importers. The core never includes this.
// Every converter rounds to the nearest, saturates, and reads NaN as 0 unless it says otherwise.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>

#include <multum/camera.hpp>
#include <multum/fixed.hpp>

namespace multum {

namespace detail {

/// Within +-2^61, the range that the core computes in.
inline std::int64_t to_integer(double value) {
    constexpr double limit = 0x1p61;
    return std::isnan(value) ? 0 : std::llround(std::clamp(value, -limit, limit));
}

/// Small enough to be squared.
inline double to_finite(double value) {
    constexpr double limit = 0x1p256;
    return std::isnan(value) ? 0 : std::clamp(value, -limit, limit);
}

template <std::size_t N>
std::array<Q30, N> to_unit(std::array<double, N> values, std::array<Q30, N> if_zero) {
    double length = 0;
    for (double& value : values) {
        value = to_finite(value);
        length = std::hypot(length, value);
    }
    if (length == 0) return if_zero;
    std::array<Q30, N> unit{};
    for (std::size_t i = 0; i < N; ++i) unit[i] = static_cast<Q30>(to_integer(values[i] / length * q30_one));
    return unit;
}

}  // namespace detail

/// Saturates at +-2^29.
inline Q32 to_q32(double value) { return detail::to_integer(value * 0x1p32); }
inline double from_q32(Q32 value) { return static_cast<double>(value) * 0x1p-32; }
inline double from_q30(Q30 value) { return value * 0x1p-30; }

/// A measure for `select_level`. NaN and negative values give one that it reports as invalid.
inline Q32 to_lod_measure(double value) { return value >= 0 ? to_q32(value) : -1; }

inline Unorm16 to_unorm16(double value) {
    return static_cast<Unorm16>(detail::to_integer(std::clamp(value, 0.0, 1.0) * unorm16_one));
}

inline Micros to_micros(double seconds) { return detail::to_integer(seconds * 1e6); }
inline double to_seconds(Micros time) { return static_cast<double>(time) / 1e6; }

inline Vec3 to_vec3(const std::array<double, 3>& point) {
    return {to_q32(point[0]), to_q32(point[1]), to_q32(point[2])};
}
inline std::array<double, 3> from_vec3(const Vec3& point) {
    return {from_q32(point[0]), from_q32(point[1]), from_q32(point[2])};
}

/// Normalises. The zero vector stays zero.
inline Direction to_direction(const std::array<double, 3>& vector) { return detail::to_unit<3>(vector, {}); }

/// Normalises x, y, z, w. All zeros give no rotation.
inline Quaternion to_quaternion(const std::array<double, 4>& rotation) {
    return detail::to_unit<4>(rotation, {0, 0, 0, q30_one});
}

inline Linear to_linear(const std::array<std::array<double, 3>, 3>& rows) {
    double largest = 0;
    for (const auto& row : rows) {
        for (const double entry : row) largest = std::max(largest, std::abs(detail::to_finite(entry)));
    }
    if (largest < 0x1p-200) return {.rows = {}};
    int bits = 0;
    // A power of two becomes 2^30 rather than 2^29, so that the identity equals `Linear{}`.
    if (std::frexp(largest, &bits) == 0.5) --bits;
    Linear linear{.exponent = bits - 30};
    for (std::size_t i = 0; i < 3; ++i) {
        for (std::size_t j = 0; j < 3; ++j) {
            const double entry = std::ldexp(detail::to_finite(rows[i][j]), -linear.exponent);
            linear.rows[i][j] = static_cast<std::int32_t>(detail::to_integer(entry));
        }
    }
    return linear;
}

inline std::array<std::array<double, 3>, 3> from_linear(const Linear& linear) {
    std::array<std::array<double, 3>, 3> rows{};
    for (std::size_t i = 0; i < 3; ++i) {
        for (std::size_t j = 0; j < 3; ++j) rows[i][j] = std::ldexp(linear.rows[i][j], linear.exponent);
    }
    return rows;
}

/// `degrees` is the vertical field of view, between 0 and 180; any other gives a lens that drawing refuses.
/// A `far` of 0 means no far plane.
inline Lens perspective_lens(double degrees, double near = 0.1, double far = 0) {
    const double half_height = degrees > 0 && degrees < 180 ? std::tan(degrees * std::numbers::pi / 360) : 0;
    return {to_q32(half_height), to_q32(near), to_q32(far), Projection::perspective};
}

inline Lens orthographic_lens(double half_height, double near, double far) {
    return {to_q32(half_height), to_q32(near), to_q32(far), Projection::orthographic};
}

}  // namespace multum
