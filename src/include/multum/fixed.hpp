// The number formats of the public interface. docs/numbers.md gives their bounds.
#pragma once

#include <array>
#include <cstdint>

namespace multum {

/// Signed 32.32 fixed point: lengths in scene units, scale factors and ratios.
using Q32 = std::int64_t;
inline constexpr Q32 q32_one = Q32{1} << 32;

/// Signed 2.30 fixed point: components of unit vectors and quaternions.
using Q30 = std::int32_t;
inline constexpr Q30 q30_one = Q30{1} << 30;

/// 0 to 1 as 0 to 65535.
using Unorm16 = std::uint16_t;
inline constexpr Unorm16 unorm16_one = 65535;

/// Scene time, in microseconds.
using Micros = std::int64_t;

/// 0xAARRGGBB, sRGB-encoded, with straight alpha.
using Argb = std::uint32_t;

using Vec3 = std::array<Q32, 3>;
using Direction = std::array<Q30, 3>;
using Quaternion = std::array<Q30, 4>;  // x, y, z, w

/// A 3x3 matrix whose entries are `rows[i][j] * 2^exponent`, with |rows[i][j]| <= 2^30.
/// The largest entry is at least 2^29 unless all are zero.
struct Linear {
    std::array<std::array<std::int32_t, 3>, 3> rows{{{q30_one, 0, 0}, {0, q30_one, 0}, {0, 0, q30_one}}};
    std::int32_t exponent = -30;

    friend bool operator==(const Linear&, const Linear&) = default;
};

/// Maps p to `linear * p + translation`.
struct Affine {
    Linear linear;
    Vec3 translation{};

    friend bool operator==(const Affine&, const Affine&) = default;
};

struct Box {
    Vec3 low{};
    Vec3 high{};
};

}  // namespace multum
