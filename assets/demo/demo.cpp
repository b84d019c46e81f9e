#include "demo/demo.hpp"

#include "demo/flight.hpp"
#include "demo/layout.hpp"
#include "demo/scenery.hpp"

namespace multum::demo {

source::Scene make_scene(Preset preset, std::uint32_t seed) {
    Stage stage(Preset::small, seed);
    const Land land(stage.noise("land"));
    populate(stage, land);

    // The small preset's models cast the same shadows as the full ones, from far fewer triangles.
    const int shadow_side = preset == Preset::full ? 2048 : 640;
    const auto shadows = std::make_shared<const Shadows>(cast_shadows(stage.scene(), land, shadow_side));
    if (preset == Preset::full) {
        stage = Stage(preset, seed);
        populate(stage, land);
    }

    add_ground(stage, land, shadows);
    add_road(stage, shadows);
    add_lake(stage);
    add_backdrop(stage, land);
    add_sky(stage);
    add_flight(stage);
    return std::move(stage).finish();
}

}  // namespace multum::demo
