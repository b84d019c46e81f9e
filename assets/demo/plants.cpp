// A crown is a few closed, bumpy lobes, which simplify well, under a fringe of cut-out sprays.
#include "demo/finishes.hpp"
#include "demo/foliage.hpp"
#include "demo/nature.hpp"

namespace multum::demo {
namespace {

struct Species {
    const char* name = "";
    Leaves leaves;
    float crown_height = 0;  // of the crown's centre
    Vec crown;               // radii within which the lobes' centres lie
    float lobe_radius = 0;
    int lobes = 0;
    int lobe_rings = 0;
    float trunk_radius = 0;
    float spray_size = 0;
    int sprays = 0;
    int variants = 1;
};

struct Lobe {
    Vec centre;
    float radius = 0;
};

struct Tree {
    source::Geometry wood;
    source::Geometry crown;
    source::Geometry sprays;
};

/// Light inside a crown: lobes hide the sky and the sun from each other.
Colour crown_light(const std::vector<Lobe>& lobes, const Lobe& own, Vec point) {
    const Vec sun = toward_sun();
    const Vec outward = unit(point - own.centre);
    float sky = 0.92F + (0.16F * outward.y);
    float sunlight = ramp(-0.3F, 0.5F, dot(outward, sun));
    for (const Lobe& lobe : lobes) {
        if (&lobe != &own) {
            const Vec offset = lobe.centre - point;
            sky *= 1 - (0.3F * saturate(dot(unit(offset), outward) + 0.3F) *
                        ramp(2.2F, 0.9F, length(offset) / lobe.radius));
            sunlight *= ramp(0.6F, 1.2F, length(offset - (sun * std::max(dot(offset, sun), 0.0F))) / lobe.radius);
        }
    }
    return mix(Colour{0.68F, 0.8F, 0.88F}, Colour{1.12F, 1.08F, 0.95F}, sunlight) * sky;
}

void add_limb(source::Geometry& wood, Size cells, Vec tip, float fork_height, float radius) {
    add_sheet(wood, cells, [&](float u, float v) {
        const float height = mix(-0.6F, tip.y, v);
        const float spread =
            ramp(fork_height * 0.6F, tip.y * 1.25F, height) / ramp(fork_height * 0.6F, tip.y * 1.25F, tip.y);
        const Vec centre{(tip.x * spread) + (0.4F * radius * std::sin(height)), height, tip.z * spread};
        const float girth = radius * (mix(1.0F, 0.3F, v) + (0.5F * ramp(0.8F, -0.4F, height)));
        return Vertex{centre + (compass(u) * girth), {u, height / 2}, white * mix(1.0F, 0.55F, v)};
    });
}

std::vector<Lobe> arrange_lobes(const Species& species, Random& random) {
    const Vec middle = up * species.crown_height;
    std::vector<Lobe> lobes;
    for (int index = 0; index < species.lobes; ++index) {
        // A golden-angle spiral spreads them evenly, from the top to a little below the middle.
        const float height = 1 - (1.5F * ratio(index, species.lobes));
        const Vec direction =
            (compass(0.382F * static_cast<float>(index)) * std::sqrt(1 - (height * height))) + (up * height);
        const Vec centre = middle + ((direction + (random.direction() * 0.25F)) * species.crown);
        lobes.push_back({centre, species.lobe_radius * random.between(0.75F, 1.2F)});
    }
    return lobes;
}

Tree grow_broad(const Stage& stage, const Species& species, const Noise& noise) {
    Random random(noise);
    const std::vector<Lobe> lobes = arrange_lobes(species, random);
    const Vec middle = up * (species.crown_height - species.lobe_radius);
    constexpr Vec squash{1, 0.8F, 1};
    Tree tree;
    for (const Lobe& lobe : lobes) {
        const Vec outward = unit(lobe.centre - middle);
        add_ball(tree.crown, stage.segments(species.lobe_rings), outward, [&](Vec direction, source::Float2 uv) {
            const float bump = noise.solid(lobe.centre + (direction * 1.2F), 1);
            const Vec point = lobe.centre + (direction * squash * (lobe.radius * (1 + (0.1F * bump))));
            const float scale = lobe.radius / species.spray_size;
            return Vertex{
                point, {uv[0] * scale, uv[1] * scale}, crown_light(lobes, lobe, point) * (0.88F + (0.12F * bump))};
        });
        for (int spray = 0; spray < species.sprays / species.lobes; ++spray) {
            const Vec direction = unit(random.direction() + (outward * 0.7F));
            const Vec point = lobe.centre + (direction * squash * (lobe.radius * 1.1F));
            add_spray(tree.sprays, {point, {}, crown_light(lobes, lobe, point)}, direction, species.spray_size, random);
        }
    }
    for (std::size_t index = 0; index < lobes.size(); index += 3) {
        add_limb(tree.wood, {stage.segments(8), stage.segments(16)}, lobes[index].centre,
                 middle.y - species.crown.y / 2, species.trunk_radius);
    }
    return tree;
}

/// One flame-shaped lobe. Its outline comes from `crown`.
Tree grow_slender(const Stage& stage, const Species& species, const Noise& noise) {
    const auto surface = [&](float u, float v) {
        const Vec around = compass(u);
        const float height = species.crown_height + (species.crown.y * ((2 * v) - 1));
        const float outline = 1.3F * std::sqrt(ramp(0, 0.22F, v) * (1 - v)) * (1 - (0.35F * v));
        const float bump = noise.solid((around * 1.4F) + (up * (height * 0.55F)), 1);
        const Colour tint = mix(Colour{0.72F, 0.82F, 0.9F}, white, ramp(-0.3F, 0.5F, dot(around, toward_sun())));
        return Vertex{(around * (species.crown.x * outline * (1 + (0.19F * bump)))) + (up * height),
                      {5 * u, height / (2 * species.spray_size)},
                      tint * (mix(0.72F, 0.95F, ramp(0, 0.5F, v)) + (0.2F * bump))};
    };
    Tree tree;
    add_sheet(tree.crown, {stage.segments(species.lobe_rings), stage.segments(3 * species.lobe_rings)}, surface);
    add_limb(tree.wood, {6, 2}, up * 2, 1, species.trunk_radius);
    Random random(noise);
    for (int spray = 0; spray < species.sprays; ++spray) {
        const float u = random.between(0, 1);
        const float v = random.between(0.06F, 0.96F);
        add_spray(tree.sprays, surface(u, v), unit(compass(u) + (up * 0.2F)), species.spray_size * (1.1F - (0.5F * v)),
                  random);
    }
    return tree;
}

Variants make_species(Stage& stage, const Species& species, std::uint32_t bark) {
    const std::uint32_t mass = leaf_mass_image(stage, species.leaves);
    const std::uint32_t spray = leaf_spray_image(stage, species.leaves);
    Variants meshes;
    for (int variant = 0; variant < species.variants; ++variant) {
        const Noise noise = stage.noise(species.name).fork(variant);
        Tree tree = species.lobes == 1 ? grow_slender(stage, species, noise) : grow_broad(stage, species, noise);
        const std::uint32_t wood = stage.geometry(std::move(tree.wood));
        const std::uint32_t crown = stage.geometry(std::move(tree.crown));
        const std::uint32_t sprays = stage.geometry(std::move(tree.sprays));
        for (const Colour tint : {white, Colour{0.86F, 0.95F, 0.95F}, Colour{1, 0.96F, 0.82F}}) {
            const source::Float4 colour = to_linear(tint);
            meshes.push_back(stage.mesh(
                species.name,
                {{wood, bark},
                 {crown, stage.material({.image = mass, .colour = colour})},
                 {sprays, stage.material({.image = spray, .colour = colour, .alpha_mode = AlphaMode::cutout})}}));
        }
    }
    return meshes;
}

constexpr Species oak{.name = "oak",
                      .leaves{rgb(0x4a7428), rgb(0xb0cc50), 0.026F, 0.014F},
                      .crown_height = 5.2F,
                      .crown{2.5F, 2.2F, 2.5F},
                      .lobe_radius = 1.85F,
                      .lobes = 10,
                      .lobe_rings = 40,
                      .trunk_radius = 0.36F,
                      .spray_size = 1.9F,
                      .sprays = 100,
                      .variants = 2};
constexpr Species olive{.name = "olive",
                        .leaves{rgb(0x5c7448), rgb(0xc0d09c), 0.028F, 0.009F},
                        .crown_height = 3,
                        .crown{1.6F, 1, 1.6F},
                        .lobe_radius = 1.1F,
                        .lobes = 8,
                        .lobe_rings = 36,
                        .trunk_radius = 0.28F,
                        .spray_size = 1.4F,
                        .sprays = 60};
constexpr Species pine{.name = "pine",
                       .leaves{rgb(0x407034), rgb(0xa0c058), 0.026F, 0.007F},
                       .crown_height = 10,
                       .crown{3.1F, 0.9F, 3.1F},
                       .lobe_radius = 1.9F,
                       .lobes = 10,
                       .lobe_rings = 36,
                       .trunk_radius = 0.34F,
                       .spray_size = 1.9F,
                       .sprays = 90};
constexpr Species cypress{.name = "cypress",
                          .leaves{rgb(0x305830), rgb(0x88a84c), 0.028F, 0.01F},
                          .crown_height = 5.9F,
                          .crown{1.1F, 5.4F, 1.1F},
                          .lobes = 1,
                          .lobe_rings = 68,
                          .trunk_radius = 0.2F,
                          .spray_size = 1.1F,
                          .sprays = 70,
                          .variants = 2};
constexpr Species shrub{.name = "shrub",
                        .leaves{rgb(0x58882c), rgb(0xb4d858), 0.036F, 0.022F, rgb(0xff8cc8), 0.5F},
                        .crown_height = 0.45F,
                        .crown{0.55F, 0.4F, 0.55F},
                        .lobe_radius = 0.7F,
                        .lobes = 4,
                        .lobe_rings = 32,
                        .trunk_radius = 0.05F,
                        .spray_size = 0.9F,
                        .sprays = 30};

}  // namespace

Plants make_plants(Stage& stage) {
    const std::uint32_t bark = stage.material({.image = bark_image(stage)});
    const auto make = [&](const Species& species) { return make_species(stage, species, bark); };
    return {make(oak), make(olive), make(pine), make(cypress), make(shrub)};
}

}  // namespace multum::demo
