#include "cli/loaded_scene.hpp"

namespace multum::cli {

LoadedScene::LoadedScene(BakedAssets baked, const std::optional<Setting>& setting)
    : baked_(std::move(baked)), view_{baked_.view(), setting} {}

LoadedScene::LoadedScene(const Pack& pack, std::unique_ptr<posix::MappedFile> file)
    : file_(std::move(file)), pack_(pack), view_{pack.assets(), pack.setting()} {}

void LoadedScene::adjust_samplers(const TextureOptions& textures) {
    if (!textures.mip_bias && !textures.mip_levels) return;
    baked_.materials = std::vector(view_.materials.begin(), view_.materials.end());
    view_.materials = baked_.materials;
    for (Material& material : baked_.materials) {
        Sampler& sampler = material.sampler;
        sampler.mip_bias = textures.mip_bias.value_or(sampler.mip_bias);
        if (!textures.mip_levels) continue;
        sampler.lowest_level = textures.mip_levels->front();
        sampler.highest_level = textures.mip_levels->back();
    }
}

void LoadedScene::page_levels(std::size_t budget) {
    if (!file_) throw UsageError("--mesh-budget pages levels in from a pack's file; make one with multum bake");
    loader_ = std::make_unique<posix::LevelLoader>(view_, *file_, budget);
    view_.loader = loader_.get();
}

}  // namespace multum::cli
