#include "import/draco_decoder.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>

namespace multum::gltf {
namespace {

/// Approximate sizes of Draco's own tables.
constexpr std::uint64_t bytes_per_face = 48;
constexpr std::uint64_t bytes_per_point = 24;

constexpr int gltf_unsigned_int = 5125;

[[noreturn]] void throw_draco_error(DracoOutput& output, const char* message, const std::string& detail = {}) {
    output.throw_error(message, detail.c_str());
    std::unreachable();
}

/// Draco allocates for the counts in its header without checking them, so they are read and reserved first.
void reserve_declared_size(draco::DecoderBuffer buffer, DracoOutput& output) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok())
        throw_draco_error(output, "it is not Draco data");
    if (header.version_major != 2 || header.version_minor != 2) {
        throw_draco_error(output, "Draco version ",
                          std::to_string(header.version_major) + '.' + std::to_string(header.version_minor) +
                              " is not the 2.2 of glTF; export the model again");
    }
    if (header.encoder_type != draco::TRIANGULAR_MESH) throw_draco_error(output, "its Draco data is not a mesh");
    draco::GeometryMetadata metadata;
    const bool has_metadata = (header.flags & METADATA_FLAG_MASK) != 0;
    const bool is_edgebreaker = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
    std::uint8_t traversal = 0;
    std::uint32_t point_count = 0;
    std::uint32_t face_count = 0;
    if ((has_metadata && !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) ||
        (is_edgebreaker && !buffer.Decode(&traversal)) ||
        !draco::DecodeVarint(is_edgebreaker ? &point_count : &face_count, &buffer) ||
        !draco::DecodeVarint(is_edgebreaker ? &face_count : &point_count, &buffer)) {
        throw_draco_error(output, "its Draco data is truncated or corrupt");
    }
    output.reserve_bytes((face_count * bytes_per_face) + (point_count * bytes_per_point));
}

/// Returns 0 for the types that glTF lacks.
int get_gltf_component_type(draco::DataType type) {
    constexpr std::array<std::pair<draco::DataType, int>, 6> types{{{draco::DT_INT8, 5120},
                                                                    {draco::DT_UINT8, 5121},
                                                                    {draco::DT_INT16, 5122},
                                                                    {draco::DT_UINT16, 5123},
                                                                    {draco::DT_UINT32, gltf_unsigned_int},
                                                                    {draco::DT_FLOAT32, 5126}}};
    const auto* const entry = std::ranges::find(types, type, &std::pair<draco::DataType, int>::first);
    return entry == types.end() ? 0 : entry->second;
}

void copy_attribute(const draco::PointAttribute& attribute, std::uint32_t point_count, DracoOutput& output) {
    const DracoArrayFormat format{get_gltf_component_type(attribute.data_type()), attribute.num_components(),
                                  point_count};
    if (format.component_type == 0) {
        output.add_array(attribute.unique_id(), format, 0);
        return;
    }
    const std::size_t element_size =
        format.width * static_cast<std::size_t>(draco::DataTypeLength(attribute.data_type()));
    const std::uint64_t byte_count = std::uint64_t{point_count} * element_size;
    output.reserve_bytes(byte_count);
    std::uint8_t* const destination = output.add_array(attribute.unique_id(), format, byte_count);
    const bool is_mapped = attribute.is_mapping_identity() || attribute.indices_map_size() >= point_count;
    for (std::uint32_t point = 0; point < point_count; ++point) {
        const draco::PointIndex index(point);
        if (!is_mapped || attribute.mapped_index(index).value() >= attribute.size())
            throw_draco_error(output, "a point of its Draco data has no value");
        std::copy_n(attribute.GetAddressOfMappedIndex(index), element_size, destination + (point * element_size));
    }
}

void copy_indices(const draco::Mesh& mesh, DracoOutput& output) {
    const DracoArrayFormat format{gltf_unsigned_int, 1, std::size_t{3} * mesh.num_faces()};
    std::uint8_t* const destination =
        output.add_array(draco_indices, format, std::uint64_t{format.count} * sizeof(std::uint32_t));
    for (std::uint32_t index = 0; index < format.count; ++index) {
        const std::uint32_t point = mesh.face(draco::FaceIndex(index / 3))[index % 3].value();
        std::memcpy(destination + (index * sizeof point), &point, sizeof point);
    }
}

}  // namespace

void decode_draco_mesh(const std::uint8_t* data, std::size_t byte_count, DracoOutput& output) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(data), byte_count);
    reserve_declared_size(buffer, output);
    draco::Mesh mesh;
    const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh);
    if (!status.ok()) throw_draco_error(output, "its Draco data is truncated or corrupt: ", status.error_msg_string());
    copy_indices(mesh, output);
    for (int index = 0; index < mesh.num_attributes(); ++index)
        copy_attribute(*mesh.attribute(index), mesh.num_points(), output);
}

}  // namespace multum::gltf
