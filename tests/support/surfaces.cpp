#include "support/surfaces.hpp"

namespace multum::test {

Surface grid(std::int32_t columns, std::int32_t rows,
             const std::function<Vertex(std::int32_t column, std::int32_t row)>& vertex_at) {
    Surface surface{.has_uvs = true};
    for (std::int32_t row = 0; row <= rows; ++row) {
        for (std::int32_t column = 0; column <= columns; ++column) surface.vertices.push_back(vertex_at(column, row));
    }
    constexpr std::int32_t band = 6;  // columns
    for (std::int32_t left = 0; left < columns; left += band) {
        for (std::int32_t row = 0; row < rows; ++row) {
            for (std::int32_t column = left; column < std::min(left + band, columns); ++column) {
                const auto a = static_cast<std::uint32_t>((row * (columns + 1)) + column);
                const auto c = a + static_cast<std::uint32_t>(columns + 1);
                const auto cell = (row + column) % 3 == 0 ? std::array{a, a + 1, c, c, a + 1, c + 1}
                                                          : std::array{a, a + 1, c + 1, a, c + 1, c};
                surface.indices.insert(surface.indices.end(), cell.begin(), cell.end());
            }
        }
    }
    return surface;
}

void append(Surface& surface, const Surface& more) {
    const auto first = static_cast<std::uint32_t>(surface.vertices.size());
    surface.vertices.insert(surface.vertices.end(), more.vertices.begin(), more.vertices.end());
    for (const std::uint32_t index : more.indices) surface.indices.push_back(first + index);
}

PartRecipe add_part(BakedAssets& assets, const Surface& surface, const Material& material) {
    assets.materials.push_back(material);
    return {add_tree(assets, build_tree(surface, group_in_order(surface))),
            static_cast<std::uint32_t>(assets.materials.size() - 1)};
}

std::uint32_t add_object(BakedAssets& assets, std::uint32_t mesh, const Node& node) {
    assets.objects.push_back({static_cast<std::uint32_t>(assets.nodes.size()), mesh});
    assets.nodes.push_back(node);
    return assets.objects.back().node;
}

std::uint32_t add_object(BakedAssets& assets, const Surface& surface, const Material& material, const Node& node) {
    const PartRecipe part = add_part(assets, surface, material);
    return add_object(assets, add_mesh(assets, {.exponent = -unit_bits, .levels = {{.parts = {part}}}}), node);
}

}  // namespace multum::test
