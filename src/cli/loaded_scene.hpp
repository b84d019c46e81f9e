#pragma once

#include <memory>

#include <multum/level_loader.hpp>
#include <multum/pack.hpp>

#include "bake/bake.hpp"
#include "cli/options.hpp"

namespace multum::cli {

/// A view of a `LoadedScene`.
struct LoadedAssets : Assets {
    std::optional<Setting> setting;
    posix::LevelLoader* loader = nullptr;  // with --mesh-budget
};

/// Owns baked tables, or the mapping of a pack. Moving it leaves its views valid.
class LoadedScene {
public:
    LoadedScene(BakedAssets baked, const std::optional<Setting>& setting = {});
    /// Without a file, the caller owns the pack's bytes.
    LoadedScene(const Pack& pack, std::unique_ptr<posix::MappedFile> file);

    /// Gives every sampler the mip bias and levels that the flags ask for.
    void adjust_samplers(const TextureOptions& textures);
    /// Throws UsageError unless the scene is a mapped pack.
    void page_levels(std::size_t budget);

    [[nodiscard]] const LoadedAssets& view() const { return view_; }
    [[nodiscard]] const std::optional<Pack>& pack() const { return pack_; }
    /// Null unless the scene is a mapped pack.
    [[nodiscard]] const posix::MappedFile* file() const { return file_.get(); }

private:
    BakedAssets baked_;  // of a pack, at most the adjusted materials
    std::unique_ptr<posix::MappedFile> file_;
    std::optional<Pack> pack_;
    std::unique_ptr<posix::LevelLoader> loader_;
    LoadedAssets view_;
};

}  // namespace multum::cli
