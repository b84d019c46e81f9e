// Which bindings a deformer uses is written in its clusters, so the posers check slots and targets as they go.
#include "deform/posed_geometry.hpp"
#include "pack/rules.hpp"

namespace multum {
namespace {

constexpr std::uint64_t offset_limit = std::uint64_t{2} << mesh_coordinate_bits;

bool is_box(const Reach& reach) {
    return within(reach.low, offset_limit) && within(reach.high, offset_limit) &&
           std::ranges::equal(reach.low, reach.high, std::less_equal{});
}

bool rise(std::span<const Reach> reaches) {
    return std::ranges::adjacent_find(reaches, std::greater_equal{}, &Reach::index) == reaches.end();
}

const char* fault_of(const Binding& binding, const Deformations& tables) {
    const auto [a, b, c, d] = binding.weights;
    if (a + b + c + d != 1 << Binding::weight_bits) return "a vertex's joint weights do not add up to 1";
    if (binding.offset_count > max_morph_targets || !holds(tables.offsets, binding.first_offset, binding.offset_count))
        return "a vertex's morph offsets do not exist";
    return nullptr;
}

const char* deformer_fault(const Assets& assets, std::size_t index, References& references) {
    const Deformations& tables = assets.deformations;
    const Deformer& deformer = tables.deformers[index];
    if (!holds(assets.objects, deformer.object) || assets.objects[deformer.object].deformer != index)
        return "a deformer's object is not its own";
    if (deformer.room.words < sizeof(Cluster) / sizeof(std::uint32_t) ||
        deformer.room.parts < parts_in_two_levels(assets, assets.meshes[assets.objects[deformer.object].mesh]))
        return "a deformer has too little room for its posed copies";
    const std::uint64_t count = std::uint64_t{deformer.slot_reaches} + deformer.target_reaches;
    if (deformer.slot_reaches == 0 || !holds(tables.reaches, deformer.first_reach, count))
        return "a deformer's reaches do not exist";
    if (!references.add(count)) return References::too_many;

    const std::span slots = tables.reaches.subspan(deformer.first_reach, deformer.slot_reaches);
    const std::span targets = tables.reaches.subspan(deformer.first_reach + slots.size(), deformer.target_reaches);
    if (!rise(slots) || !rise(targets)) return "a deformer's joints or morph targets are out of order";
    if (!holds(tables.joints, deformer.first_joint, slots.back().index)) return "a deformer's joints do not exist";
    if (!holds(tables.weights, deformer.first_weight, targets.empty() ? 0 : targets.back().index + 1))
        return "a deformer's morph weights do not exist";
    return nullptr;
}

}  // namespace

const char* deformation_fault(const Assets& assets, References& references) {
    const Deformations& tables = assets.deformations;
    for (const Joint& joint : tables.joints) {
        if (!holds(assets.nodes, joint.node)) return "a joint's node does not exist";
        const Affine matrix = joint.inverse_bind;
        if (!is_normalised(matrix.linear) || !is_wide(matrix.translation)) return "a joint's matrix is out of range";
    }
    for (const Reach& reach : tables.reaches) {
        if (!is_box(reach) || reach.index > max_joints) return "the reach of a joint or morph target is out of range";
    }
    for (const MorphOffset& offset : tables.offsets) {
        if (!within(offset.position, offset_limit)) return "a morph offset is out of range";
    }
    for (const Binding& binding : tables.bindings) {
        if (const char* fault = fault_of(binding, tables)) return fault;
    }
    std::uint64_t bytes = 0;
    for (std::size_t index = 0; index < tables.deformers.size(); ++index) {
        if (const char* fault = deformer_fault(assets, index, references)) return fault;
        bytes += posed_bytes(tables, tables.deformers[index]);
        if (bytes > most_posed_bytes) return "posing the pack's objects would take more than the limit of 1 GiB";
    }
    return nullptr;
}

}  // namespace multum
