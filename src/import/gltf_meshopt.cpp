// meshoptimizer validates the compressed bytes, but only asserts its preconditions on counts and strides.
#include "import/gltf_meshopt.hpp"

#include <meshoptimizer.h>

#include "import/refusal.hpp"

namespace multum::gltf {
namespace {

using MeshoptDecoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
using MeshoptFilter = void (*)(void*, std::size_t, std::size_t);

MeshoptDecoder select_decoder(const JsonValue& extension, std::size_t count, std::size_t stride) {
    const std::string_view mode = extension["mode"].get_string();
    if (mode == "ATTRIBUTES") {
        if (stride == 0 || stride % 4 != 0 || stride > 256)
            extension["byteStride"].throw_unexpected_value("a multiple of 4 from 4 to 256 for attributes");
        return meshopt_decodeVertexBuffer;
    }
    if (mode != "TRIANGLES" && mode != "INDICES")
        extension["mode"].throw_unexpected_value("ATTRIBUTES, TRIANGLES or INDICES");
    if (stride != 2 && stride != 4) extension["byteStride"].throw_unexpected_value("2 or 4 for indices");
    if (mode == "INDICES") return meshopt_decodeIndexSequence;
    if (count % 3 != 0) extension["count"].throw_unexpected_value("a multiple of 3 for triangles");
    return meshopt_decodeIndexBuffer;
}

/// Returns nullptr if the data is not filtered.
MeshoptFilter select_filter(const JsonValue& filter, std::size_t stride) {
    const std::string_view name = filter.get_string("");
    if (name.empty() || name == "NONE") return nullptr;
    if (name == "OCTAHEDRAL" && (stride == 4 || stride == 8)) return meshopt_decodeFilterOct;
    if (name == "QUATERNION" && stride == 8) return meshopt_decodeFilterQuat;
    if (name == "EXPONENTIAL" && stride % 4 == 0) return meshopt_decodeFilterExp;
    filter.throw_unexpected_value("a filter that supports byteStride " + std::to_string(stride));
}

}  // namespace

Bytes decompress_meshopt(const JsonValue& extension, std::span<const std::uint8_t> compressed,
                         Allowance& allocation_limiter) {
    const std::size_t count = extension["count"].get_integer();
    const std::size_t stride = extension["byteStride"].get_integer();
    const MeshoptDecoder decode_stream = select_decoder(extension, count, stride);
    const MeshoptFilter decode_filter = select_filter(extension["filter"], stride);

    // The densest stream encodes 16 bytes in 2 bits.
    constexpr std::uint64_t max_compression_ratio = 64;
    if (std::uint64_t{count} * stride > max_compression_ratio * compressed.size())
        refuse(compressed.size(), " compressed bytes cannot encode ", count, " elements of ", stride, " bytes");
    allocation_limiter.charge(std::uint64_t{count} * stride);
    Bytes bytes(count * stride);
    if (bytes.empty()) return bytes;
    if (decode_stream(bytes.data(), count, stride, compressed.data(), compressed.size()) != 0)
        refuse("its compressed data is corrupt");
    if (decode_filter != nullptr) decode_filter(bytes.data(), count, stride);
    return bytes;
}

}  // namespace multum::gltf
