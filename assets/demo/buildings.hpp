// Models of buildings. Each stands on its origin, on a footing deep enough for a slope.
#pragma once

#include "demo/stage.hpp"

namespace multum::demo {

/// Material indices.
struct BuildingMaterials {
    std::uint32_t masonry = 0;
    std::uint32_t roof = 0;
    std::uint32_t whitewash = 0;
};

struct House {
    std::uint32_t mesh = 0;
    float radius = 0;  // of a circle that nearly holds its plan
};

BuildingMaterials make_building_materials(Stage& stage);
std::vector<House> make_houses(Stage& stage, const BuildingMaterials& materials);
void add_church(Stage& stage, const BuildingMaterials& materials, Vec site);
void add_windmill(Stage& stage, const BuildingMaterials& materials, Vec site);

/// Adds a tiled, hipped roof of `size` whose eaves are centred on `foot`. The tiles are modelled.
void add_roof(const Stage& stage, source::Geometry& geometry, Vec foot, Vec size);

}  // namespace multum::demo
