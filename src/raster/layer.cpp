#include "raster/layer.hpp"

#include "raster/debug_view.hpp"

namespace multum {

Material material_in_layer(const Material& material, Layer layer, View view, std::uint32_t level) {
    const auto [red, green, blue] = material.emission;
    switch (layer) {
        case Layer::emission:
            return {.texture = material.emission_texture,
                    .sampler = material.sampler,
                    .colour = {red, green, blue, unorm16_one},
                    .unlit = true};
        case Layer::highlight:
            return {};
        case Layer::wire:
            return wire_material;
        case Layer::base:
            break;
    }
    return material_in_view(material, view, level);
}

}  // namespace multum
