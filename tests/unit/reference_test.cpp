// Seeded random scenes against the floating-point reference.
#include <doctest/doctest.h>

#include "support/likeness.hpp"
#include "support/random_scenes.hpp"
#include "support/studio.hpp"

namespace multum::test::reference_test {
namespace {

Picture draw(const RandomScene& made, std::uint32_t width, std::uint32_t height) {
    const BakedAssets assets = bake(made.scene, {.build_levels = false});
    return Studio(assets, {.width = width, .height = height}).draw(made.frame);
}

/// The comparison tries only so many points of a pixel, and can miss a triangle's thin tip.
bool is_close(const Likeness& likeness) { return likeness.wrong <= 3 && std::abs(likeness.bias) <= 0.5; }

void check_scenes(const std::string& name, const SceneRecipe& recipe, std::uint32_t count = 4,
                  const Tolerance& tolerance = {}) {
    const auto first_seed = static_cast<std::uint32_t>(100 * (name.size() + name[0]));
    for (std::uint32_t seed = first_seed; seed < first_seed + count; ++seed) {
        const RandomScene made = random_scene(recipe, seed);
        const Picture drawn = draw(made, recipe.width, recipe.height);
        const Likeness likeness = compare(drawn, made.scene, made.frame, tolerance);
        const std::string label = name + "-" + std::to_string(seed);
        INFO(label, ": ", likeness.wrong, " of ", likeness.covered, " pixels are wrong; bias ", likeness.bias);
        CHECK(likeness.covered > 300);
        CHECK_MESSAGE(is_close(likeness), save_mismatch(label, drawn, likeness.expected));
    }
}

TEST_CASE("triangles of every shape look as the reference draws them") {
    for (const auto& [name, shape] : {std::pair<std::string, Shape>{"tiny", Shape::tiny},
                                      {"medium", Shape::medium},
                                      {"huge", Shape::huge},
                                      {"sliver", Shape::sliver},
                                      {"clipped", Shape::clipped}}) {
        check_scenes(name, {.shape = shape});
        check_scenes(name + "-cutout", {.shape = shape, .alpha_mode = AlphaMode::cutout}, 2);
        check_scenes(name + "-orthographic", {.shape = shape, .projection = Projection::orthographic}, 2);
    }
}

TEST_CASE("a texture repeats thousands of times out to the horizon") {
    // The ground reaches thousands of times further than its nearest pixel, whose place has 30 bits of that reach.
    check_scenes("ground", {.shape = Shape::ground}, 6, {.shift = 0.2});
}

TEST_CASE("blended triangles lie over each other from far to near") {
    check_scenes("blend", {.alpha_mode = AlphaMode::blend});
    check_scenes("blend-orthographic", {.alpha_mode = AlphaMode::blend, .projection = Projection::orthographic}, 2);
}

TEST_CASE("a picture of several tiles looks as the reference draws it") {
    check_scenes("wide", {.shape = Shape::clipped, .width = 1030, .height = 30}, 1);
    check_scenes("tall", {.alpha_mode = AlphaMode::cutout, .width = 135, .height = 261}, 1);
}

TEST_CASE("a scene's size and its distance from the origin do not matter") {
    for (const Projection projection : {Projection::perspective, Projection::orthographic}) {
        const std::string lens = projection == Projection::perspective ? "" : "-orthographic";
        check_scenes("minute" + lens, {.projection = projection, .scale = 1e-4, .offset = 1}, 2);
        check_scenes("vast" + lens, {.projection = projection, .scale = 1e6, .offset = 1e7}, 2);
        check_scenes("remote" + lens, {.projection = projection, .scale = 0.01, .offset = 1e8}, 2);
    }
}

constexpr SceneRecipe small{.width = 48, .height = 32};

TEST_CASE("a frame's filter replaces every sampler's, and the comparison tells it from the next") {
    RandomScene made = random_scene(small, 2);
    for (std::size_t i = 0; i < all_filters.size(); ++i) {
        CAPTURE(i);
        made.frame.filter = all_filters[i];
        const Picture drawn = draw(made, small.width, small.height);
        const Likeness likeness = compare(drawn, made.scene, made.frame, {});
        CHECK_MESSAGE(is_close(likeness), save_mismatch("filter-" + std::to_string(i), drawn, likeness.expected));
        made.frame.filter = all_filters[(i + 2) % all_filters.size()];
        CHECK_FALSE(is_close(compare(drawn, made.scene, made.frame, {})));
    }
}

TEST_CASE("the comparison notices slight changes") {
    RandomScene made = random_scene(small, 2);
    const Picture drawn = draw(made, small.width, small.height);
    REQUIRE(is_close(compare(drawn, made.scene, made.frame, {})));
    SUBCASE("a hundredth more field of view") {
        made.frame.camera.lens.half_height += made.frame.camera.lens.half_height / 100;
    }
    SUBCASE("a twentieth more ambient light") { made.frame.light.ambient += unorm16_one / 20; }
    SUBCASE("another wrap") {
        for (source::Material& material : made.scene.materials) material.sampler.wrap_v = Wrap::mirror;
    }
    CHECK_FALSE(is_close(compare(drawn, made.scene, made.frame, {})));
}

}  // namespace
}  // namespace multum::test::reference_test
