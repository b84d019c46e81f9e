// EXT_meshopt_compression.
#pragma once

#include <span>

#include "import/allowance.hpp"
#include "import/json_value.hpp"

namespace multum::gltf {

/// Returns the contents of a buffer view. `extension` is its extension object, which references `compressed`.
Bytes decompress_meshopt(const JsonValue& extension, std::span<const std::uint8_t> compressed,
                         Allowance& allocation_limiter);

}  // namespace multum::gltf
