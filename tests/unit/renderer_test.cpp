// The renderer's refusals, output formats and limits.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstring>

#include "support/pictures.hpp"
#include "support/props.hpp"
#include "support/random.hpp"
#include "support/studio.hpp"

namespace multum::test::renderer_test {
namespace {

using Code = Error::Code;

constexpr Argb red = 0xffff0000;

/// A red wall that fills the default camera's view at any aspect ratio up to 100.
BakedAssets wall() {
    BakedAssets assets;
    add_object(assets, panel({-5000, -50, -10}, {10000, 0, 0}, {0, 100, 0}),
               {.colour = {65535, 0, 0, 65535}, .unlit = true});
    return assets;
}

template <class Word>
std::vector<Word> words_of(Picture picture) {
    const std::span<const std::byte> bytes = picture.target().pixels;
    std::vector<Word> words(bytes.size() / sizeof(Word));
    std::memcpy(words.data(), bytes.data(), bytes.size());
    return words;
}

bool is_all(Argb colour, const Picture& picture) {
    return std::ranges::all_of(words_of<Argb>(picture), [&](Argb word) { return word == colour; });
}

TEST_CASE("create refuses each bad setting with its own code") {
    const BakedAssets assets = wall();
    const RendererConfig good{.width = 8, .height = 8};
    std::vector<std::byte> memory(Renderer::least_memory(good, assets.view()));
    const auto refusal = [&](const RendererConfig& config, std::size_t missing = 0) {
        const Result<Renderer> renderer = Renderer::create(config, assets.view(), std::span(memory).subspan(missing));
        REQUIRE_FALSE(renderer);
        CHECK(std::strlen(renderer.error().message) > 10);
        return renderer.error().code;
    };
    CHECK(Renderer::create(good, assets.view(), memory));
    CHECK(refusal(good, 1) == Code::too_little_memory);
    CHECK(refusal(good, memory.size()) == Code::too_little_memory);
    for (const std::uint32_t side : {0U, max_target_size + 1, none}) {
        CHECK(refusal({.width = side, .height = 8}) == Code::bad_size);
        CHECK(refusal({.width = 8, .height = side}) == Code::bad_size);
    }
    for (const std::uint32_t side : {2U, 12U, 2 * max_tile_size}) {
        CHECK(refusal({.width = 8, .height = 8, .tile_width = side}) == Code::bad_tile_size);
        CHECK(refusal({.width = 8, .height = 8, .tile_height = side}) == Code::bad_tile_size);
    }
    for (const std::uint32_t threads : {0U, max_threads + 1}) {
        CHECK(refusal({.width = 8, .height = 8, .threads = threads}) == Code::bad_thread_count);
    }
    CHECK(refusal({.width = 8, .height = 8, .simd = "mmx"}) == Code::unknown_simd);
}

TEST_CASE("draw refuses each bad argument with its own code, and leaves the target alone") {
    BakedAssets assets = wall();
    add_patchwork(assets, 8, 8);
    Studio studio(assets, {.width = 8, .height = 8});
    Picture picture(8, 8, Format::xrgb8888);
    const Target whole = picture.target();
    const auto refusal = [&](const Scene& scene, const Frame& frame, const Target& target) {
        const Result<FrameStats> stats = studio.renderer().draw(scene, frame, target);
        REQUIRE_FALSE(stats);
        CHECK(std::strlen(stats.error().message) > 10);
        CHECK(is_all(0, picture));
        return stats.error().code;
    };
    for (const Target& target : {Target{}, Target{whole.pixels.subspan(1)}, Target{whole.pixels, 31},
                                 Target{whole.pixels, 33}, Target{whole.pixels, (SIZE_MAX / 7) + 1}}) {
        CHECK(refusal(studio.scene(), {}, target) == Code::bad_target);
    }

    std::array<std::uint8_t, 1> too_few_lines{};
    CHECK(refusal(studio.scene(), {.texture_lines = too_few_lines}, whole) == Code::bad_target);
    CHECK(refusal(studio.scene(), {.width = 9}, whole) == Code::bad_size);
    CHECK(refusal(studio.scene(), {.height = 9}, whole) == Code::bad_size);

    const BakedAssets others = wall();
    CHECK(refusal(Studio(others, {.width = 8, .height = 8}).scene(), {}, whole) == Code::wrong_scene);

    for (const Camera& camera :
         {Camera{.eye = {0, INT64_MIN, 0}}, Camera{.up = {0, q30_one + 1, 0}}, Camera{.lens = {.half_height = 0}},
          Camera{.lens = {.near = 0}}, Camera{.lens = {.near = q32_one, .far = q32_one}},
          Camera{.lens = {.far = INT64_MAX}}, Camera{.lens = {.projection = Projection::orthographic}}}) {
        CHECK(refusal(studio.scene(), {.camera = camera}, whole) == Code::bad_camera);
    }
    for (const LodSettings& lod : {LodSettings{.max_error = 0}, LodSettings{.hysteresis = -1},
                                   LodSettings{.hysteresis = q32_one}, LodSettings{.interval = -1}}) {
        CHECK(refusal(studio.scene(), {.lod = lod}, whole) == Code::bad_lod_settings);
    }
    CHECK(is_all(red, studio.draw({})));
}

TEST_CASE("each listed back end can be chosen, and the first is the default") {
    const BakedAssets assets = wall();
    const SimdBackEnds names = simd_back_ends();
    CHECK(names.names.at(names.count - 1) == "portable");
    CHECK(Studio(assets, {.width = 1, .height = 1}).renderer().simd() == names.names[0]);
    for (const std::string_view name : names)
        CHECK(Studio(assets, {.width = 1, .height = 1, .simd = name}).renderer().simd() == name);
}

TEST_CASE("RGB565 is floor(value * top / 255 + threshold), with the thresholds of a Bayer matrix") {
    constexpr std::array<std::uint32_t, 16> ranks{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    constexpr std::uint32_t width = 4 * 256;
    std::vector<Mark> ramp;
    ramp.reserve(256);
    std::vector<std::uint16_t> expected;
    for (std::uint32_t value = 0; value < 256; ++value) {
        ramp.push_back({.x = static_cast<std::int16_t>(4 * value),
                        .width = 4,
                        .height = 4,
                        .colour = 0xff000000 | (value << 16) | ((255 - value) << 8) | (value ^ 0x55)});
    }
    for (std::uint32_t i = 0; i < 4 * width; ++i) {
        const double threshold = (ranks[(i / width * 4) + (i % 4)] + 0.5) / 16;
        const auto reduced = [&](int shift, int top) {
            return static_cast<int>((((ramp[i % width / 4].colour >> shift) & 255) * top / 255.0) + threshold);
        };
        expected.push_back(
            static_cast<std::uint16_t>((reduced(16, 31) << 11) | (reduced(8, 63) << 5) | reduced(0, 31)));
    }
    const BakedAssets nothing;
    for (const std::string_view simd : simd_back_ends()) {
        Studio studio(nothing, {.width = width, .height = 4, .format = Format::rgb565, .simd = simd});
        CHECK_MESSAGE(words_of<std::uint16_t>(studio.draw({.overlay = ramp})) == expected, std::string(simd));
    }
}

TEST_CASE("the smallest and the longest pictures are filled") {
    const BakedAssets assets = wall();
    for (const auto& [width, height] : {std::pair{1U, 1U}, {3U, 2U}, {max_target_size, 5U}, {1U, max_target_size}}) {
        Studio studio(assets, {.width = width, .height = height, .threads = 3});
        CHECK_MESSAGE(is_all(red, studio.draw({.camera = {.lens = {.half_height = q32_one / 4}}})), width, "x", height);
    }
}

TEST_CASE("a smaller frame has the pixels of a renderer of that size") {
    BakedAssets assets;
    add_object(assets, ball(3), {.texture = add_patchwork(assets, 9, 9)}, {.translation = at({0, 0, -25})});
    Studio large(assets, {.width = 300, .height = 200});
    for (const auto& [width, height] : {std::pair{300U, 200U}, {133U, 61U}, {1U, 1U}, {17U, 200U}}) {
        const Picture expected = Studio(assets, {.width = width, .height = height}).draw({});
        CHECK(mismatch("smaller", large.draw({.width = width, .height = height}), expected) == "");
    }
}

TEST_CASE("with nothing in view the picture is the background, opaque") {
    BakedAssets assets;
    Frame frame{.background = 0x00123456};
    SUBCASE("no objects") {}
    SUBCASE("a mesh without triangles") { add_object(assets, add_mesh(assets, {.levels = {{}}})); }
    SUBCASE("an object behind the camera") {
        assets = wall();
        frame.camera = looking({}, {0, 0, 10});
    }
    SUBCASE("an object of no size") { add_object(assets, ball(2), {}, {.translation = at({0, 0, -30}), .scale = {}}); }
    Studio studio(assets, {.width = 150, .height = 9});
    CHECK(is_all(0xff123456, studio.draw(frame)));
}

/// Usually near 1, else of any magnitude that a `Q32` can have.
Q32 any_length(Random& random) {
    const int bits = random.one_in(3) ? random.integer(0, 61) : random.integer(30, 34);
    return (Q32{1} << bits) + (((Q32{1} << bits) >> 8) * random.below(256));
}

Vec3 any_vector(Random& random) {
    const auto component = [&] {
        const Q32 sign = random.one_in(8) ? 0 : (2 * Q32{random.below(2)}) - 1;
        return sign * any_length(random);
    };
    return {component(), component(), component()};
}

Camera any_camera(Random& random) {
    Lens lens{any_length(random), any_length(random) / 16 + 1, 0,
              random.one_in(3) ? Projection::orthographic : Projection::perspective};
    if (lens.projection == Projection::orthographic) lens.near = -any_length(random);
    if (lens.projection == Projection::orthographic || random.one_in(2))
        lens.far = lens.near + (any_length(random) / 2) + 1;
    const Vec3 eye = any_vector(random);
    const Result<Camera> aimed = Camera::look_at(eye, {}, lens);
    Camera camera = aimed ? *aimed : Camera{.lens = lens};
    if (random.one_in(20)) camera.up = camera.right;
    return camera;
}

// The sanitizer build also watches these for overflow and stray reads.
TEST_CASE("degenerate transforms and extreme cameras draw alike on every back end") {
    Random random(1);
    BakedAssets assets;
    const std::uint32_t texture = add_patchwork(assets, 5, 3);
    for (const AlphaMode mode : {AlphaMode::opaque, AlphaMode::opaque, AlphaMode::cutout, AlphaMode::blend}) {
        const Sampler sampler{random.pick(all_wraps), random.pick(all_wraps)};
        add_object(assets, ball(assets.objects.empty() ? 4 : 1),
                   {texture, sampler, {65535, 65535, 65535, 65535}, 100, mode, true});
    }
    constexpr int rounds = 200;
    int not_empty = 0;
    for (int round = 0; round < rounds; ++round) {
        for (Node& node : assets.nodes) {
            node = {.translation = random.one_in(2) ? any_vector(random) : Vec3{},
                    .scale = any_vector(random),
                    .rotation = turn(random.integer(-8, 8))};
        }
        assets.nodes[3].parent = random.one_in(2) ? 2 : none;
        const Frame frame{.camera = any_camera(random),
                          .light = {{random.integer(-1, 1), INT32_MIN * random.integer(0, 1), 0}, 9000}};
        const SimdBackEnds names = simd_back_ends();
        const Picture expected = Studio(assets, {.width = 21, .height = 14}).draw(frame);
        const RendererConfig other{
            .width = 21, .height = 14, .tile_width = 16, .tile_height = 8, .simd = names.names[round % names.count]};
        CHECK(mismatch("extreme-" + std::to_string(round),
                       Studio(assets, other, {.beyond_least = 0, .dirt = 0x11}).draw(frame), expected) == "");
        not_empty += is_all(frame.background, expected) ? 0 : 1;
    }
    CHECK(not_empty > rounds / 4);
}

}  // namespace
}  // namespace multum::test::renderer_test
