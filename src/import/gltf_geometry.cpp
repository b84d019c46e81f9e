#include "import/gltf_geometry.hpp"

#include <cmath>
#include <numeric>
#include <utility>

namespace multum::gltf {
namespace {

using source::Float2;
using source::Float3;

std::vector<std::uint32_t> convert_to_triangle_list(std::vector<std::uint32_t> indices, int mode) {
    if (mode == primitive_mode::triangles) {
        if (indices.size() % 3 != 0)
            refuse("a triangle list has ", indices.size(), " vertices; expected a multiple of 3");
        return indices;
    }
    std::vector<std::uint32_t> list;
    for (std::size_t i = 0; i + 2 < indices.size(); ++i) {
        if (mode == primitive_mode::triangle_fan) {
            list.insert(list.end(), {indices[i + 1], indices[i + 2], indices[0]});
        } else {
            list.insert(list.end(), {indices[i], indices[i + 1 + (i % 2)], indices[i + 2 - (i % 2)]});
        }
    }
    return list;
}

Float3 transform_vector(const Matrix& matrix, const Float3& vector, double w) {
    Float3 result{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto& row = matrix[axis];
        result[axis] =
            static_cast<float>((row[0] * vector[0]) + (row[1] * vector[1]) + (row[2] * vector[2]) + (row[3] * w));
    }
    return result;
}

template <std::size_t size>
void add_weighted_term(std::array<float, size>& sum, const std::array<float, size>& term, double weight) {
    for (std::size_t i = 0; i < size; ++i) sum[i] += static_cast<float>(weight * term[i]);
}

class GeometryReader {
public:
    GeometryReader(Document& document, const GeometryDesc& desc)
        : document_(document),
          desc_(desc),
          vertex_count_(Accessor(document, desc.attributes.at("POSITION"), 3, 3).get_element_count()) {}

    source::Geometry read_geometry(const SkinBinding& skin) {
        read_indices();
        geometry_.positions = read_morphed_attribute<3>("POSITION");
        geometry_.normals = read_morphed_attribute<3>("NORMAL");
        geometry_.colours = read_morphed_attribute<4>("COLOR_0", 3, {0, 0, 0, 1});
        if (desc_.uv_mapping.set_index != no_index)
            geometry_.uvs = read_morphed_attribute<2>("TEXCOORD_" + std::to_string(desc_.uv_mapping.set_index));
        const auto& m = desc_.uv_mapping.matrix;
        for (Float2& uv : geometry_.uvs) {
            uv = {static_cast<float>((m[0] * uv[0]) + (m[1] * uv[1]) + m[2]),
                  static_cast<float>((m[3] * uv[0]) + (m[4] * uv[1]) + m[5])};
        }
        for (const Attributes& target : desc_.animated_targets) {
            document_.reserve_bytes(sizeof(source::MorphTarget) + element_indices_.size());
            geometry_.targets.push_back({read_attribute<3>(target, "POSITION"), read_attribute<3>(target, "NORMAL")});
            if (geometry_.normals.empty()) geometry_.targets.back().normals.clear();
        }
        if (skin.joint_count != 0) read_influences(skin.joint_count);
        if (!skin.static_joint_matrices.empty()) apply_skin(skin.static_joint_matrices);
        if (get_primitive_type(desc_.mode) != Stroke::filled) join_quads(geometry_, get_primitive_type(desc_.mode));
        return std::move(geometry_);
    }

private:
    void read_indices() {
        std::vector<std::uint32_t> indices;
        if (desc_.indices) {
            const Accessor accessor(document_, *desc_.indices, 1, 1);
            document_.reserve_bytes(std::uint64_t{accessor.get_element_count()} * sizeof(std::uint32_t));
            indices = accessor.read_all_indices();
        } else {
            indices.resize(vertex_count_);
            std::ranges::iota(indices, 0);
        }
        if (!indices.empty() && std::ranges::max(indices) >= vertex_count_)
            refuse("index ", std::ranges::max(indices), " is out of range for ", vertex_count_, " vertices");
        if (get_primitive_type(desc_.mode) != Stroke::filled) {
            document_.reserve_bytes(std::uint64_t{indices.size()} * 10 * sizeof(std::uint32_t));
            element_indices_ = quad_corners(indices, desc_.mode);
            return;
        }
        select_elements(indices);
        geometry_.indices = convert_to_triangle_list(std::move(indices), desc_.mode);
    }

    /// Many primitives may share one long accessor, so one with few indices reads only the elements it references.
    void select_elements(std::span<std::uint32_t> indices) {
        if (indices.size() >= vertex_count_) {
            element_indices_.resize(vertex_count_);
            std::ranges::iota(element_indices_, 0);
            return;
        }
        element_indices_ = source::renumber_used(indices);
    }

    /// Returns an empty vector if the attribute is absent.
    template <std::size_t size>
    std::vector<std::array<float, size>> read_attribute(const Attributes& attributes, std::string_view name,
                                                        std::size_t min_component_count = size,
                                                        std::array<float, size> default_value = {}) {
        if (!attributes.contains(name)) return {};
        const Accessor accessor(document_, attributes.at(name), min_component_count, size);
        if (accessor.get_element_count() != vertex_count_)
            refuse(name, " has ", accessor.get_element_count(), " elements for ", vertex_count_, " vertices");
        document_.reserve_bytes(std::uint64_t{element_indices_.size()} * sizeof default_value);
        std::vector<std::array<float, size>> values(element_indices_.size());
        std::ranges::transform(element_indices_, values.begin(),
                               [&](std::uint32_t index) { return accessor.read_element(index, default_value); });
        return values;
    }

    template <std::size_t size>
    std::vector<std::array<float, size>> read_morphed_attribute(std::string_view name,
                                                                std::size_t min_component_count = size,
                                                                std::array<float, size> default_value = {}) {
        auto values = read_attribute<size>(desc_.attributes, name, min_component_count, default_value);
        const bool is_animated = !desc_.animated_targets.empty() && (name == "POSITION" || name == "NORMAL");
        if (values.empty() || is_animated) return values;
        for (const auto& [weight, target] : desc_.weighted_targets) {
            const auto offsets = read_attribute<size>(target, name, min_component_count);
            for (std::size_t i = 0; i < offsets.size(); ++i) add_weighted_term(values[i], offsets[i], weight);
        }
        return values;
    }

    /// Keeps the four largest weights of each vertex.
    void read_influences(std::size_t joint_count) {
        for (int set = 0; desc_.attributes.contains("JOINTS_" + std::to_string(set)); ++set) {
            const auto joints = read_attribute<4>(desc_.attributes, "JOINTS_" + std::to_string(set));
            const auto weights = read_attribute<4>(desc_.attributes, "WEIGHTS_" + std::to_string(set));
            if (weights.size() != joints.size()) refuse("WEIGHTS_", set, " is missing");
            geometry_.influences.resize(joints.size());
            for (std::size_t influence = 0; influence < 4 * joints.size(); ++influence) {
                const double joint_index = joints[influence / 4][influence % 4];
                const float weight = weights[influence / 4][influence % 4];
                if (!std::isfinite(weight)) refuse("a joint's weight is NaN or infinite");
                if (weight <= 0) continue;
                const bool is_in_range = joint_index >= 0 && joint_index < static_cast<double>(joint_count);
                if (!is_in_range) refuse("joint ", joint_index, " does not exist");
                source::Influences& influences = geometry_.influences[influence / 4];
                const std::size_t min_index = std::ranges::min_element(influences.weights) - influences.weights.begin();
                if (weight <= influences.weights[min_index]) continue;
                influences.joints[min_index] = static_cast<std::uint16_t>(joint_index);
                influences.weights[min_index] = weight;
            }
        }
    }

    void apply_skin(std::span<const Matrix> joint_matrices) {
        const std::vector<source::Influences> influences = std::exchange(geometry_.influences, {});
        for (std::size_t vertex = 0; vertex < influences.size(); ++vertex) {
            const auto& [joint_indices, weights] = influences[vertex];
            const double weight_sum = std::accumulate(weights.begin(), weights.end(), 0.0);
            if (weight_sum == 0) continue;
            const auto skin_vector = [&](Float3& vector, double w) {
                const Float3 bind_vector = std::exchange(vector, {});
                for (std::size_t k = 0; k < joint_indices.size(); ++k) {
                    add_weighted_term(vector, transform_vector(joint_matrices[joint_indices[k]], bind_vector, w),
                                      weights[k] / weight_sum);
                }
            };
            skin_vector(geometry_.positions[vertex], 1);
            if (!geometry_.normals.empty()) skin_vector(geometry_.normals[vertex], 0);
        }
    }

    Document& document_;
    const GeometryDesc& desc_;
    std::size_t vertex_count_;
    std::vector<std::uint32_t> element_indices_;  // the accessor element of each output vertex
    source::Geometry geometry_;
};

}  // namespace

source::Geometry read_geometry(Document& document, const GeometryDesc& desc, const SkinBinding& skin) {
    return GeometryReader(document, desc).read_geometry(skin);
}

}  // namespace multum::gltf
