// The JSON of a mesh primitive, read once however many nodes instantiate its mesh.
#pragma once

#include "import/gltf_accessor.hpp"
#include "import/gltf_strokes.hpp"

namespace multum::gltf {

/// By attribute name, which points into the document.
using Attributes = std::map<std::string_view, AccessorId>;

struct PrimitiveDesc {
    Attributes attributes;
    std::optional<AccessorId> indices;
    int mode = primitive_mode::triangles;
    int material_index = no_index;
    std::vector<Attributes> morph_targets;
};

/// Attributes and indices that KHR_draco_mesh_compression replaces refer to its arrays.
PrimitiveDesc read_primitive_desc(const Document& document, const JsonValue& primitive);

}  // namespace multum::gltf
