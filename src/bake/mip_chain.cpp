#include "bake/mip_chain.hpp"

#include <stdexcept>
#include <string>

#include "texture/mip_layout.hpp"

namespace multum {

MipChain build_mip_chain(const source::Image& image, AlphaUse alpha) {
    const std::string name = "an image of " + std::to_string(image.width) + "x" + std::to_string(image.height);
    if (std::min(image.width, image.height) == 0 || std::max(image.width, image.height) > max_texture_size) {
        throw std::runtime_error(name + " is not 1 to " + std::to_string(max_texture_size) + " texels each way");
    }
    if (image.texels.size() != std::size_t{image.width} * image.height) {
        throw std::runtime_error(name + " has " + std::to_string(image.texels.size()) + " texels");
    }
    MipChain chain{{0, static_cast<std::uint16_t>(image.width), static_cast<std::uint16_t>(image.height)}, {}};
    chain.texels.resize(chain_words(chain.texture));
    std::vector<TexelLight> rows(mip_rows_needed(chain.texture));
    write_mip_chain(chain.texture, image.texels.data(), image.width, alpha, chain.texels, rows);
    return chain;
}

}  // namespace multum
