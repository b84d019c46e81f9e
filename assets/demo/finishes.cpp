#include "demo/finishes.hpp"

namespace multum::demo {
namespace {

std::uint32_t stonework_image(Stage& stage, int side, const Stonework& stonework) {
    return stage.image({side, side}, [stonework, noise = stage.noise("stonework")](float u, float v) {
        return Paint{stonework.at(noise, u, v)};
    });
}

}  // namespace

Colour Stonework::at(const Noise& noise, float u, float v) const {
    const float rough = noise.tiling(u, v, 32, 3);
    const float down = fraction(v + (0.003F * rough)) * static_cast<float>(stones.height);
    const int course = whole(down);
    const float across = fraction(u + noise.cell(course, -1) - (0.003F * rough)) * static_cast<float>(stones.width);
    const auto inset = [](float place) { return 0.5F - std::abs(fraction(place) - 0.5F); };
    const float face =
        ramp(0.02F, 0.09F, inset(across) * ratio(stones.height, stones.width)) * ramp(0.02F, 0.11F, inset(down));
    const Colour stone = mix(first, second, noise.cell(whole(across), course));
    const float tone = 0.86F + (0.2F * noise.cell(course, whole(across) + 99)) + (0.06F * rough);
    return mix(joint, stone * tone, face);
}

std::uint32_t paving_image(Stage& stage) {
    return stonework_image(stage, 512, {{9, 12}, rgb(0xfae8c8), rgb(0xc4b09c), rgb(0x4c4238)});
}

std::uint32_t masonry_image(Stage& stage) {
    return stonework_image(stage, 512, {{6, 11}, rgb(0xf0e0c0), rgb(0xc4b49c), rgb(0x7c705c)});
}

std::uint32_t roof_image(Stage& stage) {
    return stage.image({512, 512}, [noise = stage.noise("roof")](float u, float v) {
        const float across = u * roof_tiles;
        const float down = v * roof_tiles;
        const float barrel = std::sin(pi * fraction(across));
        const Colour clay = mix(rgb(0xd2623a), rgb(0xf4a468), noise.cell(whole(across), whole(down)));
        const float overlap = mix(0.62F, 1.0F, ramp(0, 0.22F, fraction(down)));
        return Paint{clay * (mix(0.55F, 1.06F, barrel) * overlap * (1 + (0.08F * noise.tiling(u, v, 8, 4))))};
    });
}

std::uint32_t rock_image(Stage& stage) {
    return stage.image({512, 512}, [noise = stage.noise("rock")](float u, float v) {
        const float crack = ramp(0.06F, 0, std::abs(noise.fork(1).tiling(u, v, 4, 4)));
        const Colour stone = mix(rgb(0xaaa296), rgb(0xe2d8c4), ramp(-0.8F, 0.8F, noise.tiling(u, v, 8, 5)));
        const Colour lichen = mix(stone, rgb(0xa8a458), 0.6F * ramp(0.4F, 0.7F, noise.fork(2).tiling(u, v, 8, 4)));
        return Paint{lichen * (0.94F - (0.22F * crack) + (0.1F * noise.tiling(u, v, 128, 1)))};
    });
}

std::uint32_t bark_image(Stage& stage) {
    return stage.image({256, 256}, [noise = stage.noise("bark")](float u, float v) {
        return Paint{mix(rgb(0x4c3c2c), rgb(0x9c8468), ramp(0, 0.5F, std::abs(noise.tiling(4 * u, v, 4, 3))))};
    });
}

}  // namespace multum::demo
