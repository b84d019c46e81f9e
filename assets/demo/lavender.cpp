// Rows of lavender: bumpy half tubes under cut-out sprays.
#include "demo/foliage.hpp"
#include "demo/scenery.hpp"

namespace multum::demo {
namespace {

constexpr int rows = 14;
constexpr int rows_per_object = 2;
constexpr int sprays_per_row = 60;
constexpr Leaves spikes{rgb(0x6c60a4), rgb(0xc8acf0), 0.03F, 0.011F};

/// u arches over the row and v runs along it.
Vertex row_vertex(const Land& land, const Noise& noise, int row, float u, float v) {
    const Field field = Farm{}.lavender;
    const float across = field.half_width * (ratio((2 * row) + 1, rows) - 1);
    const float along = field.half_length * (1 - (2 * v));
    const float taper = std::sqrt(ramp(0, 0.8F, field.half_length - std::abs(along)));
    const float bump = noise.smooth(along * 0.8F, (across * 3) + (u / 2));
    const float radius = taper * (0.62F + (0.2F * bump));
    const float rise = std::sin(pi * u);
    const Vec foot = land.on_ground(field.to_world({across - (radius * std::cos(pi * u)), 0, along}));
    const Colour bloom =
        mix(Colour{0.86F, 0.92F, 1}, Colour{1, 0.96F, 0.96F}, 0.5F + noise.smooth(foot.x / 5, foot.z / 5));
    return {foot + (up * ((1.1F * radius * rise) - 0.08F)),
            {2 * (u + across), along},
            mix(rgb(0x84b050), bloom * (0.95F + (0.15F * bump)), ramp(0.2F, 0.75F, rise))};
}

}  // namespace

void add_lavender(Stage& stage, const Land& land) {
    const Noise noise = stage.noise("lavender");
    Random random(noise);
    const std::uint32_t mass = stage.material(
        {.image = leaf_mass_image(stage, spikes), .sampler{.wrap_u = Wrap::mirror, .wrap_v = Wrap::mirror}});
    const std::uint32_t fringe =
        stage.material({.image = leaf_spray_image(stage, spikes), .alpha_mode = AlphaMode::cutout});
    for (int first = 0; first < rows; first += rows_per_object) {
        source::Geometry bushes;
        source::Geometry sprays;
        for (int row = first; row < first + rows_per_object; ++row) {
            add_sheet(bushes, {stage.segments(6), stage.segments(44)},
                      [&](float u, float v) { return row_vertex(land, noise, row, u, v); });
            for (int spray = 0; spray < sprays_per_row; ++spray) {
                const float u = random.between(0.25F, 0.75F);
                const Vec normal{-std::cos(pi * u), std::sin(pi * u), 0};
                add_spray(sprays, row_vertex(land, noise, row, u, ratio(spray + 1, sprays_per_row + 1)), normal, 0.9F,
                          random);
            }
        }
        stage.place(stage.mesh("lavender", {{stage.geometry(std::move(bushes)), mass},
                                            {stage.geometry(std::move(sprays)), fringe}}),
                    {});
    }
}

}  // namespace multum::demo
