// A parsed glTF file, with bounds-checked access to the binary data that it references.
#pragma once

#include "import/gltf_draco.hpp"
#include "import/gltf_parser.hpp"
#include "import/refusal.hpp"
#include "import/warnings.hpp"

namespace multum::gltf {

class Document {
public:
    Document(const std::filesystem::path& path, const ImportOptions& options);

    /// A member of the root object, such as "nodes".
    [[nodiscard]] JsonValue operator[](std::string_view key) const { return parsed_file_.json.get_root()[key]; }
    /// The scene of `ImportOptions::scene`, or else the default scene. Absent if the file has no scenes.
    [[nodiscard]] JsonValue get_scene() const { return scene_; }

    /// Loads the view's buffer, and decompresses the view, on first use.
    std::span<const std::uint8_t> load_buffer_view(int view_index);
    /// Returns std::nullopt if `uri` names a missing file.
    std::optional<Bytes> load_uri(std::string_view uri);
    /// Decodes the Draco mesh in the buffer view on first use. `attribute_id` may be `draco_indices`.
    const DracoArray& load_draco_array(int view_index, int attribute_id);

    /// Call these before allocating, as described in Allowance.
    void reserve_bytes(std::uint64_t byte_count) { allocation_limiter_.charge(byte_count); }
    void reserve_texels(std::uint64_t texel_count) { allocation_limiter_.charge_texels(texel_count); }

    /// Reports each distinct message once.
    void add_warning(const std::string& message) { warnings_.add(message); }

private:
    std::span<const std::uint8_t> load_buffer(const JsonValue& reference);

    Warnings warnings_;
    Bytes file_;
    ModelFolder model_directory_;
    ParsedFile parsed_file_;
    JsonValue scene_;
    std::map<std::string_view, Bytes> buffer_data_;         // by URI
    std::map<int, std::span<const std::uint8_t>> buffers_;  // by buffer index
    std::map<int, Bytes> decompressed_views_;               // by buffer view index
    std::map<int, DracoMesh> draco_meshes_;                 // by buffer view index
    Allowance allocation_limiter_;
};

}  // namespace multum::gltf
