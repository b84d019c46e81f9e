#include "bake/tables.hpp"

#include <stdexcept>
#include <string>

#include "mesh/cluster.hpp"

namespace multum {
namespace {

/// Returns the index of the first new entry.
template <class Entry, class Range>
std::uint32_t append(std::vector<Entry>& table, const Range& entries, const char* what) {
    const auto first = static_cast<std::uint32_t>(table.size());
    checked_size(std::uint64_t{first} + entries.size(), what);
    table.insert(table.end(), entries.begin(), entries.end());
    return first;
}

}  // namespace

std::uint32_t checked_size(std::uint64_t entries, const char* what) {
    if (entries >> 31 != 0) throw std::runtime_error(std::string("the scene has 2^31 or more ") + what);
    return static_cast<std::uint32_t>(entries);
}

std::uint32_t add_texture(BakedAssets& assets, const MipChain& chain) {
    Texture texture = chain.texture;
    texture.first_texel = append(assets.texels, chain.texels, "texels");
    return append(assets.textures, std::array{texture}, "textures");
}

TreeRoot add_tree(BakedAssets& assets, const Tree& tree) {
    std::vector<std::uint32_t>& words = assets.cluster_words;
    words.resize(words.size() - std::min(words.size(), cluster_tail_words));
    const std::uint32_t first_word = append(words, tree.words, "words of geometry");
    words.resize(words.size() + cluster_tail_words);

    const std::uint32_t first_branch = append(assets.branches, tree.branches, "branches");
    const auto relocate = [&](TreeLink& link) { link.value += link.is_branch() ? first_branch : first_word; };
    for (Branch& branch : std::span(assets.branches).subspan(first_branch)) {
        std::ranges::for_each(std::span(branch.children).first(branch.count), relocate);
    }
    TreeRoot root = tree.root;
    relocate(root.link);
    return root;
}

std::uint32_t add_mesh(BakedAssets& assets, const MeshRecipe& recipe) {
    if (recipe.levels.empty() || recipe.levels.size() > max_mesh_levels) {
        throw std::runtime_error("a mesh has 1 to " + std::to_string(max_mesh_levels) + " levels");
    }
    Mesh mesh{.centre = recipe.centre, .exponent = recipe.exponent, .name = add_name(assets, recipe.name)};
    Extent extent = recipe.group.extent;
    mesh.radius = recipe.group.radius;
    std::vector<Level> levels;
    for (const LevelRecipe& level : recipe.levels) {
        std::vector<Part> parts;
        std::uint64_t triangles = 0;
        for (const auto& [tree, material] : level.parts) {
            parts.push_back({tree.link, material, tree.extent.bounds()});
            triangles += tree.triangles;
            extent.include(tree.extent);
            mesh.radius = std::max(mesh.radius, tree.radius);
        }
        levels.push_back({append(assets.parts, parts, "parts"), static_cast<std::uint32_t>(parts.size()),
                          checked_size(triangles, "triangles in a mesh"), level.error, level.silhouette_loss,
                          level.least_coverage});
    }
    if (mesh.radius > 0) mesh.bounds = extent.bounds();
    mesh.first_level = append(assets.levels, levels, "levels");
    mesh.level_count = static_cast<std::uint32_t>(levels.size());
    return append(assets.meshes, std::array{mesh}, "meshes");
}

std::uint32_t add_name(BakedAssets& assets, std::string_view name) {
    if (name.empty()) return 0;
    const std::uint32_t offset = append(assets.names, name, "bytes of names");
    assets.names.push_back('\0');
    return offset;
}

}  // namespace multum
