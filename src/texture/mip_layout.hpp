// Where the texels of a mip chain lie.
//
// Levels follow each other, finest first. A level is `height + 1` rows of `pitch` texels, where the pitch is the
// width padded to a power of two, plus one. Stored texel (x, y) is image texel ((x - 1) mod width, (y - 1) mod height)
// for x <= width. Row 0 and column 0 are thus guards that hold the repeat neighbour, so that a bilinear footprint is
// two 64-bit loads with no wrap test. Columns past `width` are padding and are never read.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include <multum/assets.hpp>

namespace multum {

struct MipLevel {
    std::uint32_t first_texel;
    std::uint32_t width;
    std::uint32_t height;
    std::uint32_t pitch;

    [[nodiscard]] constexpr std::uint32_t end_texel() const { return first_texel + (pitch * (height + 1)); }

    [[nodiscard]] constexpr MipLevel next() const {
        return {end_texel(), std::max(width / 2, 1U), std::max(height / 2, 1U), (pitch / 2) + 1};
    }
};

constexpr MipLevel finest_level(const Texture& texture) {
    return {texture.first_texel, texture.width, texture.height, std::bit_ceil(std::uint32_t{texture.width}) + 1};
}

constexpr std::uint32_t mip_level_count(const Texture& texture) {
    return static_cast<std::uint32_t>(std::bit_width(std::uint32_t{std::max(texture.width, texture.height)}));
}

/// The entries of `Assets::texels` that a whole chain takes.
constexpr std::uint32_t chain_words(const Texture& texture) {
    MipLevel level = finest_level({0, texture.width, texture.height});
    for (std::uint32_t index = 1; index < mip_level_count(texture); ++index) level = level.next();
    return texture.format == TexelFormat::rgb565 ? (level.end_texel() + 1) / 2 : level.end_texel();
}

}  // namespace multum
