#include <stdexcept>

#include <multum/convert.hpp>

#include "bake/bindings.hpp"
#include "bake/checks.hpp"
#include "bake/stages.hpp"
#include "bake/tables.hpp"
#include "deform/bound_cluster.hpp"
#include "deform/posed_geometry.hpp"

namespace multum {
namespace {

/// What every object of one deformed mesh shares, measured on the baked clusters of all levels.
class MeshSurvey {
public:
    MeshSurvey(BakedAssets& assets, const Mesh& mesh) : assets_(assets) {
        std::vector<PosedSize> sizes(2);
        for (const Level& level : std::span(assets.levels).subspan(mesh.first_level, mesh.level_count)) {
            sizes.push_back({.parts = level.part_count});
            for (const Part& part : std::span(assets.parts).subspan(level.first_part, level.part_count))
                visit(part.root, sizes.back());
        }
        for (const auto table : {&PosedSize::words, &PosedSize::branches, &PosedSize::parts}) {
            std::ranges::sort(sizes, std::greater{}, table);
            common.room.*table = checked_size(std::uint64_t{sizes[0].*table} + sizes[1].*table, "words of geometry");
        }
        common.first_reach = checked_size(assets.reaches.size(), "joints");
        common.slot_reaches = static_cast<std::uint32_t>(slots_.size());
        common.target_reaches = static_cast<std::uint32_t>(targets_.size());
        for (const Extents* extents : {&slots_, &targets_}) {
            for (const auto& [index, extent] : *extents) assets.reaches.push_back({extent.low, extent.high, index});
        }
        joints = slots_.rbegin()->first;
        targets = targets_.empty() ? 0 : targets_.rbegin()->first + 1;
    }

    Deformer common;
    std::uint32_t joints = 0;  // that a skin must have
    std::uint32_t targets = 0;

private:
    using Extents = std::map<std::uint32_t, Extent>;

    void visit(TreeLink link, PosedSize& size) {
        if (link.is_branch()) {
            const Branch& branch = assets_.branches[link.index()];
            ++size.branches;
            for (const TreeLink child : std::span(branch.children).first(branch.count)) visit(child, size);
            return;
        }
        const BoundCluster cluster(assets_.view(), link);
        size.words = checked_size(size.words + ClusterLayout(cluster.posed_header()).words, "words of geometry");
        for (std::size_t vertex = 0; vertex < cluster.header().vertex_count; ++vertex) {
            const Binding& binding = assets_.bindings[cluster.binding(vertex)];
            for (std::size_t k = 0; k < binding.slots.size() && binding.weights[k] != 0; ++k)
                slots_[binding.slots[k]].include(cluster.position(vertex));
            for (const MorphOffset& offset :
                 std::span(assets_.offsets).subspan(binding.first_offset, binding.offset_count))
                targets_.try_emplace(offset.target, Extent{{}, {}}).first->second.include(offset.position);
        }
    }

    const BakedAssets& assets_;
    Extents slots_;
    Extents targets_;
};

/// Returns the first joint of each skin.
std::vector<std::uint32_t> add_skins(BakedAssets& assets, std::span<const source::Skin> skins) {
    std::vector<std::uint32_t> firsts;
    for (const source::Skin& skin : skins) {
        firsts.push_back(checked_size(assets.joints.size(), "joints"));
        for (const auto& [node, rows] : skin) {
            const auto linear = [&](std::size_t i) { return source::Double3{rows[i][0], rows[i][1], rows[i][2]}; };
            assets.joints.push_back(
                {Affine{to_linear({linear(0), linear(1), linear(2)}), to_vec3({rows[0][3], rows[1][3], rows[2][3]})},
                 node});
        }
    }
    return firsts;
}

}  // namespace

std::vector<std::uint32_t> bake_deformers(BakedAssets& assets, const source::Scene& scene) {
    const std::vector<std::uint32_t> first_joints = add_skins(assets, scene.skins);
    std::vector<std::uint32_t> first_weights;
    for (const source::Node& node : scene.nodes) {
        first_weights.push_back(checked_size(assets.weights.size(), "morph weights"));
        for (const double weight : node.weights) assets.weights.emplace_back(to_q32(weight));
    }
    std::vector<bool> deformed(assets.meshes.size());
    for (std::size_t mesh = 0; mesh < scene.meshes.size(); ++mesh)
        deformed[mesh] = is_deformed(scene, scene.meshes[mesh]);

    std::map<std::uint32_t, MeshSurvey> surveys;
    std::uint64_t bytes = 0;
    for (std::uint32_t index = 0; index < assets.objects.size(); ++index) {
        Object& object = assets.objects[index];
        if (!deformed[object.mesh]) continue;
        const MeshSurvey& survey = surveys.try_emplace(object.mesh, assets, assets.meshes[object.mesh]).first->second;
        const source::Node& node = scene.nodes[object.node];
        const std::uint32_t weighted = node.weights_of == none ? object.node : node.weights_of;
        require_of_node(scene, object.node, survey.joints <= (node.skin == none ? 0 : scene.skins[node.skin].size()),
                        "its mesh uses a joint that its skin lacks");
        require_of_node(scene, object.node, survey.targets <= scene.nodes[weighted].weights.size(),
                        "it has fewer weights than its mesh has morph targets");
        object.deformer = static_cast<std::uint32_t>(assets.deformers.size());
        Deformer& deformer = assets.deformers.emplace_back(survey.common);
        deformer.object = index;
        deformer.first_joint = node.skin == none ? 0 : first_joints[node.skin];
        deformer.first_weight = first_weights[weighted];

        bytes += posed_bytes(assets.view().deformations, deformer);
        if (bytes > most_posed_bytes)
            throw std::runtime_error("posing the skinned and morphed objects would take more than the limit of 1 GiB");
    }
    return first_weights;
}

}  // namespace multum
