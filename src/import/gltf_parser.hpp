// Splits a .gltf or .glb file into parsed JSON and the binary chunk.
#pragma once

#include <cstdint>
#include <span>

#include "import/json_value.hpp"

namespace multum::gltf {

struct ParsedFile {
    JsonDocument json;
    std::span<const std::uint8_t> binary_chunk;  // points into the file
};

/// Throws std::runtime_error for invalid syntax, excessive nesting, or an unsupported version or required extension.
/// The types of all other members are checked where they are read.
ParsedFile parse_file(std::span<const std::uint8_t> file);

/// The "name" of a glTF object. Names do not affect rendering, so one that is not a string counts as empty.
std::string read_name(const JsonValue& object);

}  // namespace multum::gltf
