// Mip chains, averaged by area in linear light, in integer arithmetic.
#pragma once

#include <span>

#include <multum/assets.hpp>

namespace multum {

enum class AlphaUse : std::uint8_t {
    ignored,  // for opaque materials: alpha is stored as 255
    weights,  // clear texels lend no colour to coarser levels
};

/// Blue, green and red as linear light times weight, then 2^16 times weight; each is below 2^31.
using TexelLight = std::array<std::uint32_t, 4>;

/// Entries of working memory for `write_mip_chain`: three rows of each level.
constexpr std::size_t mip_rows_needed(const Texture& texture) { return 3 * ((std::size_t{2} * texture.width) + 16); }

/// Fills `texels`, which has `chain_words`, for an 8888 texture that starts at texel 0. `stride` is in pixels.
void write_mip_chain(const Texture& texture, const Argb* image, std::size_t stride, AlphaUse alpha,
                     std::span<Argb> texels, std::span<TexelLight> rows);

/// Call after changing texels.
void write_guards(const Texture& texture, std::span<Argb> texels);

}  // namespace multum
