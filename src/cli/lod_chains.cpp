#include "cli/lod_chains.hpp"

#include <cmath>
#include <format>

#include "bake/silhouette.hpp"
#include "cli/report/text.hpp"
#include "import/refusal.hpp"

namespace multum::cli {
namespace {

/// For each object, the triangles that it and its members draw at level 0.
std::vector<std::uint64_t> finest_triangles(const Assets& assets) {
    std::vector<std::uint64_t> triangles(assets.objects.size());
    for (std::size_t index = triangles.size(); index-- > 0;) {
        const Object& object = assets.objects[index];
        triangles[index] += assets.levels[assets.meshes[object.mesh].first_level].triangles;
        if (object.stand_in != none) triangles[object.stand_in] += triangles[index];
    }
    return triangles;
}

MeshSummary summarise(const Assets& assets, std::uint32_t index, std::uint64_t finest) {
    const Mesh& mesh = assets.meshes[index];
    MeshSummary summary{index, &assets.names[mesh.name]};
    for (const Level& level : assets.levels.subspan(mesh.first_level, mesh.level_count)) {
        LevelSummary next{level.triangles, std::ldexp(level.error, mesh.exponent), level.silhouette_loss};
        const bool ends_in_nothing = level.triangles == 0 && summary.levels.size() + 1 == mesh.level_count;
        if (!summary.levels.empty() && !ends_in_nothing) next.step = loss_step(summary.levels.back().loss, next.loss);
        summary.levels.push_back(next);
    }
    summary.stands_for_group = summary.levels[0].triangles != finest;
    summary.levels[0].triangles = finest;
    return summary;
}

}  // namespace

std::vector<MeshSummary> summarise_meshes(const Assets& assets) {
    const std::vector<std::uint64_t> finest = finest_triangles(assets);
    std::vector<MeshSummary> meshes(assets.meshes.size());
    for (std::size_t index = 0; index < assets.objects.size(); ++index) {
        const std::uint32_t mesh = assets.objects[index].mesh;
        if (meshes[mesh].objects == 0) meshes[mesh] = summarise(assets, mesh, finest[index]);
        ++meshes[mesh].objects;
    }
    std::erase_if(meshes, [](const MeshSummary& mesh) { return mesh.objects == 0; });
    return meshes;
}

std::string describe(const MeshSummary& mesh) {
    return one_line("mesh ", mesh.index, " \"", printable(mesh.name), '"');
}

std::string describe_with_objects(const MeshSummary& mesh) {
    return std::format("{}, {} object{}{}", describe(mesh), mesh.objects, mesh.objects == 1 ? "" : "s",
                       mesh.stands_for_group ? ", standing for a group" : "");
}

std::vector<std::string> steps_above(std::span<const MeshSummary> meshes, std::uint32_t max_pop) {
    std::vector<std::string> lines;
    for (const MeshSummary& mesh : meshes) {
        for (std::size_t level = 1; level < mesh.levels.size(); ++level) {
            const std::uint32_t step = mesh.levels[level].step.value_or(0);
            if (step > max_pop)
                lines.push_back(one_line(describe(mesh), ": LOD", level - 1, "->LOD", level, " steps by ", step));
        }
    }
    return lines;
}

}  // namespace multum::cli
