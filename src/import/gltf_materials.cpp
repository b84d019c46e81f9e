#include "import/gltf_materials.hpp"

#include <cmath>

#include "import/image_decoder.hpp"

namespace multum::gltf {
namespace {

/// The opacity at a transmissionFactor of 1. At 0, glass would be invisible.
constexpr double glass_opacity = 0.25;

UvMapping read_uv_mapping(const JsonValue& texture_info) {
    const JsonValue transform = texture_info["extensions"]["KHR_texture_transform"];
    const std::array offset = transform["offset"].get_numbers(std::array{0.0, 0.0});
    const std::array scale = transform["scale"].get_numbers(std::array{1.0, 1.0});
    const double angle = transform["rotation"].get_number(0);
    const double cosine = std::cos(angle);
    const double sine = std::sin(angle);
    return {transform["texCoord"].get_integer(texture_info["texCoord"].get_integer(0)),
            {cosine * scale[0], sine * scale[1], offset[0], -sine * scale[0], cosine * scale[1], offset[1]}};
}

Wrap read_wrap_mode(const JsonValue& mode) {
    switch (mode.get_integer(10497)) {
        case 10497:
            return Wrap::repeat;
        case 33071:
            return Wrap::clamp;
        case 33648:
            return Wrap::mirror;
        default:
            mode.throw_unexpected_value("10497, 33071 or 33648");
    }
}

Filter read_filter(const JsonValue& filter) {
    switch (filter.get_integer(9987)) {
        case 9728:
            return Filter::nearest;
        case 9729:
            return Filter::bilinear;
        case 9984:
            return Filter::nearest_mip;
        case 9985:
            return Filter::bilinear_mip;
        case 9986:
            return Filter::nearest_mip_linear;
        case 9987:
            return Filter::trilinear;
        default:
            filter.throw_unexpected_value("9728, 9729, or 9984 to 9987");
    }
}

Sampler read_sampler(const JsonValue& sampler) {
    return {read_wrap_mode(sampler["wrapS"]), read_wrap_mode(sampler["wrapT"]), read_filter(sampler["minFilter"]),
            read_filter(sampler["magFilter"]) == Filter::nearest ? Filter::nearest : Filter::bilinear};
}

AlphaMode read_alpha_mode(const JsonValue& mode) {
    const std::string_view name = mode.get_string("OPAQUE");
    if (name == "MASK") return AlphaMode::cutout;
    if (name == "BLEND") return AlphaMode::blend;
    if (name != "OPAQUE") mode.throw_unexpected_value("OPAQUE, MASK or BLEND");
    return AlphaMode::opaque;
}

void approximate_transmission(source::Material& material, const JsonValue& transmission) {
    const double factor = std::min(transmission["transmissionFactor"].get_number(0), 1.0);
    if (factor <= 0) return;
    if (material.alpha_mode == AlphaMode::opaque) material.colour[3] = 1;
    material.colour[3] *= static_cast<float>(std::lerp(1.0, glass_opacity, factor));
    material.alpha_mode = AlphaMode::blend;
}

}  // namespace

const ImportedMaterial& MaterialReader::import_material(int material_index, Stroke primitive_type) {
    const std::pair key(material_index, primitive_type);
    if (const auto cached = materials_.find(key); cached != materials_.end()) return cached->second;
    const JsonValue material =
        material_index == no_index ? JsonValue() : document_["materials"].get_element(material_index);
    return materials_[key] = run_with_element_context("material", material_index,
                                                      [&] { return read_material(material, primitive_type); });
}

ImportedMaterial MaterialReader::read_material(const JsonValue& material, Stroke primitive_type) {
    const JsonValue extensions = material["extensions"];
    const bool is_unlit = extensions["KHR_materials_unlit"].has_object();
    source::Material result{.alpha_mode = read_alpha_mode(material["alphaMode"]),
                            .alpha_cutoff = static_cast<float>(material["alphaCutoff"].get_number(0.5)),
                            .two_sided = material["doubleSided"].get_boolean(false) || primitive_type != Stroke::filled,
                            .unlit = is_unlit || primitive_type != Stroke::filled,
                            .stroke = primitive_type};
    JsonValue texture_info;
    if (const JsonValue specular_glossiness = extensions["KHR_materials_pbrSpecularGlossiness"];
        specular_glossiness.has_object()) {
        result.colour = specular_glossiness["diffuseFactor"].get_numbers(result.colour);
        result.roughness = static_cast<float>(1 - specular_glossiness["glossinessFactor"].get_number(1));
        texture_info = specular_glossiness["diffuseTexture"];
    } else {
        const JsonValue metallic_roughness = material["pbrMetallicRoughness"];
        result.colour = metallic_roughness["baseColorFactor"].get_numbers(result.colour);
        result.roughness = static_cast<float>(metallic_roughness["roughnessFactor"].get_number(1));
        texture_info = metallic_roughness["baseColorTexture"];
    }
    const ImportedTexture texture = import_texture(texture_info);
    result.image = texture.image_index;
    result.sampler = texture.sampler;
    UvMapping uv_mapping = result.image == none ? UvMapping{} : read_uv_mapping(texture_info);
    approximate_transmission(result, extensions["KHR_materials_transmission"]);
    if (!is_unlit) read_emission(result, uv_mapping, material);
    scene_.materials.push_back(result);
    return {static_cast<std::uint32_t>(scene_.materials.size() - 1), uv_mapping};
}

void MaterialReader::read_emission(source::Material& result, UvMapping& uv_mapping, const JsonValue& material) {
    source::Float3 emission = material["emissiveFactor"].get_numbers(source::Float3{});
    const double strength = material["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"].get_number(1);
    for (float& channel : emission) channel *= static_cast<float>(strength);
    const JsonValue texture_info = material["emissiveTexture"];
    if (texture_info.has_object() && emission != source::Float3{}) {
        const UvMapping emissive_uv_mapping = read_uv_mapping(texture_info);
        if (result.image != none && emissive_uv_mapping != uv_mapping) {
            document_.add_warning("an emissive texture with other coordinates than the base colour's is not drawn");
            return;
        }
        const ImportedTexture texture = import_texture(texture_info);
        if (texture.image_index == none) return;
        result.emission_image = texture.image_index;
        if (result.image == none) result.sampler = texture.sampler;
        uv_mapping = emissive_uv_mapping;
    }
    result.emission = emission;
}

MaterialReader::ImportedTexture MaterialReader::import_texture(const JsonValue& texture_info) {
    ImportedTexture result;
    if (!texture_info.has_object()) return result;
    const int texture_index = texture_info["index"].get_index(document_["textures"], "texture");
    const JsonValue texture = document_["textures"].get_element(texture_index);
    if (texture["sampler"].is_present())
        result.sampler = read_sampler(texture["sampler"].get_referenced_element(document_["samplers"], "sampler"));
    if (texture["source"].is_present()) {
        result.image_index = import_image(texture["source"].get_index(document_["images"], "image"));
    } else {
        document_.add_warning(one_line("texture ", texture_index,
                                       " has no image in a supported format; its surfaces are drawn untextured"));
    }
    return result;
}

std::uint32_t MaterialReader::import_image(int image_index) {
    const JsonValue image = document_["images"].get_element(image_index);
    const int view_index = image["bufferView"].get_optional_index(document_["bufferViews"], "buffer view");
    const std::string_view uri = image["uri"].get_string("");
    const auto [cached, is_new] = image_indices_.try_emplace({view_index, uri}, none);
    if (!is_new) return cached->second;

    const bool is_external = !uri.empty() && !uri.starts_with("data:");
    const std::string name = is_external ? one_line("image \"", uri, '"') : one_line("image ", image_index);
    std::optional<Bytes> encoded;
    if (view_index != no_index) {
        const std::span bytes = document_.load_buffer_view(view_index);
        document_.reserve_bytes(bytes.size());
        encoded.emplace(bytes.begin(), bytes.end());
    } else if (!uri.empty()) {
        encoded = document_.load_uri(uri);
    }
    if (!encoded) {
        document_.add_warning(name + " is missing; its surfaces are drawn untextured");
        return none;
    }
    const ImageSize size = image_size(*encoded, name);
    document_.reserve_texels(std::uint64_t{size.width} * size.height);
    scene_.images.push_back(deferred_image(std::move(*encoded), name));
    return cached->second = static_cast<std::uint32_t>(scene_.images.size() - 1);
}

}  // namespace multum::gltf
