#include "deform/posed_geometry.hpp"

namespace multum {
namespace {

PosedSize operator+(const PosedSize& a, const PosedSize& b) {
    return {a.words + b.words, a.branches + b.branches, a.parts + b.parts};
}

}  // namespace

PosedGeometry::PosedGeometry(const Assets& assets, Arena& arena, std::uint32_t instances)
    : copies_(arena.take<Copy>(assets.deformations.deformers.size() * instances)) {
    const std::span<const Deformer> deformers = assets.deformations.deformers;
    PosedSize total;
    for (std::size_t index = 0; index < deformers.size() * instances; ++index) {
        const Deformer& deformer = deformers[index % deformers.size()];
        const std::span palette = arena.take<SlotMatrix>(palette_size(assets.deformations, deformer));
        if (arena.fits()) copies_[index] = {.moment = {}, .start = total, .palette = palette};
        total = total + deformer.room;
    }
    if (total.words == 0) return;
    tables_ = {arena.take<std::uint32_t>(total.words + cluster_tail_words), arena.take<Branch>(total.branches),
               arena.take<Part>(total.parts)};
}

bool PosedGeometry::request(const Scene& scene, std::uint32_t copy, const Levels& levels) {
    Copy& wanted = copies_[copy];
    if (wanted.moment == scene.moment() && wanted.levels == levels) return false;
    wanted.moment = scene.moment();
    wanted.levels = levels;
    return true;
}

void PosedGeometry::pose(const Scene& scene, std::uint32_t copy, PoseVertices pose_vertices) const {
    const Assets& assets = scene.assets();
    const auto deformer = static_cast<std::uint32_t>(copy % assets.deformations.deformers.size());
    const Copy& wanted = copies_[copy];
    const Rig rig(assets, assets.deformations.deformers[deformer], scene.world(), scene.weights());
    const VertexPoser vertices(assets.deformations, rig, scene.pose(deformer), wanted.palette);
    const PosedSize end = wanted.start + assets.deformations.deformers[deformer].room;
    const PosedTables room{tables_.words.first(end.words), tables_.branches.first(end.branches),
                           tables_.parts.first(end.parts)};
    LevelPoser poser(assets, vertices, pose_vertices, room, wanted.start);
    for (const std::uint32_t level : wanted.levels) {
        if (level != none) poser.add(assets.levels[rig.rest_mesh().first_level + level]);
    }
}

}  // namespace multum
