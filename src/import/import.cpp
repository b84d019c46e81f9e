#include "import/import.hpp"

#include "import/gltf_scene.hpp"
#include "import/level_names.hpp"
#include "import/obj_scene.hpp"

namespace multum {
namespace {

source::Scene read_gltf(const std::filesystem::path& path, const ImportOptions& options) {
    gltf::Document document(path, options);
    return gltf::read_scene(document);
}

source::Scene import_file(const std::filesystem::path& path, const ImportOptions& options) {
    source::Scene scene = obj::is_obj(path) ? obj::read_scene(path, options) : read_gltf(path, options);
    link_named_levels(scene);
    return scene;
}

}  // namespace

source::Scene import_scene(const std::filesystem::path& path, const ImportOptions& options) {
    source::Scene scene = import_file(path, options);
    std::vector<source::Scene> levels;
    for (const std::filesystem::path& file : level_files(path, options)) {
        levels.push_back(naming(file.filename().string(), [&] { return import_file(file, options); }));
    }
    if (!levels.empty()) add_level_scenes(scene, path.stem().string(), std::move(levels));
    return scene;
}

}  // namespace multum
