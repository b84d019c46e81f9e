#pragma once

#include <string>

#include "cli/loaded_scene.hpp"
#include "cli/output.hpp"

namespace multum::cli {

/// Maps a pack, or imports or generates the scene and bakes it. Warnings go to standard error; an exception names the
/// scene. Without a watcher, a long bake shows its progress there if that is a terminal.
/// Throws UsageError, before baking, if one of `outputs` is the scene, a file that it references, or --config.
LoadedScene load(const Options& options, const OutputFiles& outputs, posix::ThreadPool& pool,
                 const Progress& watcher = {});

/// Reads every byte of a pack, and throws as `load` does if one is wrong.
void verify(const LoadedScene& loaded, const SceneOptions& scene);

/// Whether it ends in .mpk, in either case.
bool is_pack_name(const std::filesystem::path& path);

/// The scene's path, or the demo's preset and seed.
std::string describe(const SceneOptions& scene);

}  // namespace multum::cli
