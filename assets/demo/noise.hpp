// Seeded randomness. The standard library's distributions differ between implementations, so none is used.
#pragma once

#include <cstdint>

#include "demo/vec.hpp"

namespace multum::demo {

/// A random field over the plane.
class Noise {
public:
    explicit Noise(std::uint32_t seed) : seed_(seed) {}

    /// An independent field.
    [[nodiscard]] Noise fork(int name) const { return Noise(bits(name, -1)); }

    /// From 0 to 1, unrelated from one cell to the next.
    [[nodiscard]] float cell(int x, int y) const { return static_cast<float>(bits(x, y) >> 8U) * 0x1p-24F; }

    /// Gradient noise within about +-1, with features one unit wide. It repeats after `period`, a power of two.
    [[nodiscard]] float smooth(float x, float y, int period = no_period) const;

    /// Octaves of `smooth`, each twice as fine and half as strong as the last.
    [[nodiscard]] float fractal(float x, float y, int octaves, int period = no_period) const;

    /// `fractal` that tiles the unit square, with `cells` features across it.
    [[nodiscard]] float tiling(float u, float v, int cells, int octaves) const;

    /// `fractal` in space.
    [[nodiscard]] float solid(Vec point, int octaves) const;

    /// Sharp crests and smooth valleys, from 0 to about 1.
    [[nodiscard]] float ridges(float x, float y, int octaves) const;

private:
    static constexpr int no_period = 1 << 20;

    [[nodiscard]] std::uint32_t bits(int x, int y) const {
        std::uint32_t hash =
            seed_ + (static_cast<std::uint32_t>(x) * 0x9e3779b1U) + (static_cast<std::uint32_t>(y) * 0x7feb352dU);
        hash = (hash ^ (hash >> 16U)) * 0x85ebca6bU;
        return (hash ^ (hash >> 13U)) * 0xc2b2ae35U;
    }

    std::uint32_t seed_;
};

/// A random sequence. Draw at most once per expression, or within braces: other orders depend on the compiler.
class Random {
public:
    explicit Random(Noise noise) : noise_(noise) {}

    float between(float low, float high) { return mix(low, high, noise_.cell(drawn_++, 0)); }

    Vec direction() {
        const float height = between(-1, 1);
        return (compass(between(0, 1)) * std::sqrt(1 - (height * height))) + (up * height);
    }

    template <class List>
    const auto& one_of(const List& list) {
        return list[static_cast<std::size_t>(between(0, static_cast<float>(list.size()))) % list.size()];
    }

private:
    Noise noise_;
    int drawn_ = 0;
};

}  // namespace multum::demo
