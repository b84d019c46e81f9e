// The parts of the scene that exist once. Each has a source file of its name.
#pragma once

#include <memory>

#include "demo/shadows.hpp"

namespace multum::demo {

void add_sky(Stage& stage);
/// The hills and mountains around the valley.
void add_backdrop(Stage& stage, const Land& land);
void add_ground(Stage& stage, const Land& land, const std::shared_ptr<const Shadows>& shadows);
void add_road(Stage& stage, const std::shared_ptr<const Shadows>& shadows);
void add_road_walls(Stage& stage, std::uint32_t masonry);
void add_lake(Stage& stage);
void add_lavender(Stage& stage, const Land& land);

}  // namespace multum::demo
