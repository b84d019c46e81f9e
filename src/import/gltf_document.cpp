#include "import/gltf_document.hpp"

#include <charconv>

#include "import/base64.hpp"
#include "import/gltf_meshopt.hpp"
#include "import/scene_choice.hpp"

namespace multum::gltf {
namespace {

std::string decode_percent_escapes(std::string_view uri) {
    std::string name;
    for (std::size_t offset = 0; offset < uri.size(); ++offset) {
        std::uint8_t code = 0;
        const char* const digits = uri.data() + offset + 1;
        const bool is_escape = uri[offset] == '%' && offset + 2 < uri.size() &&
                               std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
        name += is_escape ? static_cast<char>(code) : uri[offset];
        if (is_escape) offset += 2;
    }
    return name;
}

/// The media type is ignored, because image formats are detected from the data.
Bytes decode_data_uri(std::string_view uri) {
    constexpr std::string_view marker = ";base64,";
    const std::size_t offset = uri.find(marker);
    Bytes bytes = offset == std::string_view::npos ? Bytes() : decode_base64(uri.substr(offset + marker.size()));
    if (bytes.empty()) refuse("a data URI contains no base64 data");
    return bytes;
}

/// The bytes of `buffer` that the "byteOffset" and "byteLength" of `range` select.
std::span<const std::uint8_t> get_byte_range(const JsonValue& range, std::span<const std::uint8_t> buffer) {
    const std::size_t offset = range["byteOffset"].get_integer(0);
    const std::size_t length = range["byteLength"].get_integer();
    if (std::uint64_t{offset} + length > buffer.size()) {
        range["byteLength"].throw_unexpected_value(
            one_line("a range from byteOffset ", offset, " that ends within the buffer's ", buffer.size(), " bytes"));
    }
    return buffer.subspan(offset, length);
}

JsonValue select_scene(const JsonValue& root, const std::optional<std::string>& requested_scene) {
    const JsonValue scenes = root["scenes"];
    std::vector<std::string> names;
    for (const JsonValue& scene : scenes.get_elements()) names.push_back(read_name(scene));
    if (const std::optional<int> index = choose_scene(names, requested_scene)) return scenes.get_element(*index);
    if (root["scene"].get_integer(0) != 0) return root["scene"].get_referenced_element(scenes, "scene");
    return names.empty() ? JsonValue() : scenes.get_element(0);
}

/// Includes the files that are never loaded, such as normal maps. Their members are not validated.
void report_referenced_files(const JsonValue& root, const ModelFolder& model_directory) {
    for (const JsonValue& array : {root["buffers"], root["images"]}) {
        if (!array.is_array()) continue;
        for (const JsonValue& element : array.get_elements()) {
            if (!element.is_object() || !element["uri"].is_string()) continue;
            const std::string_view uri = element["uri"].get_string();
            if (uri.starts_with("data:")) continue;
            model_directory.report_reference(decode_percent_escapes(uri));
            model_directory.report_reference(std::string(uri));
        }
    }
}

}  // namespace

Document::Document(const std::filesystem::path& path, const ImportOptions& options)
    : warnings_(options),
      file_(read_whole_file(path)),
      model_directory_(path, options),
      parsed_file_(parse_file(file_)),
      scene_(select_scene(parsed_file_.json.get_root(), options.scene)),
      allocation_limiter_(file_.size()) {
    report_referenced_files(parsed_file_.json.get_root(), model_directory_);
}

std::optional<Bytes> Document::load_uri(std::string_view uri) {
    if (uri.starts_with("data:")) return decode_data_uri(uri);
    const std::string literal_name(uri);
    refuse_url(literal_name);
    // Some exporters do not percent-encode file names.
    for (const std::string& name : {decode_percent_escapes(uri), literal_name}) {
        if (const auto path = model_directory_.find(name)) return allocation_limiter_.read(*path, name);
    }
    return std::nullopt;
}

std::span<const std::uint8_t> Document::load_buffer(const JsonValue& reference) {
    const int index = reference.get_index((*this)["buffers"], "buffer");
    if (const auto cached = buffers_.find(index); cached != buffers_.end()) return cached->second;
    const JsonValue buffer = (*this)["buffers"].get_element(index);
    const std::size_t length = buffer["byteLength"].get_integer();
    const std::string_view uri = buffer["uri"].get_string("");
    std::span<const std::uint8_t> data;
    if (!uri.empty()) {
        if (!buffer_data_.contains(uri)) {
            std::optional<Bytes> bytes = load_uri(uri);
            if (!bytes) refuse("the buffer file \"", uri, "\" is missing");
            buffer_data_[uri] = std::move(*bytes);
        }
        data = buffer_data_[uri];
    } else if (index == 0) {
        data = parsed_file_.binary_chunk;
    }
    if (data.size() < length) refuse("buffer ", index, " is truncated: it has ", data.size(), " of ", length, " bytes");
    return buffers_[index] = data.first(length);
}

std::span<const std::uint8_t> Document::load_buffer_view(int view_index) {
    const JsonValue view = (*this)["bufferViews"].get_element(view_index);
    if (const JsonValue compression = view["extensions"]["EXT_meshopt_compression"]; compression.has_object()) {
        if (!decompressed_views_.contains(view_index)) {
            decompressed_views_[view_index] = run_with_element_context("buffer view", view_index, [&] {
                const std::span compressed = get_byte_range(compression, load_buffer(compression["buffer"]));
                return decompress_meshopt(compression, compressed, allocation_limiter_);
            });
        }
        return decompressed_views_[view_index];
    }
    return get_byte_range(view, load_buffer(view["buffer"]));
}

const DracoArray& Document::load_draco_array(int view_index, int attribute_id) {
    if (!draco_meshes_.contains(view_index))
        draco_meshes_[view_index] = unpack_draco(load_buffer_view(view_index), allocation_limiter_);
    const DracoMesh& mesh = draco_meshes_[view_index];
    if (!mesh.contains(attribute_id)) refuse("its Draco data has no attribute ", attribute_id);
    return mesh.at(attribute_id);
}

}  // namespace multum::gltf
