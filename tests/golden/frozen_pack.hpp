// version1.mpk, a pack as users have them. It is never baked again: every release must open and draw these bytes.
#pragma once

#include <filesystem>

#include <multum/pack.hpp>

#include "golden/scenes.hpp"

namespace multum::test {

/// version1.mpk, and beside it .txt with the hashes of `draw_pack` and .png with its first frame, as first drawn.
std::filesystem::path frozen_pack_file(const char* extension);
std::vector<std::byte> frozen_pack_bytes();

/// Frames through each camera and animation of that pack. It sets the size and format of `config`.
std::vector<GoldenFrame> draw_pack(const Pack& pack, RendererConfig config = {});

}  // namespace multum::test
