#include <doctest/doctest.h>

#include <cmath>
#include <random>
#include <stdexcept>

#include "bake/tables.hpp"
#include "texture/mip_layout.hpp"

namespace multum::mip_chain_test {
namespace {

using Light = std::array<double, 4>;  // linear blue, green and red times alpha, then alpha

double decoded(double code) { return code <= 10.31 ? code / 255 / 12.92 : std::pow((code / 255 + 0.055) / 1.055, 2.4); }
double encoded(double light) {
    return 255 * (light <= 0.0031308 ? light * 12.92 : (1.055 * std::pow(light, 1 / 2.4)) - 0.055);
}

Light light_of(Argb texel) {
    const double alpha = ((texel >> 24) / 255.0) + 1e-4;
    return {alpha * decoded(texel & 255), alpha * decoded((texel >> 8) & 255), alpha * decoded((texel >> 16) & 255),
            alpha};
}

/// The share of a texel of a row of `to` that is covered by a texel of a row of `from`.
double overlap(double from_index, double from, double to_index, double to) {
    return std::max(std::min((from_index + 1) / from, (to_index + 1) / to) - std::max(from_index / from, to_index / to),
                    0.0) *
           to;
}

std::vector<Light> averaged(const std::vector<Light>& lights, const MipLevel& from) {
    const MipLevel to = from.next();
    std::vector<Light> sums(to.width * to.height);
    for (std::uint32_t i = 0; i < sums.size(); ++i) {
        for (std::uint32_t k = 0; k < lights.size(); ++k) {
            const auto [from_y, to_y] = std::pair(k / from.width, i / to.width);
            const double share = overlap(k % from.width, from.width, i % to.width, to.width) *
                                 overlap(from_y, from.height, to_y, to.height);
            for (std::size_t channel = 0; channel < 4; ++channel) sums[i][channel] += share * lights[k][channel];
        }
    }
    return sums;
}

/// The largest difference, in codes, over the level's texels and guards.
double worst_difference(const MipChain& chain, const MipLevel& level, const std::vector<Light>& lights) {
    double worst = 0;
    for (std::uint32_t y = 0; y <= level.height; ++y) {
        for (std::uint32_t x = 0; x <= level.width; ++x) {
            const Argb stored = chain.texels.at(level.first_texel + (y * level.pitch) + x);
            const Light& light =
                lights[((y + level.height - 1) % level.height * level.width) + ((x + level.width - 1) % level.width)];
            for (std::size_t channel = 0; channel < 4; ++channel) {
                const double expected = channel == 3 ? 255 * light[3] : encoded(light[channel] / light[3]);
                worst = std::max(worst, std::abs(((stored >> (8 * channel)) & 255) - expected));
            }
        }
    }
    return worst;
}

TEST_CASE("every mip level is the area average in linear light, with its guards, for any size") {
    std::mt19937 random(1);
    for (const auto& [width, height] : {std::pair(1U, 1U), {5, 3}, {1, 37}, {37, 1}, {16, 16}, {22, 15}}) {
        for (const AlphaUse alpha : {AlphaUse::ignored, AlphaUse::weights}) {
            source::Image image{width, height, std::vector<Argb>(width * height)};
            std::vector<Light> lights;
            for (Argb& texel : image.texels) {
                texel = static_cast<Argb>(random()) & (random() % 3 == 0 ? 0xffffffU : 0xffffffffU);
                lights.push_back(light_of(alpha == AlphaUse::ignored ? texel | 0xff000000 : texel));
            }
            const MipChain chain = build_mip_chain(image, alpha);
            MipLevel level = finest_level(chain.texture);
            for (std::uint32_t index = 0; index < mip_level_count(chain.texture); ++index, level = level.next()) {
                CHECK(worst_difference(chain, level, lights) < (index == 0 ? 0.05 : 0.65));
                lights = averaged(lights, level);
            }
            CHECK(chain.texels.size() == level.first_texel);
        }
    }
}

TEST_CASE("a plain image keeps its colour down the chain, for every code") {
    for (Argb code = 0; code < 256; ++code) {
        const Argb texel = code * 0x01010101;
        CHECK(build_mip_chain({3, 14, std::vector<Argb>(42, texel)}, AlphaUse::weights).texels.back() == texel);
    }
}

TEST_CASE("an image gets a chain for each way that it is used, and is not made if it is unused") {
    source::Scene scene;
    scene.images = {[] { return source::Image{1, 1, {0x80102030}}; }, [] { return source::Image{1, 1, {0xff405060}}; },
                    []() -> source::Image { throw std::runtime_error("unused"); }};
    scene.materials = {{.image = 0},
                       {.image = 0, .alpha_mode = AlphaMode::blend, .alpha_cutoff = 2},
                       {.image = 1, .alpha_cutoff = 0},
                       {.image = 1, .alpha_mode = AlphaMode::cutout, .alpha_cutoff = 0.2F},
                       {.image = 2}};
    scene.geometries = {{}};
    scene.meshes = {{"", {{0, 0}, {0, 1}, {0, 2}, {0, 3}}}};
    const BakedAssets assets = bake(scene);
    std::vector<Argb> texels;
    std::vector<int> cutoffs;
    for (const Material& material : std::span(assets.materials).first(4)) {
        texels.push_back(assets.texels.at(assets.textures.at(material.texture).first_texel));
        cutoffs.push_back(material.alpha_cutoff);
    }
    CHECK(assets.textures.size() == 3);
    CHECK(texels == std::vector<Argb>{0xff102030, 0x80102030, 0xff405060, 0xff405060});
    CHECK(cutoffs == std::vector{128, 256, 0, 51});
}

TEST_CASE("an image of an impossible size is refused") {
    CHECK_THROWS_WITH(build_mip_chain({16385, 1, {}}, AlphaUse::ignored),
                      "an image of 16385x1 is not 1 to 16384 texels each way");
    CHECK_THROWS_WITH(build_mip_chain({2, 2, {0}}, AlphaUse::ignored), "an image of 2x2 has 1 texels");
}

}  // namespace
}  // namespace multum::mip_chain_test
