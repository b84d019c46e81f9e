#pragma once

#include <array>
#include <cstdint>

#include <multum/renderer.hpp>

namespace multum {

/// How a material's texture is read in one frame.
struct Sampling {
    const std::uint8_t* texels;  // null without a texture
    std::array<Wrap, 2> wraps;
    std::array<std::int32_t, 2> size_mantissas;  // width and height, times 2^(31 - size_bits)
    std::int32_t size_bits;
    /// In 256ths of a level.
    std::int32_t least_lod;
    std::int32_t most_lod;
    std::int32_t lod_bias;
    int tap_bits;    // log2 of the most anisotropic taps
    int texel_bits;  // log2 of a texel's bytes
    bool between_levels;
    bool minify_nearest;
    bool magnify_nearest;
    bool usual;  // textured, plain, trilinear, and with one tap
    bool plain;  // has powers of two for sides, repeats both ways, and never takes the nearest texel

    // By level; the last is repeated once.
    struct Level {
        const std::uint8_t* upper;  // its first two rows
        const std::uint8_t* lower;
        std::array<std::int32_t, 4> shapes;  // `last_texels` and `row_steps`, of this level and then of the next
    };
    std::array<Level, 16> levels;
    std::array<std::int32_t, 16> starts;       // in bytes from `texels`
    std::array<std::int32_t, 16> last_texels;  // (width - 1) + 2^16 (height - 1)
    std::array<std::int32_t, 16> row_steps;    // the pitch in bytes, less 2^16 texels

    /// One repeat of a texture coordinate is 2^max(finest_bits - level, least_bits).
    std::array<std::int32_t, 2> finest_bits;
    std::array<std::int32_t, 2> least_bits;

    std::uint8_t* lines;     // `Frame::texture_lines`, or null
    std::size_t first_byte;  // of the texture among all texels

    void choose(const Assets& assets, const Material& material, const Frame& frame, std::uint32_t taps);

    /// Marks the lines of two pairs of texels.
    void record_pairs(const std::uint8_t* upper, const std::uint8_t* lower) const;

private:
    void list_levels(const Texture& shape, std::int32_t level_count);
};

}  // namespace multum
