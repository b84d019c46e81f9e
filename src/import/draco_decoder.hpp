// The only code that calls Draco. Debian builds Draco against libstdc++, so this is compiled with libstdc++ even in a
// libc++ build, and its interface has no standard library types.
#pragma once

#include <cstddef>
#include <cstdint>

namespace multum::gltf {

/// The ID of a mesh's index array. Attribute IDs are not negative.
inline constexpr std::int64_t draco_indices = -1;

/// An array of tightly packed elements.
struct DracoArrayFormat {
    int component_type = 0;  // as in glTF; 0 for a type that glTF lacks
    std::size_t width = 0;   // components per element
    std::size_t count = 0;
};

/// Receives a decoded mesh. Its functions may throw.
class DracoOutput {
public:
    virtual ~DracoOutput() = default;

    /// Called before about `byte_count` bytes are allocated, by Draco or through `add_array`.
    virtual void reserve_bytes(std::uint64_t byte_count) = 0;
    /// Returns storage for `byte_count` bytes, which the decoder fills before its next call.
    virtual std::uint8_t* add_array(std::int64_t id, const DracoArrayFormat& format, std::uint64_t byte_count) = 0;
    /// Must throw. `detail` is appended to `message`.
    virtual void throw_error(const char* message, const char* detail) = 0;
};

void decode_draco_mesh(const std::uint8_t* data, std::size_t byte_count, DracoOutput& output);

}  // namespace multum::gltf
