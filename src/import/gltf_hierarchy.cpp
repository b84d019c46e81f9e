#include "import/gltf_hierarchy.hpp"

#include <utility>

namespace multum::gltf {
namespace {

template <class Number>
Matrix convert_column_major_matrix(const std::array<Number, 16>& m) {
    return {{{m[0], m[4], m[8], m[12]}, {m[1], m[5], m[9], m[13]}, {m[2], m[6], m[10], m[14]}}};
}

}  // namespace

source::Node read_transform(const JsonValue& node) {
    source::Node result{.name = read_name(node)};
    // glTF forbids a matrix together with translation, rotation or scale. The matrix takes precedence.
    if (!node["matrix"].is_present()) {
        result.translation = node["translation"].get_numbers(result.translation);
        result.rotation = node["rotation"].get_numbers(result.rotation);
        result.scale = node["scale"].get_numbers(result.scale);
        return result;
    }
    constexpr std::array<double, 16> identity_columns{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const Matrix matrix = convert_column_major_matrix(node["matrix"].get_numbers(identity_columns));
    for (std::size_t row = 0; row < 3; ++row) {
        std::copy_n(matrix[row].begin(), 3, result.matrix[row].begin());
        result.translation[row] = matrix[row][3];
    }
    return result;
}

Hierarchy::Hierarchy(const Document& document)
    : nodes_(document["nodes"]), parents_(nodes_.get_element_count(), no_index), children_(parents_.size()) {
    const auto node_count = static_cast<int>(parents_.size());
    for (int node = 0; node < node_count; ++node) {
        for (const JsonValue& reference : nodes_.get_element(node)["children"].get_elements()) {
            const int child = reference.get_index(nodes_, "node");
            if (std::exchange(parents_[child], node) != no_index)
                refuse("node ", child, " has two parents, or is in a cycle");
            children_[node].push_back(child);
        }
    }
    std::vector<int> roots;
    for (int node = 0; node < node_count; ++node) {
        if (parents_[node] == no_index) roots.push_back(node);
    }
    depth_first_order_ = collect_subtrees(roots);
    if (depth_first_order_.size() != parents_.size()) refuse("the nodes form a cycle");
}

std::vector<int> Hierarchy::collect_subtrees(std::span<const int> roots) const {
    std::vector<int> order;
    std::vector<int> stack(roots.rbegin(), roots.rend());
    while (!stack.empty()) {
        order.push_back(stack.back());
        stack.pop_back();
        const std::vector<int>& children = children_[order.back()];
        stack.insert(stack.end(), children.rbegin(), children.rend());
    }
    return order;
}

std::vector<int> Hierarchy::collect_scene_nodes(const JsonValue& scene) const {
    if (!scene.is_present()) return depth_first_order_;
    // Some exporters list a node twice, or together with one of its ancestors. It is still imported once.
    std::vector<int> listed_nodes;
    std::vector<bool> is_listed(parents_.size());
    for (const JsonValue& reference : scene["nodes"].get_elements()) {
        listed_nodes.push_back(reference.get_index(nodes_, "node"));
        is_listed[listed_nodes.back()] = true;
    }
    std::vector<bool> is_included(parents_.size());
    for (const int node : depth_first_order_) {
        const int parent = parents_[node];
        is_included[node] = parent != no_index && (is_listed[parent] || is_included[parent]);
    }
    std::vector<int> roots;
    for (const int node : listed_nodes) {
        if (!is_included[node]) roots.push_back(node);
        is_included[node] = true;
    }
    return collect_subtrees(roots);
}

std::vector<Matrix> Hierarchy::compute_joint_matrices(Document& document, int skin_index) {
    if (world_matrices_.empty()) {
        world_matrices_.resize(parents_.size());
        for (const int node : depth_first_order_) {
            const Matrix local = local_matrix(read_transform(nodes_.get_element(node)));
            const int parent = parents_[node];
            world_matrices_[node] = parent == no_index ? local : source::product(world_matrices_[parent], local);
        }
    }
    std::vector<Matrix> joint_matrices;
    for (const source::Joint& joint : read_skin(document, skin_index))
        joint_matrices.push_back(source::product(world_matrices_[joint.node], joint.inverse_bind));
    return joint_matrices;
}

source::Skin read_skin(Document& document, int skin_index) {
    const JsonValue skin = document["skins"].get_element(skin_index);
    const std::size_t joint_count = skin["joints"].get_element_count();
    if (joint_count == 0 || joint_count > max_joints)
        skin["joints"].throw_unexpected_value(one_line("an array of 1 to ", max_joints, " node indices"));
    source::Skin joints;
    for (const JsonValue& reference : skin["joints"].get_elements())
        joints.push_back({static_cast<std::uint32_t>(reference.get_index(document["nodes"], "node"))});
    if (!skin["inverseBindMatrices"].is_present()) return joints;
    const Accessor matrices(document, read_accessor_id(document, skin["inverseBindMatrices"]), 16, 16);
    if (matrices.get_element_count() < joint_count) {
        refuse("skin ", skin_index, " has ", matrices.get_element_count(), " inverse bind matrices for ", joint_count,
               " joints");
    }
    for (std::size_t i = 0; i < joint_count; ++i)
        joints[i].inverse_bind = convert_column_major_matrix(matrices.read_element<16>(i));
    return joints;
}

}  // namespace multum::gltf
