// Wall textures with their doors and windows. Each function returns the index of the image that it adds.
#pragma once

#include "demo/stage.hpp"

namespace multum::demo {

inline constexpr float bay_width = 3;
inline constexpr float storey_height = 3;

struct HouseStyle {
    Colour plaster;
    Colour shutters;
    int storeys = 0;
};

/// Two bays wide, from the eaves to the ground.
std::uint32_t house_image(Stage& stage, const HouseStyle& style);
/// One bay of dressed stone with a tall arched opening.
std::uint32_t arch_image(Stage& stage);

}  // namespace multum::demo
