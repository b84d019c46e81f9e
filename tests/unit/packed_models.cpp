#include "packed_models.hpp"

#include <meshoptimizer.h>

#include "support/draco_encoder.hpp"

namespace multum {

std::string draco_square(bool edgebreaker) {
    std::string stream(4096, '\0');
    const auto coordinates = std::bit_cast<std::array<float, 18>>(square_corners);
    stream.resize(test::encode_draco_quad(coordinates.data(), edgebreaker, stream.data(), stream.size()));
    REQUIRE_FALSE(stream.empty());
    return stream;
}

void use_draco(GltfWriter& file, const std::string& stream) {
    file.view(stream);
    file.accessor("VEC3", 4, 5126, "");
    file.accessor("VEC3", 4, 5121, R"(,"normalized":true)");
    file.accessor("SCALAR", 6, 5123, "");
    file.members["extensionsRequired"] = R"(["KHR_draco_mesh_compression"])";
    file.members["meshes"] =
        R"([{"primitives":[{"attributes":{"POSITION":1,"COLOR_0":2},"indices":3,"extensions":)"
        R"({"KHR_draco_mesh_compression":{"bufferView":1,"attributes":{"POSITION":0,"COLOR_0":1}}}}]}])";
}

void use_meshopt(GltfWriter& file, const std::string& mode, const std::string& changes) {
    const std::vector<unsigned> indices{0, 1, 2, 0, 2, 3};
    const std::vector<source::Float3> points{square_corners[0], square_corners[1], square_corners[2],
                                             square_corners[5]};
    std::array<std::uint32_t, 12> filtered{};
    // An exponent of -4 above each mantissa. The library's encoder has other parameters from version to version.
    for (std::size_t i = 0; i < filtered.size(); ++i)
        filtered[i] = 0xfc000000 | static_cast<std::uint32_t>(points[i / 3][i % 3] * 16);
    std::vector<unsigned char> packed(1024);
    const auto add = [&](std::size_t size, const std::string& members) {
        const std::string offset = std::to_string(file.binary().size());
        // The view's own bytes stand for a fallback, which must not be read.
        file.view(bytes_of(packed).substr(0, size),
                  R"(,"extensions":{"EXT_meshopt_compression":{"buffer":0,"byteOffset":)" + offset +
                      R"(,"byteLength":)" + std::to_string(size) + members + "}}");
    };
    meshopt_encodeVertexVersion(0);
    add(meshopt_encodeVertexBuffer(packed.data(), packed.size(), filtered.data(), 4, 12),
        R"(,"mode":"ATTRIBUTES","filter":"EXPONENTIAL","count":4,"byteStride":12)" + changes);
    add(mode == "TRIANGLES" ? meshopt_encodeIndexBuffer(packed.data(), packed.size(), indices.data(), 6)
                            : meshopt_encodeIndexSequence(packed.data(), packed.size(), indices.data(), 6),
        R"(,"count":6,"byteStride":2,"mode":")" + mode + '"');
    file.accessor("VEC3", 4, 5126, R"(,"bufferView":1)");
    file.accessor("SCALAR", 6, 5123, R"(,"bufferView":2)");
    file.members["extensionsRequired"] = R"(["EXT_meshopt_compression"])";
    file.members["meshes"] = R"([{"primitives":[{"attributes":{"POSITION":1},"indices":2}]}])";
}

}  // namespace multum
