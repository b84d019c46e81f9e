#include "demo/scenery.hpp"

namespace multum::demo {
namespace {

constexpr float sky_radius = 2000;
constexpr float painted_elevation = 0.7F;  // radians; above it the texture's top row goes on

Vec sky_direction(float u, float elevation) { return (compass(-u) * std::cos(elevation)) + (up * std::sin(elevation)); }

Colour sky_colour(const Noise& noise, float u, float elevation) {
    const Colour clear =
        mix(mix(haze, rgb(0x86b6e8), ramp(0, 0.3F, elevation)), rgb(0x3c78d0), ramp(0.1F, 0.6F, elevation));
    const auto on_layer = [u](float angle) { return compass(-u) * (2.1F / (angle + 0.3F)); };
    const Vec point = on_layer(elevation);
    const float density = noise.fractal(point.x, point.z, 6) - (2 * ramp(0.45F, painted_elevation, elevation));
    if (density < 0.16F) {
        return clear;
    }
    // A cloud is bright where there is less of it toward the sun.
    const Vec sunward = on_layer(elevation + 0.018F) + (toward_sun() * 0.06F);
    const float lit = ramp(-0.3F, 0.15F, density - noise.fractal(sunward.x, sunward.z, 4));
    return mix(clear, mix(rgb(0xc0cce2), rgb(0xfffcf4), lit),
               ramp(0.16F, 0.45F, density) * ramp(0.02F, 0.2F, elevation));
}

}  // namespace

void add_sky(Stage& stage) {
    const std::uint32_t image = stage.image({2560, 400}, [noise = stage.noise("sky")](float u, float v) {
        return Paint{sky_colour(noise, u, (1 - v) * painted_elevation)};
    });
    source::Geometry dome;
    add_sheet(dome, {48, 12}, [](float u, float v) {
        const float elevation = v * pi / 2;
        return Vertex{(v < 1 ? sky_direction(u, elevation) : up) * sky_radius,
                      {u, 1 - (elevation / painted_elevation)}};
    });
    dome.colours.clear();
    stage.place_once("sky", std::move(dome),
                     stage.material({.image = image, .sampler{.wrap_v = Wrap::clamp}, .unlit = true}));
}

}  // namespace multum::demo
