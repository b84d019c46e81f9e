// The scenes behind hashes.txt. They are built from integers, so no CPU's rounding enters.
#pragma once

#include <string>

#include "support/studio.hpp"

namespace multum::test {

/// Frames that one renderer draws in order, playing animation 0.
struct GoldenScene {
    std::string name;
    BakedAssets assets;
    std::vector<Frame> frames;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    Format format = Format::xrgb8888;
    bool supersample = false;
};

struct GoldenFrame {
    std::string name;
    Picture picture;
    FrameStats stats;

    /// As in hashes.txt, without the line's end.
    [[nodiscard]] std::string line() const;
};

std::vector<GoldenScene> golden_scenes();

/// The scene sets the size and format of `config`.
std::vector<GoldenFrame> draw_frames(const GoldenScene& scene, RendererConfig config, const Workspace& workspace = {});

}  // namespace multum::test
