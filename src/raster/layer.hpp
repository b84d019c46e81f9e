#pragma once

#include <multum/renderer.hpp>

namespace multum {

/// One pass of the shader over a surface's pixels.
enum class Layer : std::uint8_t { base, emission, highlight, wire };

/// The material that a layer is shaded as, on a mesh's `level`.
Material material_in_layer(const Material& material, Layer layer, View view, std::uint32_t level);

}  // namespace multum
