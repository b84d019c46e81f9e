#include "import/level_names.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "import/files.hpp"

namespace multum {
namespace {

/// One is kept for nothing beyond the last.
constexpr std::size_t most_coarser_levels = max_mesh_levels - 2;

struct LevelName {
    std::string_view before;  // ends in _LOD
    std::uint32_t number = 0;
    std::string_view digits;
    std::string_view after;
};

std::optional<LevelName> read_name(std::string_view name) {
    constexpr std::string_view mark = "_lod";
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    const auto found = std::ranges::find_end(name, mark, {}, lower);
    if (found.empty()) return std::nullopt;
    LevelName parts{.before = name.substr(0, found.end() - name.begin())};
    const std::string_view rest = name.substr(parts.before.size());
    const auto [stop, error] = std::from_chars(rest.data(), rest.data() + rest.size(), parts.number);
    parts.digits = rest.substr(0, stop - rest.data());
    parts.after = rest.substr(parts.digits.size());
    const bool is_copy =
        parts.after.starts_with('.') && parts.after.find_first_not_of("0123456789", 1) == std::string::npos;
    if (error != std::errc{} || !(parts.after.empty() || is_copy)) return std::nullopt;
    return parts;
}

std::string family_of(const LevelName& name) {
    return std::string(name.before.substr(0, name.before.size() - 3)).append(name.after);
}

template <class Entry>
std::uint32_t move_to_end(std::vector<Entry>& table, std::vector<Entry>& entries) {
    const auto first = static_cast<std::uint32_t>(table.size());
    std::ranges::move(entries, std::back_inserter(table));
    return first;
}

void shift(std::uint32_t& index, std::uint32_t by) {
    if (index != none) index += by;
}

/// Puts a root in front of the nodes, and numbers them as if `before` others came first.
void add_root(source::Scene& scene, std::string name, std::uint32_t before) {
    for (source::Node& node : scene.nodes) {
        node.parent = node.parent == none ? before : node.parent + before + 1;
        shift(node.owner, before + 1);
        for (std::uint32_t& level : node.levels) shift(level, before + 1);
    }
    for (source::Animation& animation : scene.animations) {
        for (source::Track& track : animation.tracks) shift(track.node, before + 1);
    }
    scene.nodes.insert(scene.nodes.begin(), {.name = std::move(name)});
}

}  // namespace

void link_named_levels(source::Scene& scene) {
    std::vector<bool> linked(scene.nodes.size());
    for (std::uint32_t index = 0; index < scene.nodes.size(); ++index) {
        for (const std::uint32_t level : scene.nodes[index].levels) linked[index] = linked[level] = true;
    }
    // By parent and family, then by level. Names may repeat: the first of each level belong together, and so on.
    std::map<std::pair<std::uint32_t, std::string>, std::map<std::uint32_t, std::vector<std::uint32_t>>> families;
    for (std::uint32_t index = 0; index < scene.nodes.size(); ++index) {
        const source::Node& node = scene.nodes[index];
        const std::optional<LevelName> name = read_name(node.name);
        if (!name || linked[index] || node.owner != none) continue;
        std::uint32_t parent = node.parent;
        const std::optional<LevelName> above = parent == none ? std::nullopt : read_name(scene.nodes[parent].name);
        if (above && family_of(*above) == family_of(*name)) {
            if (above->number == name->number) continue;
            parent = scene.nodes[parent].parent;
        }
        families[{parent, family_of(*name)}][name->number].push_back(index);
    }
    for (auto& [family, by_number] : families) {
        const std::vector<std::uint32_t>& finest = by_number[0];
        for (const auto& [number, nodes] : by_number) {
            for (std::size_t i = 0; number > 0 && i < std::min(nodes.size(), finest.size()); ++i)
                scene.nodes[finest[i]].levels.push_back(nodes[i]);
        }
    }
}

std::vector<std::filesystem::path> level_files(const std::filesystem::path& path, const ImportOptions& options) {
    const std::string stem = path.stem().string();
    const std::optional<LevelName> name = read_name(stem);
    std::vector<std::filesystem::path> files;
    if (!name || name->number != 0) return files;
    const ModelFolder folder(path, options);
    while (files.size() < most_coarser_levels) {
        std::string digits = std::to_string(files.size() + 1);
        digits.insert(0, name->digits.size() - std::min(name->digits.size(), digits.size()), '0');
        const std::string file =
            std::string(name->before) + digits + std::string(name->after) + path.extension().string();
        if (!folder.find(file)) break;
        files.push_back(path.parent_path() / file);
    }
    return files;
}

void add_level_scenes(source::Scene& scene, std::string name, std::vector<source::Scene> levels) {
    add_root(scene, std::move(name), 0);
    for (source::Scene& level : levels) {
        const std::uint32_t first_image = move_to_end(scene.images, level.images);
        for (source::Material& material : level.materials) shift(material.image, first_image);
        const std::uint32_t first_material = move_to_end(scene.materials, level.materials);
        const std::uint32_t first_geometry = move_to_end(scene.geometries, level.geometries);
        for (source::Mesh& mesh : level.meshes) {
            for (source::Primitive& primitive : mesh.primitives)
                primitive = {primitive.geometry + first_geometry, primitive.material + first_material};
        }
        const std::uint32_t first_mesh = move_to_end(scene.meshes, level.meshes);
        for (source::Node& node : level.nodes) {
            shift(node.mesh, first_mesh);
            node.lens.reset();
        }
        add_root(level, {}, static_cast<std::uint32_t>(scene.nodes.size()));
        const std::uint32_t root = move_to_end(scene.nodes, level.nodes);
        scene.nodes[0].levels.push_back(root);
    }
}

}  // namespace multum
