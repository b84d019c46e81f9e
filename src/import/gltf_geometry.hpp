// Converts one primitive to a triangle list. Its morph targets and skin are kept if animated, and otherwise applied.
#pragma once

#include "bake/transform.hpp"
#include "import/gltf_materials.hpp"
#include "import/gltf_primitive.hpp"

namespace multum::gltf {

using source::Matrix;

/// Everything that a geometry depends on, so that primitives with equal descriptors can share one.
struct GeometryDesc {
    Attributes attributes;
    std::optional<AccessorId> indices;
    int mode = primitive_mode::triangles;
    UvMapping uv_mapping;
    std::vector<std::pair<double, Attributes>> weighted_targets;  // morph targets with a nonzero default weight
    int skin_index = no_index;
    /// All morph targets, if their weights are animated. `weighted_targets` then skip positions and normals.
    std::vector<Attributes> animated_targets;

    friend auto operator<=>(const GeometryDesc&, const GeometryDesc&) = default;
};

struct SkinBinding {
    std::size_t joint_count = 0;                // 0 without a skin
    std::vector<Matrix> static_joint_matrices;  // bind space to world space; empty if the skin can be animated
};

source::Geometry read_geometry(Document& document, const GeometryDesc& desc, const SkinBinding& skin);

}  // namespace multum::gltf
