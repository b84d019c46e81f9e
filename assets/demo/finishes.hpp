// Tiling textures of stone, clay and wood. Each function returns the index of the image that it adds.
#pragma once

#include "demo/stage.hpp"

namespace multum::demo {

/// Tiles across and down one repeat of `roof_image`.
inline constexpr int roof_tiles = 8;

/// Small stones with dark joints, which shimmer badly without mipmaps.
std::uint32_t paving_image(Stage& stage);
std::uint32_t masonry_image(Stage& stage);
std::uint32_t roof_image(Stage& stage);
std::uint32_t rock_image(Stage& stage);
std::uint32_t bark_image(Stage& stage);

/// Courses of `stones.width` by `stones.height` stones that tile the unit square.
struct Stonework {
    Size stones;
    Colour first;
    Colour second;
    Colour joint;

    [[nodiscard]] Colour at(const Noise& noise, float u, float v) const;
};

}  // namespace multum::demo
