// Translucent ripples, and boats. The water's depth is painted on the ground below.
#include "demo/scenery.hpp"

namespace multum::demo {

namespace {

void add_boats(Stage& stage) {
    source::Geometry boat;
    add_ball(boat, stage.segments(16), up, [](Vec direction, source::Float2 /*uv*/) {
        const float beam = 0.8F * (1 - (0.35F * direction.x));
        const Vec point{2.3F * direction.x, 0.35F + (0.55F * std::min(direction.y, 0.0F)), beam * direction.z};
        return Vertex{
            point, {}, direction.y > 0.3F ? rgb(0xb08050) : mix(rgb(0x184868), white, ramp(0, 0.15F, point.y))};
    });
    add_walls(boat, {0.4F, 0.3F, 0}, {0.07F, 5.2F, 0.07F}, 1, 1);
    for (const Vec clew : {Vec{-2.5F, 0, 0.5F}, Vec{1.8F, 0, 0.2F}}) {
        for (const float side : {0.0F, 1.0F}) {
            add_sheet(boat, {4, 4}, [&](float u, float v) {
                const float out = std::abs(side - u) * (1 - v);
                const Vec point = Vec{0.4F, mix(0.9F, 5.5F, v), 0.3F * std::sin(pi * out)} + (clew * out);
                return Vertex{point, {}, clew.x < 0 ? white : rgb(0xf06048)};
            });
        }
    }
    boat.uvs.clear();
    const std::uint32_t mesh = stage.mesh("boat", {{stage.geometry(std::move(boat)), stage.material({})}});
    stage.place(mesh, {lake_centre + Vec{9, 0, 6}, -0.08F});
    stage.place(mesh, {lake_centre + Vec{-4, 0, -16}, 0.42F, 0.85F});
}

}  // namespace

void add_lake(Stage& stage) {
    add_boats(stage);
    const std::uint32_t image = stage.image({512, 512}, [noise = stage.noise("ripples")](float u, float v) {
        const float ripple = noise.tiling(u, (2 * v) + (0.03F * noise.tiling(u, v, 4, 1)), 8, 4);
        return Paint{mix(rgb(0x4c9cd0), rgb(0xd8ecf8), ramp(0, 1, ripple)),
                     mix(0.25F, 0.6F, ramp(-0.6F, 0.9F, ripple))};
    });
    source::Geometry water;
    add_sheet(water, {24, 1}, [](float u, float v) {
        const Vec point = lake_centre + (compass(u) * lake_radii * (1.15F * (1 - v)));
        return Vertex{point, {point.x / 12, point.z / 12}};
    });
    stage.place_once("lake", std::move(water),
                     stage.material({.image = image, .alpha_mode = AlphaMode::blend, .unlit = true}));
}

}  // namespace multum::demo
