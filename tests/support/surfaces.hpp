// Assets from integers alone, which are the same bytes on every CPU.
#pragma once

#include <functional>

#include "bake/tables.hpp"

namespace multum::test {

/// One scene unit in the mesh coordinates of `add_object`, which thus reach to +-512 units.
inline constexpr int unit_bits = 20;
inline constexpr std::int32_t unit = 1 << unit_bits;

/// One repeat of a texture, at a `Surface::uv_coarseness` of 0.
inline constexpr std::int32_t repeat = 1 << 18;

/// Cells of two triangles, facing +Z if columns go along +X and rows along +Y. Clusters take them in patches.
/// `vertex_at` is called once for each vertex, row by row.
Surface grid(std::int32_t columns, std::int32_t rows,
             const std::function<Vertex(std::int32_t column, std::int32_t row)>& vertex_at);

/// Adds the triangles of `more` to `surface`.
void append(Surface& surface, const Surface& more);

/// Adds the material too.
PartRecipe add_part(BakedAssets& assets, const Surface& surface, const Material& material);

/// Places a mesh at a new node, and returns the node's index.
std::uint32_t add_object(BakedAssets& assets, std::uint32_t mesh, const Node& node = {});
std::uint32_t add_object(BakedAssets& assets, const Surface& surface, const Material& material, const Node& node = {});

}  // namespace multum::test
