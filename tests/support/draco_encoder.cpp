#include "draco_encoder.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

#include <algorithm>

namespace multum::test {

std::size_t encode_draco_quad(const float* coordinates, bool use_edgebreaker, char* stream, std::size_t capacity) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const int colors = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
    const std::array<std::uint8_t, 3> red{255, 0, 0};
    for (std::uint32_t face = 0; face < 2; ++face) {
        const float* const first = coordinates + (std::size_t{9} * face);
        builder.SetAttributeValuesForFace(positions, draco::FaceIndex(face), first, first + 3, first + 6);
        builder.SetAttributeValuesForFace(colors, draco::FaceIndex(face), &red, &red, &red);
    }
    const std::unique_ptr<draco::Mesh> mesh = builder.Finalize();
    if (use_edgebreaker) mesh->AddMetadata(std::make_unique<draco::GeometryMetadata>());
    draco::Encoder encoder;
    encoder.SetEncodingMethod(use_edgebreaker ? draco::MESH_EDGEBREAKER_ENCODING : draco::MESH_SEQUENTIAL_ENCODING);
    draco::EncoderBuffer buffer;
    if (!encoder.EncodeMeshToBuffer(*mesh, &buffer).ok() || buffer.size() > capacity) return 0;
    std::copy_n(buffer.data(), buffer.size(), stream);
    return buffer.size();
}

}  // namespace multum::test
