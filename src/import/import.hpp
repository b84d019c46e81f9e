// Reads model files. docs/import.md lists what is drawn, approximated and refused.
#pragma once

#include <filesystem>
#include <functional>
#include <stdexcept>
#include <string>

#include "bake/source.hpp"

namespace multum {

struct ImportOptions {
    /// Gets one line for each thing that is left out or approximated. Only called before `import_scene` returns.
    std::function<void(const std::string&)> warn;
    /// Lets a model name files outside the tree of its own folder: `--allow-outside-files`.
    bool allow_outside_files = false;
    /// The number or name of the scene to read, in place of the file's default: `--scene`.
    std::optional<std::string> scene;
    /// Is told now and then how much of a long file is read. It may throw to end the work early.
    std::function<void(std::size_t done, std::size_t total)> advance;
    /// Called with each existing file that the model references, whether or not it is read. Paths may repeat.
    std::function<void(const std::filesystem::path&)> on_referenced_file;
};

/// The file lacks the scene that the options name. The message lists those that it has.
class NoSuchScene : public std::invalid_argument {
public:
    using std::invalid_argument::invalid_argument;
};

/// Reads a glTF or OBJ file. Throws std::runtime_error with one line that names the cause; the caller adds `path`.
/// A file named X_LOD0 takes X_LOD1, X_LOD2... beside it as its levels.
/// Images are decoded later, by the scene's `ImageMaker`s, which throw likewise.
source::Scene import_scene(const std::filesystem::path& path, const ImportOptions& options = {});

}  // namespace multum
