// Seeded scenes of loose triangles with random materials, placed by where they fall on the screen.
#pragma once

#include <multum/renderer.hpp>

#include "bake/source.hpp"

namespace multum::test {

enum class Shape : std::uint8_t {
    tiny,     // about 3 pixels across
    medium,   // about 30
    huge,     // up to thousands
    sliver,   // about 60 by 1
    clipped,  // through the near plane, the far plane and the guard band, and behind the eye
    ground,   // out to the horizon, with thousands of repeats of its texture
};

struct SceneRecipe {
    Shape shape = Shape::medium;
    AlphaMode alpha_mode = AlphaMode::opaque;  // of every other mesh; the rest are opaque
    Projection projection = Projection::perspective;
    double scale = 1;   // of the whole scene, which is about 10 units deep at 1
    double offset = 3;  // of the camera from the origin
    std::uint32_t width = 90;
    std::uint32_t height = 62;
};

struct RandomScene {
    source::Scene scene;
    Frame frame;
};

RandomScene random_scene(const SceneRecipe& recipe, std::uint32_t seed);

}  // namespace multum::test
