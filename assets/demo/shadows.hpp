// The shadows that objects cast on the ground.
#pragma once

#include "demo/ground_map.hpp"
#include "demo/stage.hpp"

namespace multum::demo {

/// How much is hidden from each point of the ground, from 0 to 1.
struct Shadows {
    GroundMap<float> sun;
    GroundMap<float> sky;
};

/// Casts the opaque parts of the root nodes of `casters`, which turn only about +Y, on maps of `side` points each way.
Shadows cast_shadows(const source::Scene& casters, const Land& land, int side);

}  // namespace multum::demo
