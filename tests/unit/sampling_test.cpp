// Textures at their edges and at their largest.
#include <doctest/doctest.h>

#include <multum/convert.hpp>

#include "support/likeness.hpp"
#include "support/patterns.hpp"
#include "support/studio.hpp"
#include "texture/mip_layout.hpp"

namespace multum::test::sampling_test {
namespace {

constexpr std::uint32_t side = 24;
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): orthographic_lens does not throw
const Frame face_on{.camera = {.lens = orthographic_lens(1, -1, 1)}};

/// A square that fills `face_on`, with texture coordinates from `first` at its top left, rising by `span`.
source::Scene poster(const source::Image& image, source::Float2 first, source::Float2 span) {
    const source::Float2 last{first[0] + span[0], first[1] + span[1]};
    return {.images = {[image] { return image; }},
            .materials = {{.image = 0, .unlit = true}},
            .geometries = {{.positions = {{-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}, {1, 1, 0}},
                            .uvs = {first, {first[0], last[1]}, last, {last[0], first[1]}},
                            .indices = {0, 1, 2, 0, 2, 3}}},
            .meshes = {{.primitives = {{}}}},
            .nodes = {{.mesh = 0}}};
}

Picture draw(const BakedAssets& assets, const Frame& frame) {
    return Studio(assets, {.width = side, .height = side}).draw(frame);
}

constexpr Argb poison = 0xffff00ff;

/// Poisons the padding columns, and returns how many texels that is.
std::size_t poison_padding(BakedAssets& assets) {
    std::size_t count = 0;
    MipLevel level = finest_level(assets.textures[0]);
    for (std::uint32_t n = 0; n < mip_level_count(assets.textures[0]); ++n, level = level.next()) {
        for (std::uint32_t i = 0; i < level.end_texel() - level.first_texel; ++i) {
            if (i % level.pitch <= level.width) continue;
            assets.texels[level.first_texel + i] = poison;
            ++count;
        }
    }
    return count;
}

TEST_CASE("nothing beside an image shows, in any wrap, filter or mip level") {
    constexpr Argb green = 0xff00c000;
    const Picture all_green = paint(side, side, [](std::uint32_t, std::uint32_t) { return green; });
    std::size_t poisoned = 0;
    for (const auto& [width, height] : {std::pair{5U, 3U}, {1U, 37U}, {512U, 300U}, {300U, 7U}}) {
        // 64 repeats each way, about the image's corner; the camera zooms out from a part of one texel.
        BakedAssets assets =
            bake(poster({width, height, std::vector(std::size_t{width} * height, green)}, {-32, -32}, {64, 64}));
        poisoned += poison_padding(assets);
        assets.texels.insert(assets.texels.begin(), 1024, poison);
        assets.texels.insert(assets.texels.end(), 1024, poison);
        assets.textures[0].first_texel += 1024;
        for (const Wrap wrap : all_wraps) {
            assets.materials[0].sampler = {wrap, wrap};
            for (int zoom = 0; zoom < 28; ++zoom) {
                Frame frame{.camera = {.lens = orthographic_lens(std::exp2(-0.47 * zoom), -1, 1)}};
                for (const Filter filter : {Filter::trilinear, all_filters[zoom % 5]}) {
                    frame.filter = filter;
                    INFO(width, "x", height, ", wrap ", wrap, ", zoom ", zoom, ", filter ", filter);
                    REQUIRE(mismatch("padding", draw(assets, frame), all_green) == "");
                }
            }
        }
    }
    CHECK(poisoned > 1000);
}

void check_against_reference(const std::string& name, source::Scene scene, const Tolerance& tolerance) {
    BakedAssets assets = bake(scene);
    poison_padding(assets);
    for (const Wrap wrap : all_wraps) {
        Sampler& sampler = scene.materials[0].sampler;
        sampler.wrap_u = sampler.wrap_v = wrap;
        assets.materials[0].sampler = sampler;
        const Picture drawn = draw(assets, face_on);
        const Likeness likeness = compare(drawn, scene, face_on, tolerance);
        CHECK(likeness.covered == side * side);
        CHECK_MESSAGE(likeness.wrong == 0,
                      save_mismatch(name + "-wrap" + std::to_string(static_cast<int>(wrap)), drawn, likeness.expected));
    }
}

TEST_CASE("an image of odd size meets its neighbours as each wrap says, at every level") {
    for (const auto& [width, height] : {std::pair{5U, 3U}, {1U, 37U}, {51U, 30U}}) {
        for (int level = -2; level < 6; ++level) {
            const float span =
                side * std::exp2(static_cast<float>(level) + 0.3F) / static_cast<float>(std::max(width, height));
            check_against_reference("seam-" + std::to_string(width) + "-level" + std::to_string(level),
                                    poster(patchwork(width, height, 1), {-span / 3, 1 - (span / 2)}, {span, span}),
                                    {.shift = 0.01, .lod = 0.01});
        }
    }
}

TEST_CASE("a coordinate that changes by more than half a repeat a pixel keeps its phase") {
    for (const float repeats : {0.6F, 1.3F}) {
        // Only large triangles are shaded block by block.
        source::Scene scene = poster(patchwork(64, 8, 4), {0, 0}, {1, 4 * side * repeats});
        scene.nodes[0].scale = {4, 4, 4};
        scene.materials[0].sampler.minify = Filter::bilinear;
        check_against_reference("phase", scene, {.shift = 0.01, .lod = 0.01});
    }
}

TEST_CASE("the largest image keeps each of its texels") {
    constexpr float window = static_cast<float>(side) / max_texture_size;
    for (const bool wide : {true, false}) {
        const source::Image image = patchwork(wide ? max_texture_size : 1, wide ? 1 : max_texture_size, 2);
        for (const std::uint32_t first : {0U, 8180U, max_texture_size - (side / 2)}) {
            const float start = static_cast<float>(first) / max_texture_size;
            const BakedAssets assets = bake(poster(image, {start, start}, {window, window}));
            const Picture texels = paint(side, side, [&](std::uint32_t x, std::uint32_t y) {
                return image.texels[(first + (wide ? x : y)) % max_texture_size];
            });
            Frame frame = face_on;
            frame.filter = Filter::nearest;
            CHECK(mismatch((wide ? "widest-" : "tallest-") + std::to_string(first), draw(assets, frame), texels) == "");
        }
    }
}

TEST_CASE("the largest image is filtered across its edge") {
    // At this size a coordinate has 16 steps a texel.
    const source::Image image = patchwork(max_texture_size, 2, 3);
    for (const float span : {static_cast<float>(side) / max_texture_size, 0.01F}) {
        check_against_reference("largest", poster(image, {1 - (span / 2), 0}, {span, 1}),
                                {.shift = 1.0 / 16, .lod = 0.01});
    }
}

}  // namespace
}  // namespace multum::test::sampling_test
