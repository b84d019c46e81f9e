#include "pack/rules.hpp"

namespace multum {
namespace {

const char* node_fault(const Assets& assets, std::size_t index) {
    const Node& node = assets.nodes[index];
    if (!holds_or_none(assets.nodes.first(index), node.parent)) return "a node's parent does not come before it";
    if (!holds(assets.names, node.name)) return "a node's name does not exist";
    if (!is_wide(node.translation) || !is_wide(node.scale) || !within(node.rotation, q30_one) ||
        !is_normalised(node.matrix))
        return "a node's transform is out of range";
    return nullptr;
}

const char* object_fault(const Assets& assets, std::size_t index, References& references) {
    const Object& object = assets.objects[index];
    if (!holds(assets.nodes, object.node) || !holds(assets.meshes, object.mesh))
        return "an object's node or mesh does not exist";
    if (!holds_or_none(assets.objects.first(index), object.stand_in))
        return "an object's stand-in does not come before it";
    const std::span<const Deformer> deformers = assets.deformations.deformers;
    if (object.deformer != none && (!holds(deformers, object.deformer) || deformers[object.deformer].object != index))
        return "an object's deformer is not its own";
    const Mesh& mesh = assets.meshes[object.mesh];
    return references.add(1 + parts_in_two_levels(assets, mesh)) ? nullptr : References::too_many;
}

const char* fault_of(const CameraMount& camera, const Assets& assets) {
    if (!holds(assets.nodes, camera.node) || !holds(assets.names, camera.name))
        return "a camera's node or name does not exist";
    const Lens lens = camera.lens;
    if (lens.projection > Projection::orthographic || !is_wide(Vec3{lens.half_height, lens.near, lens.far}))
        return "a camera's lens is out of range";
    return nullptr;
}

const char* fault_of(const Lamp& lamp, const Assets& assets) {
    if (!holds(assets.nodes, lamp.node)) return "a lamp's node does not exist";
    if (lamp.kind > Lamp::Kind::spot || std::min<Q32>(lamp.intensity, lamp.range) < 0 || !is_wide(lamp.intensity) ||
        !is_wide(lamp.range) || !within(std::array{lamp.cos_inner, lamp.cos_outer}, q30_one))
        return "a lamp's kind, intensity, range or cone is out of range";
    return nullptr;
}

}  // namespace

std::uint64_t parts_in_two_levels(const Assets& assets, const Mesh& mesh) {
    std::uint32_t most = 0;
    std::uint32_t second = 0;
    for (const Level& level : assets.levels.subspan(mesh.first_level, mesh.level_count)) {
        second = std::max(second, std::min(most, level.part_count));
        most = std::max(most, level.part_count);
    }
    return std::uint64_t{most} + second;
}

const char* scene_fault(const Assets& assets, References& references) {
    for (std::size_t index = 0; index < assets.nodes.size(); ++index) {
        if (const char* fault = node_fault(assets, index)) return fault;
    }
    for (std::size_t index = 0; index < assets.objects.size(); ++index) {
        if (const char* fault = object_fault(assets, index, references)) return fault;
    }
    for (const CameraMount& camera : assets.cameras) {
        if (const char* fault = fault_of(camera, assets)) return fault;
    }
    for (const Lamp& lamp : assets.lamps) {
        if (const char* fault = fault_of(lamp, assets)) return fault;
    }
    return nullptr;
}

}  // namespace multum
