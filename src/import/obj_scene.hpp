#pragma once

#include "import/import.hpp"

namespace multum::obj {

/// Whether the name ends in .obj, in any case.
bool is_obj(const std::filesystem::path& path);

/// One node and mesh for each object, with a primitive for each of its materials.
source::Scene read_scene(const std::filesystem::path& path, const ImportOptions& options);

}  // namespace multum::obj
