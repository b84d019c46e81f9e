#include "import/gltf_parser.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "import/refusal.hpp"

namespace multum::gltf {
namespace {

using ByteSpan = std::span<const std::uint8_t>;

/// The extensions that a file may require.
constexpr auto supported_extensions = std::to_array<std::string_view>({
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "MSFT_lod",
    // These only refine lighting, so a model that requires one can be rendered without it.
    "EXT_lights_image_based",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_variants",
    "KHR_materials_volume",
});

bool is_extension_supported(std::string_view name) { return std::ranges::contains(supported_extensions, name); }

bool is_ignored_member(std::string_view parent_key, std::string_view key) {
    return key == "extras" || (parent_key == "extensions" && !is_extension_supported(key));
}

std::uint32_t read_uint32(ByteSpan bytes, std::size_t offset) {
    if (bytes.size() < offset + 4) refuse("the file is truncated");
    std::uint32_t value = 0;
    std::memcpy(&value, &bytes[offset], sizeof value);
    return value;
}

/// Returns the JSON text and the binary chunk.
std::pair<ByteSpan, ByteSpan> split_container(ByteSpan file) {
    constexpr std::uint32_t glb_magic = 0x46546c67;
    constexpr std::uint32_t json_type = 0x4e4f534a;
    constexpr std::uint32_t binary_type = 0x004e4942;
    if (file.empty()) refuse("the file is empty");
    if (read_uint32(file, 0) != glb_magic) return {file, {}};
    const std::uint32_t version = read_uint32(file, 4);
    if (version != 2)
        refuse("GLB version ", version, " is not supported; convert the file to glTF 2.0 with gltf-pipeline");
    const std::uint32_t length = read_uint32(file, 8);
    if (length > file.size()) refuse("the file is truncated: it has ", file.size(), " of ", length, " bytes");
    if (read_uint32(file.first(length), 16) != json_type) refuse("the first chunk is not JSON");
    ByteSpan remaining = file.first(length).subspan(12);
    const auto read_chunk = [&remaining] {
        const std::uint32_t size = read_uint32(remaining, 0);
        if (size > remaining.size() - 8) refuse("a GLB chunk of ", size, " bytes extends past the end of the file");
        const ByteSpan chunk = remaining.subspan(8, size);
        remaining = remaining.subspan(8 + size);
        return chunk;
    };
    const ByteSpan text = read_chunk();
    return {text, remaining.size() >= 8 && read_uint32(remaining, 4) == binary_type ? read_chunk() : ByteSpan()};
}

void validate_version(const JsonValue& root) {
    if (!root.is_object() || !root["asset"].is_object() || !root["asset"]["version"].is_present())
        refuse("not a glTF file: asset.version is missing");
    const JsonValue version = root["asset"]["version"];
    // Files older than 2.0 may give the version as a number.
    const bool is_legacy_number = version.is_number() && version.get_number() < 2;
    const std::string version_text = is_legacy_number ? version.format_value() : std::string(version.get_string());
    if (!version_text.starts_with("2."))
        refuse("glTF version ", version_text, " is not supported; convert the file to glTF 2.0 with gltf-pipeline");
    const std::string_view min_version = root["asset"]["minVersion"].get_string("2.0");
    if (min_version != "2.0") refuse("the file needs glTF version ", min_version, "; export it as glTF 2.0");
}

void validate_required_extensions(const JsonValue& root) {
    for (const JsonValue& extension : root["extensionsRequired"].get_elements()) {
        const std::string_view name = extension.get_string();
        if (is_extension_supported(name)) continue;
        refuse("the required extension ", name, " is not supported; export the model without it",
               name.ends_with("_compression") ? ", or unpack it with `gltf-transform cp IN OUT.glb`" : "");
    }
}

}  // namespace

ParsedFile parse_file(ByteSpan file) {
    const auto [json_chunk, binary_chunk] = split_container(file);
    const std::string_view text(reinterpret_cast<const char*>(json_chunk.data()), json_chunk.size());
    JsonDocument json = naming("not a valid .gltf or .glb file", [&] { return JsonDocument(text); });
    // Another version or an extension may explain members that look invalid, so these two are checked first.
    validate_version(json.get_root());
    validate_required_extensions(json.get_root());
    json.validate_nesting_depth(is_ignored_member);
    return {std::move(json), binary_chunk};
}

std::string read_name(const JsonValue& object) {
    const JsonValue name = object["name"];
    return std::string(name.is_string() ? name.get_string() : "");
}

}  // namespace multum::gltf
