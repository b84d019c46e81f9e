#include "demo/noise.hpp"

namespace multum::demo {

float Noise::smooth(float x, float y, int period) const {
    const int column = whole(x);
    const int row = whole(y);
    const float across = fraction(x);
    const float down = fraction(y);
    const auto slope = [&](int right, int below) {
        const std::uint32_t hash = bits((column + right) & (period - 1), (row + below) & (period - 1));
        return ((static_cast<float>(hash >> 24U) - 127.5F) * (across - static_cast<float>(right))) +
               ((static_cast<float>((hash >> 16U) & 255U) - 127.5F) * (down - static_cast<float>(below)));
    };
    const float share = across * across * (3 - (2 * across));
    return mix(mix(slope(0, 0), slope(1, 0), share), mix(slope(0, 1), slope(1, 1), share),
               down * down * (3 - (2 * down))) *
           (1.0F / 80);
}

float Noise::fractal(float x, float y, int octaves, int period) const {
    float sum = 0;
    for (int octave = 0; octave < octaves; ++octave) {
        const auto scale = static_cast<float>(1 << octave);
        // The shift keeps the octaves' lattices, where each is zero, apart.
        const float shift = 0.37F * static_cast<float>(octave);
        sum += fork(octave).smooth((x * scale) + shift, (y * scale) + shift, period << octave) / scale;
    }
    return sum;
}

float Noise::tiling(float u, float v, int cells, int octaves) const {
    return fractal(u * static_cast<float>(cells), v * static_cast<float>(cells), octaves, cells);
}

float Noise::solid(Vec point, int octaves) const {
    const auto layer = [&](int index) { return fork(index).fractal(point.x, point.z, octaves); };
    const float side = fractal(point.y + (0.4F * point.x), point.z - (0.6F * point.x), octaves);
    const int below = whole(point.y);
    return 0.7F * (side + mix(layer(below), layer(below + 1), ramp(0, 1, fraction(point.y))));
}

float Noise::ridges(float x, float y, int octaves) const {
    float sum = 0;
    float weight = 0.55F;
    for (int octave = 0; octave < octaves; ++octave) {
        const float crest = 1 - saturate(std::abs(fork(octave).smooth(x, y)));
        sum += weight * crest * crest;
        weight *= 0.28F + (0.3F * crest);
        const Vec next = turned({x, 0, y}, {1.2F, 0, 1.6F});
        x = next.x;
        y = next.z;
    }
    return sum;
}

}  // namespace multum::demo
