// The valley's ground. Light and shadow are in each patch's texture, where simplification cannot lose them.
#include "demo/scenery.hpp"

namespace multum::demo {
namespace {

class GroundPainter {
public:
    GroundPainter(const Stage& stage, const Land& land, std::shared_ptr<const Shadows> shadows)
        : noise_(stage.noise("ground")),
          shadows_(std::move(shadows)),
          heights_(stage.texels(512), [&](Vec point) { return land.on_ground(point).y; }),
          sun_(heights_.side(), [&](Vec point) { return sun_on(normal_at(point)); }),
          meadow_(heights_.side(), [&](Vec point) { return land.meadow(point); }),
          bareness_(heights_.side(), [&](Vec point) { return bareness_at(point); }),
          flowers_(heights_.side(), [&](Vec point) { return noise_.fork(1).fractal(point.x / 13, point.z / 13, 2); }) {}

    [[nodiscard]] Colour colour_at(Vec point) const {
        const float tufts = noise_.fractal(point.x * 1.7F, point.z * 1.7F, 2);
        const float grain = noise_.cell(whole(point.x * 22), whole(point.z * 22));
        const Colour earth = rgb(0xbcac90) * (0.85F + (0.3F * grain));
        Colour colour =
            mix(grass(point, tufts, grain), earth, ramp(0.35F, 0.65F, bareness_.at(point) + (0.2F * tufts)));
        colour = with_crops(colour, point, tufts, grain);

        const float depth = -heights_.at(point);
        if (depth > 0) {
            colour = mix(mix(earth, rgb(0x4fb0a6), ramp(0, 0.8F, depth)), rgb(0x17628f), ramp(0.3F, 3, depth));
        }
        // Moving the look-up gives smooth shadows a leafy edge.
        const float shadow = shadows_->sun.at(point + (Vec{0.2F, 0, 0.14F} * tufts));
        return colour * daylight(sun_.at(point) * (1 - shadow)) * (1 - (0.3F * shadows_->sky.at(point)));
    }

private:
    [[nodiscard]] Vec normal_at(Vec point) const {
        const auto fall = [&](Vec step) { return heights_.at(point - step) - heights_.at(point + step); };
        return unit({fall({0.5F, 0, 0}), 1, fall({0, 0, 0.5F})});
    }

    [[nodiscard]] float bareness_at(Vec point) const {
        const float verge = ramp(road_half_width + 2, road_half_width, road_distance(point));
        const float beach = ramp(0.65F, 0.1F, heights_.at(point));
        const float worn = noise_.fork(2).fractal(point.x / 9, point.z / 9, 3);
        return std::max({verge, beach, village_share(point) * (0.7F + (0.4F * worn)), 0.45F * worn});
    }

    [[nodiscard]] Colour grass(Vec point, float tufts, float grain) const {
        const float bloom = flowers_.at(point);
        if (noise_.cell(whole(point.z * 9), whole(point.x * 9)) < 0.4F * (std::abs(bloom + (0.3F * tufts)) - 0.3F)) {
            return bloom > 0 ? rgb(0xe23c22) : rgb(0xf4ecb8);
        }
        return meadow_.at(point) * (0.73F + (0.13F * tufts) + (0.5F * grain));
    }

    [[nodiscard]] Colour with_crops(Colour colour, Vec point, float tufts, float grain) const {
        const auto sow = [&](const Field& field, Colour furrow, Colour crop) {
            const float share = ramp(-0.6F, 0, field.depth(point) + (0.4F * tufts));
            if (share > 0) {
                const float row = std::abs((2 * fraction(field.to_local(point).x / 1.3F)) - 1);
                colour = mix(colour, mix(furrow, crop, row + (0.3F * tufts)) * (0.81F + (0.36F * grain)), share);
            }
        };
        sow(farm_.lavender, rgb(0xb49c7c), rgb(0xc0ac8c));
        sow(farm_.wheat, rgb(0xb89c50), rgb(0xd4bc6c));
        sow(farm_.stubble, rgb(0x9c7a4c), rgb(0xcdb56e));
        return colour;
    }

    Noise noise_;
    Farm farm_;
    std::shared_ptr<const Shadows> shadows_;
    GroundMap<float> heights_;
    GroundMap<float> sun_;
    GroundMap<Colour> meadow_;
    GroundMap<float> bareness_;
    GroundMap<float> flowers_;
};

}  // namespace

void add_ground(Stage& stage, const Land& land, const std::shared_ptr<const Shadows>& shadows) {
    constexpr std::array<float, 5> x_edges{-valley_reach, -40, 0, 40, valley_reach};
    constexpr std::array<float, 5> z_edges{valley_reach, 50, 0, -50, -valley_reach};
    const auto painter = std::make_shared<const GroundPainter>(stage, land, shadows);
    for (std::size_t row = 0; row < 4; ++row) {
        for (std::size_t column = 0; column < 4; ++column) {
            const auto point_at = [=](float u, float v) {
                return Vec{mix(x_edges[column], x_edges[column + 1], u), 0, mix(z_edges[row], z_edges[row + 1], v)};
            };
            const bool beside_road = (column == 1 || column == 2) && row < 3;
            const std::uint32_t image =
                stage.image(beside_road ? Size{1000, 1250} : Size{840, 700},
                            [=](float u, float v) { return Paint{painter->colour_at(point_at(u, v))}; });
            source::Geometry patch;
            add_sheet(patch, {stage.segments(26), stage.segments(26)},
                      [&](float u, float v) { return Vertex{land.on_ground(point_at(u, v)), {u, v}}; });
            patch.colours.clear();
            stage.place_once("ground", std::move(patch),
                             stage.material({.image = image, .sampler = clamped, .unlit = true}));
        }
    }
}

}  // namespace multum::demo
