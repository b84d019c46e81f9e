#include "demo/finishes.hpp"
#include "demo/scenery.hpp"

namespace multum::demo {
namespace {

constexpr int road_steps = 73;  // about two metres each
constexpr float road_length = valley_reach - road_end;

/// u runs across the paving and v along it, toward the village.
Vec paving_point(float u, float v) {
    return road_at(mix(valley_reach, road_end, v)) + Vec{((2 * u) - 1) * road_half_width, 0, 0};
}

/// The paving's texture repeats, so shadows lie on it as a translucent sheet, only where there are any.
void add_road_shadows(Stage& stage, const std::shared_ptr<const Shadows>& shadows) {
    const std::uint32_t image = stage.image({96, 2000}, [shadows](float u, float v) {
        return Paint{rgb(0x141e3c), 0.5F * shadows->sun.at(paving_point(u, v))};
    });
    constexpr int probes = 24;
    source::Geometry sheet;
    for (int step = 0; step < road_steps; ++step) {
        int first = probes;
        int last = 0;
        for (int probe = 0; probe < probes * 5; ++probe) {
            const int lane = probe % probes;
            if (shadows->sun.at(
                    paving_point(ratio(lane, probes - 1), ratio((4 * step) + (probe / probes), 4 * road_steps))) > 0) {
                first = std::min(first, std::max(lane - 1, 0));
                last = std::max(last, std::min(lane + 1, probes - 1));
            }
        }
        if (first < last) {
            add_sheet(sheet, {1, 1}, [&](float u, float v) {
                const float across = ratio(u == 0 ? first : last, probes - 1);
                const float along = ratio(step + whole(v), road_steps);
                return Vertex{paving_point(across, along) + (up * 0.04F), {across, along}};
            });
        }
    }
    stage.place_once(
        "road shadows", std::move(sheet),
        stage.material({.image = image, .sampler = clamped, .alpha_mode = AlphaMode::blend, .unlit = true}));
}

}  // namespace

void add_road(Stage& stage, const std::shared_ptr<const Shadows>& shadows) {
    source::Geometry paving;
    add_sheet(paving, {1, road_steps},
              [](float u, float v) { return Vertex{paving_point(u, v), {2 * u, v * road_length / road_half_width}}; });
    stage.place_once("road", std::move(paving), stage.material({.image = paving_image(stage), .unlit = true}));
    add_road_shadows(stage, shadows);
}

void add_road_walls(Stage& stage, std::uint32_t masonry) {
    // The corners of the cross-section: metres across, and the share of the height.
    constexpr std::array<source::Float2, 4> section{{{-0.27F, -0.8F}, {-0.22F, 1}, {0.22F, 1}, {0.27F, -0.8F}}};
    const Noise noise = stage.noise("road walls");
    source::Geometry walls;
    for (const float side : {0.0F, 1.0F}) {
        for (int face = 0; face < 3; ++face) {
            add_sheet(walls, {1, road_steps}, [&](float u, float v) {
                const Vec foot = paving_point(side, v);
                const float height = mix(0.55F, 0.2F, village_share(foot)) + (0.05F * noise.smooth(foot.z, side));
                const auto [across, rise] = section[face + whole(u)];
                return Vertex{foot + Vec{across, rise * height, 0},
                              {foot.z / 4, (across + (rise * height)) / 3},
                              rise > 0 ? white : white * 0.7F};
            });
        }
    }
    stage.place_once("road walls", std::move(walls), masonry);
}

}  // namespace multum::demo
