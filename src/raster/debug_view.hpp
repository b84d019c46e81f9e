// The false colours of the debug views.
#pragma once

#include <array>

#include <multum/renderer.hpp>

namespace multum {

/// The pass that draws a material.
AlphaMode mode_in_view(const Material& material, View view);

/// What stands in for a material on a mesh's `level`. Its texture and alpha stay where the view needs them.
Material material_in_view(const Material& material, View view, std::uint32_t level);

/// The lines of the wireframe view.
inline constexpr Material wire_material{.colour = {400, 400, 600, unorm16_one}, .unlit = true};

/// A mip chain whose every level is 1x1, in its colour of `level_colours`.
extern const std::array<Argb, 4 * level_colours.size()> mip_level_texels;

}  // namespace multum
