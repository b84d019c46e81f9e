#include "raster/debug_view.hpp"

namespace multum {

constexpr std::array<Argb, 4 * level_colours.size()> mip_level_texels = [] {
    std::array<Argb, 4 * level_colours.size()> texels{};
    for (std::size_t i = 0; i < texels.size(); ++i) texels[i] = level_colours[i / 4];
    return texels;
}();

AlphaMode mode_in_view(const Material& material, View view) {
    if (view == View::overdraw) return AlphaMode::blend;
    return view == View::wireframe ? AlphaMode::opaque : material.alpha_mode;
}

Material material_in_view(const Material& material, View view, std::uint32_t level) {
    Material shown = material;
    const auto paint = [&](Argb colour) {
        for (std::size_t channel = 0; channel < 3; ++channel) {
            const std::uint32_t encoded = (colour >> (16 - (8 * channel))) & 255;
            shown.colour[channel] = static_cast<Unorm16>(encoded * encoded);  // near enough to linear
        }
    };
    switch (view) {
        case View::shaded:
            break;
        case View::mip_level:
            paint(material.texture != none ? 0xffffff : 0x606060);
            break;
        case View::lod_level:
            paint(level_colours[level]);
            if (material.alpha_mode == AlphaMode::opaque) shown.texture = none;
            break;
        case View::overdraw:
            shown = {.colour = {unorm16_one, 26'000, 3'000, unorm16_one / 8}, .unlit = true};
            break;
        case View::wireframe:
            shown = {};
            break;
    }
    return shown;
}

}  // namespace multum
