#pragma once

#include "import/gltf_document.hpp"

namespace multum::gltf {

/// The selected scene, with only the meshes, materials and images that it uses.
source::Scene read_scene(Document& document);

}  // namespace multum::gltf
