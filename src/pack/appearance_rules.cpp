#include <cstring>

#include "pack/rules.hpp"
#include "texture/mip_layout.hpp"

namespace multum {
namespace {

/// Without reading it as a `bool`, which is undefined for other values.
bool is_flag(const bool& flag) {
    std::uint8_t byte = 0;
    std::memcpy(&byte, &flag, sizeof byte);
    return byte <= 1;
}

const char* fault_of(const Texture& texture, const Assets& assets) {
    if (std::min(texture.width, texture.height) == 0 || std::max(texture.width, texture.height) > max_texture_size)
        return "a texture's sides are not from 1 to 16384";
    if (texture.format > TexelFormat::rgb565) return "a texture has an unknown format";
    if (!holds(assets.texels, texture.first_texel, chain_words(texture))) return "a texture lies outside the texels";
    return nullptr;
}

const char* fault_of(const Material& material, const Assets& assets) {
    if (!holds_or_none(assets.textures, material.texture) || !holds_or_none(assets.textures, material.emission_texture))
        return "a material's texture does not exist";
    const Sampler& sampler = material.sampler;
    if (std::max(sampler.wrap_u, sampler.wrap_v) > Wrap::mirror ||
        std::max(sampler.minify, sampler.magnify) > Filter::trilinear)
        return "a material has an unknown wrap or filter";
    if (material.alpha_mode > AlphaMode::blend || material.stroke > Stroke::point || material.alpha_cutoff > 256 ||
        !is_flag(material.two_sided) || !is_flag(material.unlit))
        return "a material has an unknown alpha mode, cutoff, stroke or flag";
    return nullptr;
}

}  // namespace

const char* appearance_fault(const Assets& assets) {
    for (const Texture& texture : assets.textures) {
        if (const char* fault = fault_of(texture, assets)) return fault;
    }
    for (const Material& material : assets.materials) {
        if (const char* fault = fault_of(material, assets)) return fault;
    }
    return nullptr;
}

}  // namespace multum
