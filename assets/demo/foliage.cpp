#include "demo/foliage.hpp"

namespace multum::demo {
namespace {

/// Scatters sprigs, the darker ones first so that they seem to lie deeper.
void scatter(source::Image& image, const Leaves& leaves, Random random, float zoom, float cover,
             const std::function<Vec(Random&)>& site) {
    constexpr int leaves_per_sprig = 9;
    const float half_length = leaves.half_length * zoom;
    const float half_width = leaves.half_width * zoom;
    const int sprigs = whole(cover / (half_length * half_width * leaves_per_sprig));
    for (int sprig = 0; sprig < sprigs; ++sprig) {
        const Vec centre = site(random);
        const bool blooms = random.between(0, 1) < leaves.blossom_share;
        for (int leaf = 0; leaf < leaves_per_sprig; ++leaf) {
            const float turns = random.between(0, 1);
            const Vec point = centre + (compass(-turns) * (half_length * random.between(0.6F, 2.2F)));
            const float brightness = (0.75F * ratio(sprig, sprigs)) + random.between(0, 0.3F);
            const Colour colour =
                blooms ? leaves.blossom * (0.7F + (0.3F * brightness)) : mix(leaves.dark, leaves.bright, brightness);
            stamp(image, {point.x, point.z, turns, half_length, half_width, colour});
        }
    }
}

}  // namespace

std::uint32_t leaf_mass_image(Stage& stage, const Leaves& leaves) {
    return stage.image([leaves, side = stage.texels(512), noise = stage.noise("leaf mass")] {
        source::Image image = paint({side, side}, [&](float, float) { return Paint{leaves.dark * 0.8F}; });
        scatter(image, leaves, Random(noise), 1, 0.8F,
                [](Random& random) { return Vec{random.between(0, 1), 0, random.between(0, 1)}; });
        return image;
    });
}

std::uint32_t leaf_spray_image(Stage& stage, const Leaves& leaves) {
    return stage.image([leaves, side = stage.texels(256), noise = stage.noise("leaf spray")] {
        source::Image image =
            paint({side, side}, [&](float, float) { return Paint{mix(leaves.dark, leaves.bright, 0.6F), 0}; });
        const float reach = 0.5F - (6 * leaves.half_length);
        scatter(image, leaves, Random(noise), 2, 0.3F, [reach](Random& random) {
            const Vec heading = compass(random.between(0, 1));
            return Vec{0.5F, 0, 0.5F} + (heading * (reach * std::sqrt(random.between(0, 1))));
        });
        return image;
    });
}

void add_spray(source::Geometry& sprays, const Vertex& middle, Vec normal, float size, Random& random) {
    const std::array<Vec, 2> axes = tangents(unit((normal * 0.7F) + random.direction()));
    add_sheet(sprays, {1, 1}, [&](float u, float v) {
        return Vertex{
            middle.position + (((axes[0] * (u - 0.5F)) + (axes[1] * (v - 0.5F))) * size), {u, v}, middle.colour};
    });
    std::fill(sprays.normals.end() - 4, sprays.normals.end(), to_floats(normal));
}

}  // namespace multum::demo
