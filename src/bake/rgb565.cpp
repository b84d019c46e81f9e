#include "bake/rgb565.hpp"

namespace multum {

void pack_as_rgb565(MipChain& chain) {
    std::vector<Argb> packed((chain.texels.size() + 1) / 2);
    for (std::size_t i = 0; i < chain.texels.size(); ++i) {
        const auto channel = [&](int shift, std::uint32_t top) {
            return ((((chain.texels[i] >> shift) & 255) * top) + 127) / 255;
        };
        packed[i / 2] |= ((channel(16, 31) << 11) | (channel(8, 63) << 5) | channel(0, 31)) << (16 * (i % 2));
    }
    chain.texels = std::move(packed);
    chain.texture.format = TexelFormat::rgb565;
}

}  // namespace multum
