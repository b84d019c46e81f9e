// Mip chains that own their texels.
#pragma once

#include <vector>

#include <multum/assets.hpp>

#include "bake/source.hpp"
#include "texture/mip_writer.hpp"

namespace multum {

struct MipChain {
    Texture texture;  // starts at texel 0
    std::vector<Argb> texels;
};

/// Throws std::runtime_error for an image that is empty, too large, or has the wrong number of texels.
MipChain build_mip_chain(const source::Image& image, AlphaUse alpha);

/// Call after changing texels.
inline void write_guards(MipChain& chain) { write_guards(chain.texture, chain.texels); }

}  // namespace multum
