// Where things stand.
#pragma once

#include "demo/land.hpp"
#include "demo/stage.hpp"

namespace multum::demo {

/// Adds everything that casts a shadow: buildings, walls, plants and rocks.
void populate(Stage& stage, const Land& land);

}  // namespace multum::demo
