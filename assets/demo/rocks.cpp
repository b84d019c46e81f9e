#include "demo/finishes.hpp"
#include "demo/nature.hpp"

namespace multum::demo {
namespace {

/// A ball with faces cut off at random, then roughened.
source::Geometry boulder(int rings, const Noise& noise) {
    Random random(noise);
    std::array<Vec, 22> cuts;  // each a normal divided by its plane's distance
    for (Vec& cut : cuts) {
        const Vec normal = random.direction();
        cut = normal * random.between(1, 1.5F);
    }
    source::Geometry rock;
    add_ball(rock, rings, up, [&](Vec direction, source::Float2 uv) {
        float nearness = 0.9F;
        for (const Vec cut : cuts) {
            nearness = std::max(nearness, dot(cut, direction));
        }
        const float rough = noise.solid(direction * 2.2F, 3);
        const Vec point = (direction * Vec{1.3F, 0.95F, 1} * ((1 / nearness) + (0.04F * rough))) + (up * 0.25F);
        return Vertex{point, uv, mix(rgb(0x788060), white, ramp(-0.2F, 0.6F, point.y + (0.2F * rough)))};
    });
    return rock;
}

}  // namespace

Variants make_rocks(Stage& stage) {
    const std::uint32_t material = stage.material({.image = rock_image(stage)});
    Variants rocks;
    for (int variant = 0; variant < 2; ++variant) {
        const std::uint32_t shape = stage.geometry(boulder(stage.segments(68), stage.noise("boulder").fork(variant)));
        rocks.push_back(stage.mesh("rock", {{shape, material}}));
    }
    return rocks;
}

}  // namespace multum::demo
