// Models of plants and rocks, each standing on its origin.
#pragma once

#include "demo/stage.hpp"

namespace multum::demo {

/// Mesh indices: each list holds the variants of one kind.
using Variants = std::vector<std::uint32_t>;

struct Plants {
    Variants oaks;
    Variants olives;
    Variants pines;
    Variants cypresses;
    Variants shrubs;
};

Plants make_plants(Stage& stage);
Variants make_rocks(Stage& stage);

}  // namespace multum::demo
