// The file's nodes as a forest, and their transforms in the rest pose.
#pragma once

#include "import/gltf_geometry.hpp"

namespace multum::gltf {

/// The name and local transform of `node`.
source::Node read_transform(const JsonValue& node);

/// The joints of the result have the file's node indices.
source::Skin read_skin(Document& document, int skin_index);

class Hierarchy {
public:
    /// Rejects cycles and nodes with two parents, also outside the selected scene.
    explicit Hierarchy(const Document& document);

    /// The nodes of `scene` in depth-first order, or all nodes if `scene` is absent.
    [[nodiscard]] std::vector<int> collect_scene_nodes(const JsonValue& scene) const;
    /// `roots` and their descendants in depth-first order.
    [[nodiscard]] std::vector<int> collect_subtrees(std::span<const int> roots) const;
    /// Returns `no_index` for a root.
    [[nodiscard]] int get_parent(int node_index) const { return parents_[node_index]; }
    /// The transform from bind space to world space for each joint of a skin.
    [[nodiscard]] std::vector<Matrix> compute_joint_matrices(Document& document, int skin_index);

private:
    JsonValue nodes_;
    std::vector<int> parents_;
    std::vector<std::vector<int>> children_;
    std::vector<int> depth_first_order_;
    std::vector<Matrix> world_matrices_;  // computed when a skin first needs them
};

}  // namespace multum::gltf
