// Leaves: textures, each returned as the index of its image, and the cards that carry them.
#pragma once

#include "demo/stage.hpp"

namespace multum::demo {

struct Leaves {
    Colour dark;
    Colour bright;
    float half_length = 0;  // of one leaf, as a share of a `leaf_mass_image`
    float half_width = 0;
    Colour blossom{};
    float blossom_share = 0;
};

/// Opaque, and tiles.
std::uint32_t leaf_mass_image(Stage& stage, const Leaves& leaves);
/// A ragged round spray on a clear ground. Its leaves match those of a mass twice as wide.
std::uint32_t leaf_spray_image(Stage& stage, const Leaves& leaves);

/// Adds a card for a spray. It takes the `normal` of the mass behind it, and so is lit like it.
void add_spray(source::Geometry& sprays, const Vertex& middle, Vec normal, float size, Random& random);

}  // namespace multum::demo
