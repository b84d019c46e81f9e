// Points, directions and colours for the generator. Lengths are in metres; +Y is up.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "demo/demo.hpp"

namespace multum::demo {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float tau = 2 * pi;

struct Vec {
    float x = 0;
    float y = 0;
    float z = 0;
};

/// Red, green and blue from 0 to 1, sRGB-encoded: the renderer multiplies colours in that space too.
using Colour = Vec;

constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec operator*(Vec a, Vec b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
constexpr Vec operator*(Vec a, float scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
constexpr float dot(Vec a, Vec b) { return (a.x * b.x) + (a.y * b.y) + (a.z * b.z); }
constexpr Vec cross(Vec a, Vec b) {
    return (Vec{a.y, a.z, a.x} * Vec{b.z, b.x, b.y}) - (Vec{a.z, a.x, a.y} * Vec{b.y, b.z, b.x});
}
inline float length(Vec a) { return std::sqrt(dot(a, a)); }
inline float length(float x, float y) { return length({x, y, 0}); }

inline constexpr Vec up{0, 1, 0};

/// A zero vector gives `up`.
inline Vec unit(Vec a) {
    const float size = length(a);
    return size > 0 ? a * (1 / size) : up;
}

/// The level direction `turns` of a circle counter-clockwise from +Z, seen from above. 0 and 1 give the same bits.
inline Vec compass(float turns) {
    const float angle = tau * (turns - std::floor(turns));
    return {std::sin(angle), 0, std::cos(angle)};
}

/// `point` turned about +Y, so that +Z goes to `heading`.
constexpr Vec turned(Vec point, Vec heading) {
    return (cross(up, heading) * point.x) + (up * point.y) + (heading * point.z);
}

template <class T>
constexpr T mix(T from, T to, float share) {
    return from + ((to - from) * share);
}

constexpr float saturate(float value) { return std::min(std::max(value, 0.0F), 1.0F); }

/// Rises smoothly from 0 at `from` to 1 at `to`, which may be the smaller.
constexpr float ramp(float from, float to, float value) {
    const float share = saturate((value - from) / (to - from));
    return share * share * (3 - (2 * share));
}

/// Rounds down. Without SSE4 or ARMv8, std::floor is a library call.
constexpr int whole(float value) {
    const int truncated = static_cast<int>(value);
    return truncated - static_cast<int>(value < static_cast<float>(truncated));
}
constexpr float fraction(float value) { return value - static_cast<float>(whole(value)); }
constexpr float ratio(int part, int total) { return static_cast<float>(part) / static_cast<float>(total); }

constexpr Colour rgb(std::uint32_t hex) {
    const auto channel = [hex](int shift) { return static_cast<float>((hex >> shift) & 255U) / 255; };
    return {channel(16), channel(8), channel(0)};
}

inline constexpr Colour white{1, 1, 1};
inline constexpr Colour haze = rgb(background);

inline Vec toward_sun() {
    return unit({static_cast<float>(light.sun[0]), static_cast<float>(light.sun[1]), static_cast<float>(light.sun[2])});
}

/// Baked light: blue from the sky alone at 0, warm in full sun at 1.
constexpr Colour daylight(float sun) { return mix(Colour{0.47F, 0.55F, 0.69F}, Colour{1.1F, 1.04F, 0.93F}, sun); }

}  // namespace multum::demo
