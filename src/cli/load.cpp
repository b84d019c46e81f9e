#include "cli/load.hpp"

#include <strings.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "cli/baker.hpp"
#include "cli/checked.hpp"
#include "cli/diagnostics.hpp"
#include "cli/lod_rules.hpp"
#include "cli/progress_line.hpp"
#include "cli/values.hpp"

namespace multum::cli {
namespace {

void refuse_baking_flags(const Options& options) {
    const auto refuse_if = [](bool given, const std::string& flag) {
        if (given) throw UsageError(flag + " works while a model is baked, and this is a pack; give it to multum bake");
    };
    refuse_if(options.scene.choice.has_value(), "--scene");
    refuse_if(options.scene.max_texture.has_value(), "--max-texture");
    refuse_if(options.textures.texels.has_value(), "--texels");
}

std::unique_ptr<posix::MappedFile> mapped(const std::filesystem::path& path) {
    try {
        return std::make_unique<posix::MappedFile>(path);
    } catch (const std::system_error& error) {
        throw std::runtime_error(error.code() == std::errc::not_supported ? "not a regular file"
                                                                          : error.code().message());
    }
}

LoadedScene opened_pack(const Options& options) {
    refuse_baking_flags(options);
    if (!options.scene.pack.empty()) return {checked(Pack::open(options.scene.pack)), nullptr};
    std::unique_ptr<posix::MappedFile> file = mapped(options.scene.path);
    const Result<Pack> pack = Pack::open(file->bytes());
    if (!pack && pack.error().code == Error::Code::not_a_pack && !is_pack_name(options.scene.path))
        throw std::runtime_error("this program draws only packs; make one with multum bake");
    return {checked(pack), std::move(file)};
}

LoadedScene baked_scene(const Options& options, const OutputFiles& outputs, posix::ThreadPool& pool,
                        const Progress& watcher) {
    ProgressLine line(std::cerr);
    if (!watcher.begin && isatty(STDERR_FILENO) != 0) line.start();
    const auto warn = [&](const std::string& warning) {
        line.print("multum: " + describe(options.scene) + ": warning: " + warning);
    };
    constexpr Setting demo_setting{demo::light.sun, demo::background, demo::light.ambient};
    return {baker()->bake(options, outputs, pool, watcher.begin ? watcher : line.progress(), warn),
            options.scene.path.empty() ? std::optional(demo_setting) : std::nullopt};
}

}  // namespace

LoadedScene load(const Options& options, const OutputFiles& outputs, posix::ThreadPool& pool, const Progress& watcher) {
    const SceneOptions& scene = options.scene;
    outputs.check_input("the scene", scene.path);
    outputs.check_input("the --config file", options.lod_config.path);
    const bool is_pack = baker() == nullptr || !scene.pack.empty() || is_pack_name(scene.path);
    try {
        LoadedScene loaded = is_pack ? opened_pack(options) : baked_scene(options, outputs, pool, watcher);
        loaded.adjust_samplers(options.textures);
        if (options.mesh_budget) loaded.page_levels(*options.mesh_budget);
        for (const std::string& warning : unused_sections(options.lod_config, loaded.view()))
            print_diagnostic(describe(scene) + ": warning: " + warning);
        return loaded;
    } catch (const UsageError& error) {
        throw UsageError(describe(scene) + ": " + error.what());
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(describe(scene) + ": " + error.what());
    }
}

void verify(const LoadedScene& loaded, const SceneOptions& scene) {
    const std::optional<Pack>& pack = loaded.pack();
    if (!pack) return;
    if (const std::optional<Error> error = pack->verify())
        throw std::runtime_error(describe(scene) + ": " + error->message);
    if (loaded.file() != nullptr && loaded.file()->bytes().size() > pack->bytes().size())
        throw std::runtime_error(describe(scene) + ": the file goes on after the pack's end");
}

bool is_pack_name(const std::filesystem::path& path) { return strcasecmp(path.extension().c_str(), ".mpk") == 0; }

std::string describe(const SceneOptions& scene) {
    if (!scene.path.empty()) return scene.path.string();
    return std::string(name_of(scene.preset)) + " demo, seed " + std::to_string(scene.seed);
}

}  // namespace multum::cli
