// Lamps, highlights, emission, fog, supersampling and the texture options, against their formulas.
#include <doctest/doctest.h>

#include <cmath>

#include <multum/convert.hpp>

#include "gltf_writer.hpp"
#include "support/patterns.hpp"
#include "support/pictures.hpp"
#include "support/studio.hpp"

namespace multum::test::look_test {
namespace {

constexpr std::uint32_t side = 48;

double encoded(double linear) {
    linear = std::min(linear, 1.0);
    return 255 * (linear <= 0.0031308 ? 12.92 * linear : (1.055 * std::pow(linear, 1 / 2.4)) - 0.055);
}

/// A square of half-width `half` in the XY plane, facing +Z.
source::Scene wall(const source::Material& material, float half = 1, std::uint32_t cells = 1, float repeats = 1) {
    source::Geometry geometry;
    for (std::uint32_t i = 0; i < (cells + 1) * (cells + 1); ++i) {
        const std::uint32_t row = i / (cells + 1);
        const float u = static_cast<float>(i % (cells + 1)) / static_cast<float>(cells);
        const float v = static_cast<float>(row) / static_cast<float>(cells);
        geometry.positions.push_back({half * ((2 * u) - 1), half * ((2 * v) - 1), 0});
        geometry.normals.push_back({0, 0, 1});
        geometry.uvs.push_back({u * repeats, v * repeats});
        if (u < 1 && v < 1)
            geometry.indices.insert(geometry.indices.end(), {i, i + 1, i + cells + 2, i, i + cells + 2, i + cells + 1});
    }
    return {.images = {[] { return patchwork(64, 64, 3); }},
            .materials = {material},
            .geometries = {geometry},
            .meshes = {{"", {{0, 0}}}},
            .nodes = {{.mesh = 0}}};
}

/// Sees from -1 to 1 of the XY plane, from `distance` along +Z.
Camera facing(double distance, Projection projection = Projection::perspective) {
    const double half_height = projection == Projection::perspective ? 1 / distance : 1;
    return {.eye = {0, 0, to_q32(distance)}, .lens = {to_q32(half_height), q32_one / 10, 100 * q32_one, projection}};
}

Camera grazing() { return accepted(Camera::look_at({0, -9 * q32_one, q32_one}, {0, 0, 0}, {})); }

Picture draw(const source::Scene& scene, const Frame& frame, RendererConfig config = {side, side},
             TexelFormat texels = {}) {
    const BakedAssets assets = bake(scene, {.build_levels = false, .texels = texels});
    return Studio(assets, config).draw(frame);
}

/// The largest error in green, against a function of the place on the wall.
double worst_error(const Picture& picture, const std::function<double(double x, double y)>& expected) {
    const Painter pixels = pixels_of(picture);
    double worst = 0;
    for (std::uint32_t i = 0; i < side * side; ++i) {
        const std::uint32_t row = i / side;
        const double green = (pixels(i % side, row) >> 8) & 255;
        worst = std::max(
            worst, std::abs(green - expected(((2.0 * (i % side)) + 1) / side - 1, 1 - (((2.0 * row) + 1) / side))));
    }
    return worst;
}

double mean_square_error(const Picture& a, const Picture& b) {
    const Painter first = pixels_of(a);
    const Painter second = pixels_of(b);
    double sum = 0;
    for (std::uint32_t i = 0; i < side * side; ++i)
        sum += std::pow(colour_distance(first(i % side, i / side), second(i % side, i / side)), 2);
    return sum / (side * side);
}

/// The mean of each `factor` x `factor` pixels.
Picture reduced(const Picture& large, std::uint32_t factor) {
    const Painter pixels = pixels_of(large);
    return paint(side, side, [&](std::uint32_t x, std::uint32_t y) {
        Argb colour = 0;
        for (const int shift : {0, 8, 16}) {
            std::uint32_t sum = factor * factor / 2;
            for (std::uint32_t i = 0; i < factor * factor; ++i)
                sum += (pixels((x * factor) + (i % factor), (y * factor) + (i / factor)) >> shift) & 255;
            colour |= (sum / (factor * factor)) << shift;
        }
        return colour;
    });
}

TEST_CASE("lamps follow the formulas of KHR_lights_punctual, at any scale") {
    using Kind = Lamp::Kind;
    for (const source::Lamp& lamp : {source::Lamp{.intensity = 0.8},
                                     {.intensity = 1.5, .range = 2.5},
                                     {.kind = Kind::directional, .intensity = 0.4},
                                     {.kind = Kind::spot, .intensity = 0.7, .inner_angle = 0.2, .outer_angle = 0.9}}) {
        const auto expected = [&](double x, double y) {
            if (lamp.kind == Kind::directional) return encoded(0.1 + lamp.intensity);
            const double distance = std::hypot(x - 0.3, y + 0.2, 1.2);
            const double cosine = 1.2 / distance;
            double light = lamp.intensity * cosine / (distance * distance);
            if (lamp.range != 0) light *= std::max(1 - std::pow(distance / lamp.range, 4), 0.0);
            const double inside =
                (cosine - std::cos(lamp.outer_angle)) / (std::cos(lamp.inner_angle) - std::cos(lamp.outer_angle));
            if (lamp.kind == Kind::spot) light *= std::pow(std::clamp(inside, 0.0, 1.0), 2);
            return encoded(0.1 + light);
        };
        for (const double scale : {1.0, 0.02, 300.0}) {
            for (const Projection projection : {Projection::perspective, Projection::orthographic}) {
                source::Scene scene = wall({}, static_cast<float>(scale), 40);
                source::Lamp scaled = lamp;
                scaled.range *= scale;
                scaled.intensity *= lamp.kind == Kind::directional ? 1 : scale * scale;
                scene.nodes.push_back({.translation = {0.3 * scale, -0.2 * scale, 1.2 * scale}, .lamp = scaled});
                const Lens lens{to_q32(projection == Projection::perspective ? 0.25 : scale), to_q32(scale),
                                to_q32(9 * scale), projection};
                const Frame frame{.camera = {.eye = {0, 0, to_q32(4 * scale)}, .lens = lens},
                                  .light = {.sun = {}, .ambient = to_unorm16(0.1), .exposure = q32_one}};
                CHECK_MESSAGE(worst_error(draw(scene, frame), expected) < 3, "intensity ", lamp.intensity, ", scale ",
                              scale);
            }
        }
    }
}

TEST_CASE("a highlight follows GGX's distribution") {
    const Frame frame{.camera = facing(2), .light = {.sun = {0, 0, 1}, .ambient = 0, .highlights = true}};
    const auto expected = [](double x, double y) {
        const double half_angle = std::atan2(std::hypot(x, y), 2) / 2;
        const double alpha_square = std::pow(0.5, 4);
        return encoded(0.04 / 4 * alpha_square /
                       std::pow(1 - (std::pow(std::cos(half_angle), 2) * (1 - alpha_square)), 2));
    };
    CHECK(worst_error(draw(wall({.colour = {0, 0, 0, 1}, .roughness = 0.5F}, 1, 40), frame), expected) < 3);
}

TEST_CASE("emission shows in the dark, with its texture") {
    const Frame dark{.camera = facing(2), .light = {.sun = {}, .ambient = 0}};
    const Picture glowing = draw(wall({.emission = {0.2F, 1, 0.5F}, .emission_image = 0}), dark);
    CHECK(mismatch("emission", glowing, draw(wall({.image = 0, .colour = {0.2F, 1, 0.5F, 1}, .unlit = true}), dark)) ==
          "");
}

TEST_CASE("fog thickens evenly with distance, on opaque and blended surfaces") {
    for (const Projection projection : {Projection::perspective, Projection::orthographic}) {
        for (const AlphaMode mode : {AlphaMode::opaque, AlphaMode::cutout, AlphaMode::blend}) {
            for (const double start : {0.0, 2.0}) {
                for (const double distance : {1.0, 3.0, 7.5, 30.0}) {
                    const Frame frame{.camera = facing(distance, projection),
                                      .fog = Fog{to_q32(start), 10 * q32_one, 0xff000000}};
                    const double clear = 1 - std::clamp((distance - start) / (10 - start), 0.0, 1.0);
                    const Picture picture = draw(wall({.alpha_mode = mode, .unlit = true}), frame);
                    CHECK_MESSAGE(worst_error(picture, [&](double, double) { return 255 * clear; }) < 1.1, start, " ",
                                  distance);
                }
            }
        }
    }
}

TEST_CASE("a supersampled picture is the mean of one twice as large") {
    const source::Scene scene = wall({.image = 0}, 3, 3, 4);
    const Picture picture = draw(scene, {.camera = grazing()}, {.width = side, .height = side, .supersample = true});
    CHECK(mismatch("supersampled", picture, reduced(draw(scene, {.camera = grazing()}, {2 * side, 2 * side}), 2)) ==
          "");
}

TEST_CASE("each step of anisotropy comes closer to a finely sampled picture, and leaves a facing texture alone") {
    const source::Scene scene = wall({.image = 0, .unlit = true}, 30, 1, 6);
    const Picture truth =
        reduced(draw(scene, {.camera = grazing(), .filter = Filter::bilinear}, {8 * side, 8 * side}), 8);
    double error = mean_square_error(draw(scene, {.camera = grazing()}), truth);
    for (const int taps : {2, 4, 8}) {
        const double next =
            mean_square_error(draw(scene, {.camera = grazing(), .anisotropy = static_cast<std::uint8_t>(taps)}), truth);
        CHECK(next < error);
        error = next;
    }
    const source::Scene square = wall({.image = 0}, 1, 1, 3);
    CHECK(count_differing(draw(square, {.camera = facing(2), .anisotropy = 8}), draw(square, {.camera = facing(2)}),
                          1) == 0);
}

TEST_CASE("RGB565 texels take half the memory, and are off by at most half a step") {
    const source::Scene scene = wall({.image = 0, .unlit = true}, 30, 2, 6);
    CHECK(bake(scene, {.texels = TexelFormat::rgb565}).texels.size() == (bake(scene).texels.size() + 1) / 2);
    const Picture packed = draw(scene, {.camera = grazing()}, {side, side}, TexelFormat::rgb565);
    CHECK(count_differing(packed, draw(scene, {.camera = grazing()}), 5) == 0);
    CHECK(count_differing(packed, draw(scene, {.camera = grazing()})) > 0);
}

TEST_CASE("a sampler's bias and limits choose the mip level") {
    // 64 texels 3 times over 48 pixels is level 2.
    const auto level_drawn = [](const Sampler& sampler) {
        const Picture picture = draw(wall({.image = 0, .sampler = sampler, .unlit = true}, 1, 1, 3),
                                     {.camera = facing(2), .view = View::mip_level});
        const Argb colour = pixels_of(picture)(side / 2, side / 3);
        return std::ranges::find_if(level_colours, [&](Argb each) { return colour_distance(each, colour) < 4; }) -
               level_colours.begin();
    };
    CHECK(level_drawn({}) == 2);
    CHECK(level_drawn({.mip_bias = 512}) == 4);
    CHECK(level_drawn({.mip_bias = -256}) == 1);
    CHECK(level_drawn({.lowest_level = 3}) == 3);
    CHECK(level_drawn({.highest_level = 1}) == 1);
    CHECK(level_drawn({.lowest_level = 200}) == 6);
}

TEST_CASE("a frame's look is checked") {
    const BakedAssets assets = bake(wall({}));
    Studio studio(assets, {side, side});
    CHECK_THROWS_WITH(studio.draw({.anisotropy = 3}), "the anisotropy must be 1, 2, 4 or 8");
    CHECK_THROWS_WITH(studio.draw({.fog = Fog{q32_one, q32_one}}),
                      "the fog must start at 0 or further, and end beyond its start");
    CHECK_THROWS_WITH(Studio(assets, {.width = 2049, .height = 1, .supersample = true}),
                      "with supersampling, the width and height must be at most 2048");
}

TEST_CASE_FIXTURE(GltfWriter, "points and lines are one pixel wide at any distance") {
    // Corners 18 pixels to each side of the centre, just inside pixels.
    constexpr float corner = 18.4F / 24;
    floats("VEC3", 4, {-corner, -corner, 0, corner, -corner, 0, corner, corner, 0, -corner, corner, 0});
    const Picture empty = paint(side, side, [](std::uint32_t, std::uint32_t) { return 0; });
    for (const auto& [mode, pixels] : {std::pair{0, 4}, {1, 2 * 36}, {2, 4 * 36}, {3, 3 * 36}}) {
        members["meshes"] = R"([{"primitives":[{"attributes":{"POSITION":1},"mode":)" + std::to_string(mode) + "}]}]";
        for (const Camera& camera : {facing(1), facing(60), facing(5, Projection::orthographic)}) {
            CHECK_MESSAGE(count_differing(draw(import_glb(), {.camera = camera, .background = 0}), empty) == pixels,
                          "mode ", mode);
        }
    }
    CHECK(warnings.empty());
}

TEST_CASE_FIXTURE(GltfWriter, "a line from behind the eye is one pixel wide") {
    floats("VEC3", 2, {0.01F, -0.5F, 9, 0.01F, -0.5F, -20});
    members["meshes"] = R"([{"primitives":[{"attributes":{"POSITION":1},"mode":1}]}])";
    const Painter pixels = pixels_of(draw(import_glb(), {.camera = facing(1), .background = 0}));
    for (std::uint32_t y = (side / 2) + 1; y < side; ++y) {
        int drawn = 0;
        for (std::uint32_t x = 0; x < side; ++x) drawn += pixels(x, y) != 0 ? 1 : 0;
        CHECK(drawn == 1);
    }
}

TEST_CASE("lines stay in every level of a mesh that also has surfaces") {
    source::Scene scene = wall({}, 1, 30);
    scene.materials.push_back({.two_sided = true, .stroke = Stroke::line});
    scene.geometries.push_back({.positions = {{0, 0, 1}, {0, 0, 1}, {1, 0, 1}, {1, 0, 1}},
                                .normals = {{1, 0, 0}, {-1, 0, 0}, {1, 0, 0}, {-1, 0, 0}},
                                .indices = {0, 1, 2, 2, 1, 3}});
    scene.meshes[0].primitives.push_back({1, 1});
    const BakedAssets assets = bake(scene);
    CHECK(assets.levels.size() > 1);
    for (const Level& level : assets.levels) CHECK(level.part_count == 2);
}

TEST_CASE_FIXTURE(GltfWriter, "lights, emission and roughness are imported") {
    members["extensions"] =
        R"({"KHR_lights_punctual":{"lights":[{"type":"spot","color":[1,0.5,0],"intensity":7,"range":9,"spot":{"outerConeAngle":0.5}}]}})";
    members["nodes"] = R"([{"mesh":0,"extensions":{"KHR_lights_punctual":{"light":0}}}])";
    members["materials"] = R"([{"emissiveFactor":[0.25,0,0],"pbrMetallicRoughness":{"roughnessFactor":0.5},
                                "extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":2}}}])";
    primitive("", R"(,"material":0)");
    const BakedAssets assets = bake(import_glb());
    REQUIRE(assets.lamps.size() == 1);
    const Lamp& lamp = assets.lamps[0];
    CHECK(std::tuple(lamp.kind, lamp.intensity, lamp.range, lamp.colour[1]) ==
          std::tuple(Lamp::Kind::spot, 7 * q32_one, 9 * q32_one, to_unorm16(0.5)));
    CHECK(lamp.cos_outer * 0x1p-30 == doctest::Approx(std::cos(0.5)));
    CHECK(std::pair(assets.materials[0].emission[0], assets.materials[0].roughness) ==
          std::pair(to_unorm16(0.5), to_unorm16(0.5)));

    members["nodes"] = R"([{"extensions":{"KHR_lights_punctual":{"light":1}}}])";
    CHECK_THROWS_WITH(import_glb(), doctest::Contains("light 1"));
}

}  // namespace
}  // namespace multum::test::look_test
