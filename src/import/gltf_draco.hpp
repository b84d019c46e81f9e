// KHR_draco_mesh_compression.
#pragma once

#include <map>
#include <span>

#include "import/allowance.hpp"
#include "import/draco_decoder.hpp"

namespace multum::gltf {

struct DracoArray : DracoArrayFormat {
    Bytes bytes;
};

/// By attribute ID, or `draco_indices`.
using DracoMesh = std::map<std::int64_t, DracoArray>;

DracoMesh unpack_draco(std::span<const std::uint8_t> packed, Allowance& allowance);

}  // namespace multum::gltf
