#include "import/gltf_primitive.hpp"

namespace multum::gltf {
namespace {

/// Accessor checks that an index is in range, so an invalid one in an unused attribute is not an error.
Attributes read_attribute_ids(const JsonValue& object) {
    Attributes attributes;
    for (const auto& [name, reference] : object.get_object().get_members())
        attributes[name] = {reference.get_integer()};
    return attributes;
}

void apply_draco_extension(PrimitiveDesc& desc, const Document& document, const JsonValue& primitive) {
    const JsonValue extension = primitive["extensions"]["KHR_draco_mesh_compression"];
    if (!extension.has_object()) return;
    const int view_index = extension["bufferView"].get_index(document["bufferViews"], "buffer view");
    for (auto& [name, id] : desc.attributes) {
        const JsonValue draco_id = extension["attributes"][name];
        if (!draco_id.is_present()) continue;
        const JsonValue accessor =
            primitive["attributes"][name].get_referenced_element(document["accessors"], "accessor");
        id = {draco_id.get_integer(), view_index, accessor["normalized"].get_boolean(false)};
    }
    desc.indices = AccessorId{draco_indices, view_index};
    // Draco decodes to a triangle list.
    if (desc.mode == primitive_mode::triangle_strip) desc.mode = primitive_mode::triangles;
}

}  // namespace

PrimitiveDesc read_primitive_desc(const Document& document, const JsonValue& primitive) {
    PrimitiveDesc desc{.attributes = read_attribute_ids(primitive["attributes"]),
                       .mode = primitive["mode"].get_integer(primitive_mode::triangles),
                       .material_index = primitive["material"].get_optional_index(document["materials"], "material")};
    if (desc.mode > primitive_mode::triangle_fan) primitive["mode"].throw_unexpected_value("0 to 6");
    for (const JsonValue& target : primitive["targets"].get_elements())
        desc.morph_targets.push_back(read_attribute_ids(target));
    apply_draco_extension(desc, document, primitive);
    if (!desc.indices && primitive["indices"].is_present())
        desc.indices = read_accessor_id(document, primitive["indices"]);
    return desc;
}

}  // namespace multum::gltf
