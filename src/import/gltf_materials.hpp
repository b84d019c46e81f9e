#pragma once

#include "import/gltf_document.hpp"

namespace multum::gltf {

/// The texture coordinate set of a material, and its transform.
struct UvMapping {
    int set_index = no_index;                        // `no_index` if the material has no texture
    std::array<double, 6> matrix{1, 0, 0, 0, 1, 0};  // two rows, applied to (u, v, 1)

    friend auto operator<=>(const UvMapping&, const UvMapping&) = default;
};

struct ImportedMaterial {
    std::uint32_t index = 0;  // in the output scene
    UvMapping uv_mapping;
};

/// Adds materials and their images to a scene on demand.
class MaterialReader {
public:
    MaterialReader(Document& document, source::Scene& scene) : document_(document), scene_(scene) {}

    /// `material_index` is in range, or `no_index` for glTF's default material.
    const ImportedMaterial& import_material(int material_index, Stroke primitive_type);

private:
    struct ImportedTexture {
        std::uint32_t image_index = none;  // in the output scene
        Sampler sampler;
    };

    ImportedMaterial read_material(const JsonValue& material, Stroke primitive_type);
    void read_emission(source::Material& result, UvMapping& uv_mapping, const JsonValue& material);
    /// `texture_info` may be absent.
    ImportedTexture import_texture(const JsonValue& texture_info);
    /// Returns `none` if the image is missing.
    std::uint32_t import_image(int image_index);

    Document& document_;
    source::Scene& scene_;
    std::map<std::pair<int, Stroke>, ImportedMaterial> materials_;
    std::map<std::pair<int, std::string_view>, std::uint32_t> image_indices_;  // by buffer view index and URI
};

}  // namespace multum::gltf
