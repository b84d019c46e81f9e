#include "demo/stage.hpp"

namespace multum::demo {

Noise Stage::noise(std::string_view purpose) const {
    Noise result = noise_;
    for (const char letter : purpose) {
        result = result.fork(letter);
    }
    return result;
}

std::uint32_t Stage::image(Size full, Painter painter) {
    const Size size{texels(full.width), texels(full.height)};
    return image([size, painter = std::move(painter)] { return paint(size, painter); });
}

std::uint32_t Stage::mesh(std::string name, std::vector<source::Primitive> primitives) {
    return append(scene_.meshes, {std::move(name), std::move(primitives)});
}

std::uint32_t Stage::place(std::uint32_t mesh_index, const Placement& placement) {
    const Vec half_turn = compass(placement.turns / 2);
    return node({.name = scene_.meshes[mesh_index].name,
                 .translation{placement.position.x, placement.position.y, placement.position.z},
                 .rotation{0, half_turn.x, 0, half_turn.z},
                 .scale{placement.scale, placement.scale, placement.scale},
                 .mesh = mesh_index});
}

void Stage::place_once(std::string name, source::Geometry shape, std::uint32_t material_index) {
    place(mesh(std::move(name), {{geometry(std::move(shape)), material_index}}), {});
}

void Stage::animate(std::uint32_t node_index, Property property, const std::function<std::vector<float>(float)>& pose) {
    constexpr int steps = 600;
    source::Track track{.node = node_index, .property = property};
    for (int step = 0; step <= steps; ++step) {
        track.seconds.push_back(ratio(step, steps) * loop_seconds);
        const std::vector<float> values = pose(ratio(step, steps));
        track.values.insert(track.values.end(), values.begin(), values.end());
    }
    scene_.animations.front().tracks.push_back(std::move(track));
}

}  // namespace multum::demo
