#pragma once

#include "cli/options.hpp"

namespace multum::cli {

struct RenderOptions {
    Options shared;
    std::optional<std::filesystem::path> output;
    std::uint32_t lod_spheres = 0;
    std::filesystem::path expect;  // empty: no gate
    std::uint32_t tolerance = 0;
    std::optional<std::filesystem::path> diff;
    std::filesystem::path json;  // empty: no report
};

/// `multum render`: draws one frame into a PNG file.
void render(const RenderOptions& options);

}  // namespace multum::cli
