// Authored levels that are known by names ending in _LOD0, _LOD1 and so on, in any case.
#pragma once

#include <filesystem>

#include "import/import.hpp"

namespace multum {

/// Makes the nodes X_LOD1, X_LOD2... the levels of their sibling or parent X_LOD0. A copy's number, as in
/// X_LOD0.001, counts as part of X.
void link_named_levels(source::Scene& scene);

/// For X_LOD0.glb, the files X_LOD1.glb, X_LOD2.glb... beside it, up to the first that is missing.
std::vector<std::filesystem::path> level_files(const std::filesystem::path& path, const ImportOptions& options);

/// Makes whole scenes the levels of a scene, under a new root. Their cameras and animations are dropped.
void add_level_scenes(source::Scene& scene, std::string name, std::vector<source::Scene> levels);

}  // namespace multum
