#include "bake/level_nodes.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "bake/checks.hpp"

namespace multum {
namespace {

using source::Matrix;

constexpr std::uint64_t most_work = std::uint64_t{1} << 28;
constexpr std::uint64_t node_cost = 16;
constexpr double coordinate_limit = 0x1p29;

double mismatch(const Survey& a, const Survey& b) {
    return source::length(source::minus(a.low, b.low)) + source::length(source::minus(a.high, b.high));
}

bool in_range(const Survey& box) {
    const auto within = [](double coordinate) { return std::abs(coordinate) < coordinate_limit; };
    return box.triangles == 0 || (std::ranges::all_of(box.low, within) && std::ranges::all_of(box.high, within));
}

bool is_finite(const PlacedMesh& placed) {
    return std::ranges::all_of(placed.transform, [](const auto& row) {
        return std::ranges::all_of(row, [](double entry) { return std::abs(entry) < 0x1p64; });
    });
}

}  // namespace

LevelNodes::LevelNodes(const source::Scene& scene, Geometries& geometries)
    : scene_(scene), geometries_(geometries), is_level_(scene.nodes.size()) {
    if (std::ranges::all_of(scene.nodes, [](const source::Node& node) { return node.levels.empty(); })) return;
    is_animated_.resize(scene.nodes.size());
    held_.resize(scene.nodes.size());
    for (const source::Animation& animation : scene.animations) {
        for (const source::Track& track : animation.tracks) is_animated_[track.node] = true;
    }
    for (std::uint32_t index = 0; index < scene.nodes.size(); ++index) {
        const source::Node& node = scene.nodes[index];
        const Matrix above = node.parent == none ? source::identity : worlds_[node.parent];
        worlds_.push_back(source::product(above, source::local_matrix(node)));
        if (holder_of(node) != none) held_[holder_of(node)].push_back(index);
        for (const std::uint32_t level : node.levels) {
            is_level_[level] = true;
            std::uint32_t above_node = index;
            for (; above_node != none && above_node > level; charge(1)) above_node = holder_of(scene.nodes[above_node]);
            require_of_node(scene, index, above_node != level, "one of its levels is its own ancestor");
        }
    }
}

void LevelNodes::charge(std::uint64_t work) {
    work_ += work;
    if (work_ > most_work) {
        throw std::runtime_error(
            "the authored levels repeat or nest too much: the limit is about 2^28 triangles, each counted once for "
            "every different group that holds it");
    }
}

LevelNodes::Contents LevelNodes::contents(std::uint32_t root) {
    Contents found;
    std::vector<std::pair<std::uint32_t, Matrix>> stack{{root, source::identity}};
    while (!stack.empty()) {
        const auto [index, transform] = stack.back();
        stack.pop_back();
        charge(node_cost * (1 + held_[index].size()));
        if (scene_.nodes[index].mesh != none) found.meshes.push_back({scene_.nodes[index].mesh, transform});
        for (const std::uint32_t child : held_[index]) {
            if (is_level_[child]) continue;
            const source::Node& node = scene_.nodes[child];
            found.rigid = found.rigid && !is_animated_[child] && node.levels.empty() && node.owner == none;
            const Matrix local =
                node.owner == none
                    ? source::local_matrix(node)
                    : source::product(source::inverse(worlds_[index]).value_or(Matrix{}), worlds_[child]);
            stack.emplace_back(child, source::product(transform, local));
        }
    }
    return found;
}

std::vector<PlacedGeometry> LevelNodes::geometries_of(std::span<const PlacedMesh> meshes) {
    std::vector<PlacedGeometry> all;
    for (const auto& [mesh, transform] : meshes) {
        for (const source::Primitive& primitive : scene_.meshes[mesh].primitives) {
            charge(node_cost + geometries_.survey(primitive.geometry).triangles);
            all.push_back({primitive.geometry, transform});
        }
    }
    return all;
}

Survey LevelNodes::box_of(std::span<const PlacedMesh> meshes) {
    Survey box;
    for (const auto& [mesh, transform] : meshes) {
        charge(node_cost * scene_.meshes[mesh].primitives.size());
        for (const source::Primitive& primitive : scene_.meshes[mesh].primitives)
            box.include(geometries_.survey(PlacedGeometry{primitive.geometry, transform}));
    }
    return box;
}

/// Exporters disagree on what a level's own transform means, and artists set levels side by side. It may be ignored,
/// replace the node's transform, or follow it: the reading that puts the level where level 0 is, is taken.
std::vector<PlacedMesh> LevelNodes::placed_level(std::uint32_t node, std::uint32_t level, const Survey& finest) {
    const std::vector<PlacedMesh> unmoved = contents(level).meshes;
    const Matrix own = source::local_matrix(scene_.nodes[level]);
    const Matrix undo = source::inverse(source::local_matrix(scene_.nodes[node])).value_or(source::identity);
    std::vector<PlacedMesh> best = unmoved;
    for (const Matrix& reading : {source::product(undo, own), own}) {
        std::vector<PlacedMesh> meshes = unmoved;
        for (PlacedMesh& placed : meshes) placed.transform = source::product(reading, placed.transform);
        constexpr double clearly_less = 0.9;
        if (mismatch(box_of(meshes), finest) < clearly_less * mismatch(box_of(best), finest)) best = std::move(meshes);
    }
    return best;
}

NodeLevels LevelNodes::levels_of(std::uint32_t node) {
    Contents finest = contents(node);
    const Survey box = box_of(finest.meshes);
    NodeLevels found{.is_group = finest.meshes.size() > 1 || !finest.rigid};
    found.levels.push_back(std::move(finest.meshes));
    for (const std::uint32_t level : scene_.nodes[node].levels) found.levels.push_back(placed_level(node, level, box));
    for (const std::vector<PlacedMesh>& level : found.levels) {
        require_of_node(scene_, node, std::ranges::all_of(level, is_finite) && in_range(box_of(level)),
                        "a level is beyond the fixed-point range of +-2^29");
    }
    return found;
}

}  // namespace multum
