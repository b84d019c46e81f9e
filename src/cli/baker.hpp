// What only the full program can do. A program links baker.cpp, with the importers and the demo, or no_baker.cpp.
#pragma once

#include <multum/pack.hpp>

#include "bake/bake.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"

namespace multum::cli {

using Warn = std::function<void(const std::string&)>;

struct Baker {
    /// Imports or generates the scene, and bakes it.
    BakedAssets (*bake)(const Options& options, const OutputFiles& outputs, posix::ThreadPool& pool,
                        const Progress& progress, const Warn& warn);
    std::vector<std::byte> (*write_pack)(const Assets& assets, const std::optional<Setting>& setting);
};

/// Null in a program that draws only packs.
const Baker* baker();

}  // namespace multum::cli
