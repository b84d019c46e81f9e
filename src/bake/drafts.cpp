#include "bake/drafts.hpp"

#include <map>
#include <stdexcept>

#include "bake/bindings.hpp"
#include "bake/level_nodes.hpp"
#include "bake/tables.hpp"

namespace multum {
namespace {

class Drafter {
public:
    explicit Drafter(const source::Scene& scene)
        : scene_(scene), drafts_{Geometries(scene.geometries)}, nodes_(scene, drafts_.geometries) {
        for (const source::Mesh& mesh : scene.meshes) {
            drafts_.meshes.push_back(
                {.name = mesh.name, .levels = {mesh.primitives}, .deformed = is_deformed(scene, mesh)});
        }
    }

    Drafts finish() && {
        std::vector<std::uint32_t> stand_ins(scene_.nodes.size(), none);
        std::vector<bool> absorbed(scene_.nodes.size());  // into the mesh of a node with levels
        for (std::uint32_t index = 0; index < scene_.nodes.size(); ++index) {
            const source::Node& node = scene_.nodes[index];
            if (const std::uint32_t holder = holder_of(node); holder != none) {
                stand_ins[index] = stand_ins[holder];
                absorbed[index] = absorbed[holder];
            }
            if (nodes_.is_level(index)) absorbed[index] = true;
            if (!absorbed[index] && !node.levels.empty()) {
                const NodeLevels levels = nodes_.levels_of(index);
                if (!any_deformed(levels)) {
                    stand_ins[index] = add_object({index, authored_mesh(node, levels), stand_ins[index]});
                    absorbed[index] = !levels.is_group;
                }
            }
            if (!absorbed[index] && node.mesh != none) add_object({index, node.mesh, stand_ins[index]});
        }
        drop_absorbed_meshes();
        return std::move(drafts_);
    }

private:
    /// Authored levels are merged into one rigid mesh, so these give way to generated ones.
    [[nodiscard]] bool any_deformed(const NodeLevels& levels) const {
        return std::ranges::any_of(levels.levels, [&](const std::vector<PlacedMesh>& level) {
            return std::ranges::any_of(level,
                                       [&](const PlacedMesh& placed) { return drafts_.meshes[placed.mesh].deformed; });
        });
    }

    std::uint32_t add_object(const Object& object) {
        drafts_.objects.push_back(object);
        return checked_size(drafts_.objects.size() - 1, "objects");
    }

    std::uint32_t authored_mesh(const source::Node& node, const NodeLevels& levels) {
        const auto [known, is_new] = authored_.try_emplace({levels, node.coverages}, drafts_.meshes.size());
        if (!is_new) return known->second;
        const std::vector<PlacedMesh>& finest = levels.levels.front();
        Draft draft{.name = levels.is_group || finest.empty() ? node.name : scene_.meshes[finest[0].mesh].name,
                    .kind = Draft::Kind::authored,
                    .finest = nodes_.geometries_of(finest),
                    .coverages = node.coverages};
        for (const std::vector<PlacedMesh>& level : levels.levels) {
            draft.levels.push_back(levels.is_group && draft.levels.empty() ? Primitives{} : flattened(level));
        }
        if (node.coverages.size() == draft.levels.size() && node.coverages.back() > 0) draft.levels.emplace_back();
        drafts_.meshes.push_back(std::move(draft));
        return known->second;
    }

    Primitives flattened(std::span<const PlacedMesh> level) {
        Geometries& geometries = drafts_.geometries;
        Primitives all;
        for (const auto& [mesh, transform] : level) {
            for (source::Primitive primitive : scene_.meshes[mesh].primitives) {
                if (transform != source::identity) {
                    nodes_.charge(copy_cost * geometries[primitive.geometry].positions.size());
                    primitive.geometry = geometries.add(source::moved(transform, geometries[primitive.geometry]));
                }
                all.push_back(primitive);
            }
        }
        return all;
    }

    /// A mesh that only serves as an authored level needs no chain of its own.
    void drop_absorbed_meshes() {
        std::vector<bool> drawn(drafts_.meshes.size());
        for (const Object& object : drafts_.objects) drawn[object.mesh] = true;
        for (const source::Node& node : scene_.nodes) {
            if (node.mesh != none && !drawn[node.mesh]) drafts_.meshes[node.mesh].levels = {{}};
        }
    }

    static constexpr std::uint64_t copy_cost = 32;

    const source::Scene& scene_;
    Drafts drafts_;
    LevelNodes nodes_;
    std::map<std::pair<NodeLevels, std::vector<double>>, std::uint32_t> authored_;
};

}  // namespace

std::uint32_t Geometries::add(source::Geometry geometry) {
    made_.push_back(std::move(geometry));
    return checked_size(given_.size() + made_.size() - 1, "geometries");
}

const Survey& Geometries::survey(std::uint32_t index) {
    surveys_.resize(given_.size() + made_.size());
    if (!surveys_[index]) surveys_[index] = multum::survey((*this)[index]);
    return *surveys_[index];
}

Survey Geometries::survey(const PlacedGeometry& placed) {
    const Survey& own = survey(placed.geometry);
    Survey box;
    for (std::uint32_t corner = 0; own.triangles > 0 && corner < 8; ++corner) {
        const auto end = [&](std::size_t axis) { return ((corner >> axis) & 1) != 0 ? own.high[axis] : own.low[axis]; };
        const source::Double3 point = source::moved(placed.transform, source::Double3{end(0), end(1), end(2)});
        box.include({point, point});
        box.triangles = 1;  // it holds something, but has no say in the grid's step
    }
    return box;
}

Drafts draft_meshes(const source::Scene& scene) { return Drafter(scene).finish(); }

}  // namespace multum
