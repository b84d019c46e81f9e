#pragma once

#include "cli/options.hpp"

namespace multum::cli {

struct BakeCommandOptions {
    Options shared;
    std::optional<std::filesystem::path> output;
};

/// `multum bake`: writes the scene as a pack. It needs a `baker()`.
void bake_pack(const BakeCommandOptions& options);

}  // namespace multum::cli
