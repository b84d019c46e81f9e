#include "cli/baker.hpp"

#include <set>

#include "bake/pack_writer.hpp"
#include "import/import.hpp"

namespace multum::cli {
namespace {

source::Scene import_or_generate_scene(const SceneOptions& scene, const OutputFiles& outputs, const Progress& progress,
                                       const Warn& warn) try {
    if (scene.path.empty()) return demo::make_scene(scene.preset, scene.seed);
    std::set<std::filesystem::path> referenced_files;
    source::Scene imported = import_scene(
        scene.path, {.warn = warn,
                     .allow_outside_files = scene.allow_outside_files,
                     .scene = scene.choice,
                     .advance = progress.advance,
                     .on_referenced_file = [&](const std::filesystem::path& path) { referenced_files.insert(path); }});
    for (const std::filesystem::path& path : referenced_files) outputs.check_input("a file of the model", path);
    return imported;
} catch (const NoSuchScene& error) {
    throw UsageError(error.what());
}

BakedAssets import_and_bake(const Options& options, const OutputFiles& outputs, posix::ThreadPool& pool,
                            const Progress& progress, const Warn& warn) {
    try {
        return bake(import_or_generate_scene(options.scene, outputs, progress, warn),
                    {.build_levels = options.lod.forced_level != 0,
                     .threads = pool.threads(),
                     .executor = pool.executor(),
                     .texels = options.textures.texels.value_or(TexelFormat::argb8888),
                     .progress = progress,
                     .max_texture = options.scene.max_texture.value_or(max_texture_size)});
    } catch (const std::bad_alloc&) {
        throw std::runtime_error("out of memory; try --max-texture or --force-lod0");
    }
}

}  // namespace

const Baker* baker() {
    static constexpr Baker full{import_and_bake, write_pack};
    return &full;
}

}  // namespace multum::cli
