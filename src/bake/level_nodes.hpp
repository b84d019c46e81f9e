// What the authored levels of a node show, gathered from the nodes that make them up.
#pragma once

#include "bake/drafts.hpp"

namespace multum {

/// The node whose levels, and whose ancestors' levels, replace this one.
inline std::uint32_t holder_of(const source::Node& node) { return node.owner != none ? node.owner : node.parent; }

struct PlacedMesh {
    std::uint32_t mesh = 0;
    source::Matrix transform = source::identity;

    friend auto operator<=>(const PlacedMesh&, const PlacedMesh&) = default;
};

struct NodeLevels {
    std::vector<std::vector<PlacedMesh>> levels;  // finest first, in the node's space and the rest pose
    bool is_group = false;                        // level 0 has several meshes, or parts that move or have levels

    friend auto operator<=>(const NodeLevels&, const NodeLevels&) = default;
};

class LevelNodes {
public:
    LevelNodes(const source::Scene& scene, Geometries& geometries);

    /// Whether some node lists this one among its levels.
    [[nodiscard]] bool is_level(std::uint32_t node) const { return is_level_[node]; }
    NodeLevels levels_of(std::uint32_t node);
    std::vector<PlacedGeometry> geometries_of(std::span<const PlacedMesh> meshes);

    /// Counts work, in about the time that measuring a triangle takes, and throws past a limit. Without one, a small
    /// file could nest or repeat its levels without end.
    void charge(std::uint64_t work);

private:
    struct Contents {
        std::vector<PlacedMesh> meshes;
        bool rigid = true;
    };

    Contents contents(std::uint32_t root);
    Survey box_of(std::span<const PlacedMesh> meshes);
    std::vector<PlacedMesh> placed_level(std::uint32_t node, std::uint32_t level, const Survey& finest);

    const source::Scene& scene_;
    Geometries& geometries_;
    std::vector<bool> is_level_;
    // Only filled if some node has levels.
    std::vector<bool> is_animated_;
    std::vector<std::vector<std::uint32_t>> held_;
    std::vector<source::Matrix> worlds_;
    std::uint64_t work_ = 0;
};

}  // namespace multum
