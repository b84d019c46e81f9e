// A world's pictures equal those of lone scenes that were built to look the same.
#include <doctest/doctest.h>

#include "golden/scenes.hpp"
#include "raster/key_sort.hpp"
#include "support/random.hpp"
#include "unit/world_rig.hpp"

namespace multum::test::world_drawing_test {
namespace {

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): the camera is valid
const Frame from_front{.camera = looking({0, 0, 70}, {})};

BakedAssets balls(const std::vector<Node>& nodes, const Material& material = {}) {
    BakedAssets assets;
    const PartRecipe part = add_part(assets, ball(2), material);
    const std::uint32_t mesh = add_mesh(assets, {.exponent = -unit_bits, .levels = {{.parts = {part}}}});
    for (const Node& node : nodes) add_object(assets, mesh, node);
    return assets;
}

source::Geometry slab(float width, bool skinned) {
    source::Geometry slab{.positions = {{0, 0, 0}, {width, 0, 0}, {0, 1, 0}, {width, 1, 0}, {0, 2, 0}, {width, 2, 0}},
                          .indices = {0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4}};
    for (std::size_t i = 0; skinned && i < 6; ++i)
        slab.influences.push_back({{i < 4 ? std::uint16_t{0} : std::uint16_t{1}}, {1}});
    return slab;
}

enum ToyNode : std::uint8_t { shelf, sword, guard, hip, hand, body, eye };

/// A sword on a shelf of twice the size, and a figure. In a second, the sword rises and the hand turns about Z.
source::Scene toys(const source::Double3& sword_at = {1, 0, 0}, const source::Double3& hip_at = {-2, -1, 0}) {
    constexpr auto linear = Interpolation::linear;
    const auto x = static_cast<float>(sword_at[0]);
    return {
        .materials = {{.colour = {1, 0.2F, 0.2F, 1}}, {.colour = {0.2F, 1, 0.2F, 1}}},
        .geometries = {slab(0.125F, false), slab(0.5F, true)},
        .meshes = {{"blade", {{0, 0}}}, {"skin", {{1, 1}}}},
        .nodes = {{.name = "shelf", .scale = {0.5, 0.5, 0.5}},
                  {.name = "sword", .parent = shelf, .translation = sword_at, .mesh = 0},
                  {.name = "guard", .parent = sword, .rotation = {0, 0, 1, 1}, .mesh = 0},
                  {.name = "hip", .translation = hip_at},
                  {.name = "hand", .parent = hip},
                  {.name = "body", .mesh = 1, .skin = 0},
                  {.name = "eye", .parent = hip, .translation = {0, 0, 5}, .lens = {{.half_height = 0.5, .near = 1}}}},
        .animations = {{"wave",
                        {{sword, Property::translation, linear, {0, 1}, {x, 0, 0, x, 1, 0}},
                         {hand, Property::rotation, linear, {0, 1}, {0, 0, 0, 1, 0, 0, -0.6F, 0.8F}}}}},
        .skins = {{{hip}, {hand}}}};
}

BakedAssets baked_without(source::Scene scene, std::initializer_list<ToyNode> nodes) {
    for (const ToyNode node : nodes) {
        scene.nodes[node].mesh = none;
        scene.nodes[node].skin = none;
    }
    return bake(scene);
}

TEST_CASE("one instance at the origin gives each golden picture") {
    for (const GoldenScene& scene : golden_scenes()) {
        const Assets assets = scene.assets.view();
        WorldRig rig(
            {{&assets}},
            {.width = scene.width, .height = scene.height, .format = scene.format, .supersample = scene.supersample});
        const Instance only = rig.spawn(0);
        std::size_t index = 0;
        for (const GoldenFrame& expected : draw_frames(scene, {})) {
            const Frame& frame = scene.frames[index++];
            if (!assets.animations.empty()) done(rig.world.animate(only, 0, frame.time, Playback::once));
            CHECK(mismatch("world-" + expected.name, rig.draw(frame), expected.picture) == "");
        }
    }
}

TEST_CASE("instances in and around the view equal nodes in their places, on any threads") {
    Random random(3);
    std::vector<Placement> places;
    std::vector<Node> nodes;
    for (int i = 0; i < 700; ++i) {
        places.push_back({at({random.integer(-200, 200), random.integer(-100, 100), random.integer(-200, 200)}),
                          turn(random.integer(-8, 8)),
                          at({random.integer(-12, 12), random.integer(1, 12), i % 100 == 0 ? 90 : 5})});
        nodes.push_back(node_of(places.back()));
    }
    const BakedAssets all = balls(nodes);
    const BakedAssets one = balls({{}});
    const Assets assets = one.view();
    for (const std::uint32_t threads : {1, 3}) {
        WorldRig rig({{&assets, 700}}, {.width = rig_width, .height = rig_height, .threads = threads});
        for (const Placement& place : places) rig.spawn(0, place);
        for (const Lens& lens :
             {Lens{}, perspective_lens(150, 0.5, 12), perspective_lens(8), orthographic_lens(4, -3, 9)}) {
            for (const Tenths& from : {Tenths{0, 0, 600}, Tenths{30, 20, -10}}) {
                const Frame frame{.camera = looking(from, {}, lens)};
                Studio studio(all, {rig_width, rig_height});
                CHECK(mismatch("world-many", rig.draw(frame), studio.draw(frame)) == "");
                CHECK(rig.stats.objects <= studio.stats().objects);
            }
        }
    }
}

TEST_CASE("thousands of draws come in the same order, and land in the same cells, on any threads") {
    Random random(9);
    for (const std::uint32_t spread : {1U, 300U, 1U << 30}) {
        std::vector<std::uint64_t> keys;
        for (std::uint64_t index = 0; index < 3000; ++index) {
            const std::uint64_t mode = random.below(3);
            keys.push_back((mode << 62) | (std::uint64_t{0x3fffffff - random.below(spread)} << 32) |
                           (index * 7 % 3000));
        }
        std::vector<std::uint64_t> expected = keys;
        std::ranges::sort(expected);
        sort_keys(keys, {});
        CHECK(keys == expected);
    }

    // Each ball covers a square of its own, which a lost draw would leave empty.
    const BakedAssets one = balls({{}}, {.colour = {0, 0, 0, unorm16_one}});
    const Assets assets = one.view();
    WorldRig rig({{&assets, 70 * 70}}, {.width = 140, .height = 140, .threads = 3});
    for (std::int32_t i = 0; i < 70 * 70; ++i)
        rig.spawn(0, {at({(i % 70 * 20) - 690, (i / 70 * 20) - 690, random.integer(-500, 500)})});
    CHECK(pixels_covered(rig.draw({.camera = {.lens = orthographic_lens(70, -60, 60)}})) == 140 * 140);
}

TEST_CASE("a tint is a material's colour, for one instance only") {
    const BakedAssets plain = balls({{}});
    const Assets assets = plain.view();
    const auto expected = [](const Material& material) {
        BakedAssets two = balls({{.translation = at({-20, 0, 0})}});
        add_object(two, ball(2), material, {.translation = at({20, 0, 0})});
        return draw_alone(two, from_front);
    };
    WorldRig rig({{&assets, 2}});
    rig.spawn(0, {at({-20, 0, 0})});
    const Instance right = rig.spawn(0, {at({20, 0, 0})});
    done(rig.world.tint(right, 0xffff8000));
    CHECK(mismatch("tint", rig.draw(from_front), expected({.colour = {65535, 14146, 0, 65535}})) == "");
    done(rig.world.tint(right, 0x8000ffff));
    CHECK(mismatch("tint-clear", rig.draw(from_front),
                   expected({.colour = {0, 65535, 65535, 128 * 257}, .alpha_mode = AlphaMode::blend})) == "");
    done(rig.world.remove(right));
    rig.spawn(0, {at({20, 0, 0})});
    CHECK(mismatch("tint-gone", rig.draw(from_front), expected({})) == "");
}

TEST_CASE("a lamp made at run time, or in an instance's assets, shines as a baked one in its place") {
    const Lamp lamp{.intensity = 3 * q32_one, .node = 1, .colour = {65535, 20000, 0}};
    BakedAssets lit = balls({{}});
    const BakedAssets dark = lit;
    lit.nodes.push_back({.translation = at({15, 10, 15})});
    lit.lamps = {lamp};
    Frame frame = from_front;
    frame.light = {.sun = {}, .exposure = q32_one};
    const Picture expected = draw_alone(lit, frame);
    REQUIRE(count_differing(expected, draw_alone(dark, frame)) > 100);

    BakedAssets torch;
    torch.nodes = {{}, {.translation = at({15, 0, 0})}};
    torch.lamps = {lamp};
    const std::array assets{dark.view(), torch.view()};
    const Lamp first;
    WorldRig rig({{assets.data()}, {.lamp = &first}, {&assets[1]}});
    rig.spawn(0);
    const Instance held = rig.spawn(2, {at({0, 10, 15})});
    CHECK(mismatch("lamp-of-assets", rig.draw(frame), expected) == "");

    frame.light.exposure = 0;
    const Instance made = rig.spawn(1, {at({15, 0, 0})}, {held});
    done(rig.world.set_lamp(made, lamp));
    CHECK(mismatch("lamp-made", rig.draw(frame), expected) == "");
    done(rig.world.set_hidden(held, true));
    CHECK(mismatch("lamp-hidden", rig.draw(frame), draw_alone(dark, frame)) == "");
}

TEST_CASE("each instance has its own animation and time, skin included") {
    const BakedAssets baked = bake(toys());
    const Assets assets = baked.view();
    WorldRig rig({{&assets, 3}}, {.width = rig_width, .height = rig_height, .threads = 2});
    const std::array figures{rig.spawn(0), rig.spawn(0), rig.spawn(0)};
    done(rig.world.animate(figures[0], accepted(find_named(assets, Named::animation, "wave")), -1'750'000));
    done(rig.world.animate(figures[1], 0, 1'750'000, Playback::once));
    const std::array expected{draw_alone(baked, from_front, 250'000), draw_alone(baked, from_front, 1'000'000),
                              draw_alone(baked, from_front)};
    REQUIRE(count_differing(expected[0], expected[1]) > 20);

    // All three are posed together, and then shown one at a time from the same copies.
    const Picture together = rig.draw(from_front);
    for (std::size_t shown = 0; shown < 3; ++shown) {
        for (std::size_t i = 0; i < 3; ++i) done(rig.world.set_hidden(figures[i], i != shown));
        CHECK(mismatch("own-pose", rig.draw(from_front), expected[shown]) == "");
        CHECK(pixels_covered(together) > pixels_covered(expected[shown]));
    }
    done(rig.world.remove(figures[2]));
    done(rig.world.remove(figures[1]));
    rig.spawn(0);
    CHECK(mismatch("pose-gone", rig.draw(from_front), expected[2]) == "");

    WorldRig still({{.assets = &assets, .still = true}});
    CHECK(code_of(still.world.animate(still.spawn(0), 0, 0)) == Error::Code::bad_model);
    CHECK(mismatch("still", still.draw(from_front), expected[2]) == "");
}

TEST_CASE("a named node or mesh is drawn alone, at the origin, and animated") {
    const BakedAssets baked = bake(toys());
    const Assets assets = baked.view();
    const source::Scene centred = toys({0, 0, 0}, {0, 0, 0});
    const auto check = [&](const Model& model, const BakedAssets& expected) {
        WorldRig rig({model});
        const Instance only = rig.spawn(0);
        CHECK(mismatch("excerpt", rig.draw(from_front), draw_alone(expected, from_front)) == "");
        done(rig.world.animate(only, 0, 500'000));
        CHECK(mismatch("excerpt-posed", rig.draw(from_front), draw_alone(expected, from_front, 500'000)) == "");
        CHECK(pixels_covered(rig.draw(from_front)) > 5);
    };
    check({.assets = &assets, .node = "sword"}, baked_without(centred, {body}));
    check({.assets = &assets, .mesh = "blade"}, baked_without(centred, {guard, body}));
    check({.assets = &assets, .node = "hip"}, baked_without(centred, {sword, guard}));
    check({.assets = &assets, .node = "body"}, baked_without(toys(), {sword, guard}));
    check({.assets = &assets, .mesh = "skin"}, baked_without(toys(), {sword, guard}));
}

TEST_CASE("an instance follows the node that it hangs from, and a camera its own") {
    const BakedAssets baked = bake(toys());
    const Assets assets = baked.view();
    WorldRig rig({{.assets = &assets, .node = "hip"}, {.assets = &assets, .node = "sword"}});
    const Instance figure = rig.spawn(0, {at({10, 0, 0})});
    const Instance held = rig.spawn(1, {at({0, 20, 0})}, {figure, accepted(find_named(assets, Named::node, "hand"))});
    const auto place = [&] { return from_vec3(accepted(rig.world.transform(held, guard)).translation); };
    CHECK(place() == std::array{1.0, 2.0, 0.0});
    done(rig.world.animate(figure, 0, 1'000'000, Playback::once));
    CHECK(place()[0] == doctest::Approx(1 + (2 * 0.96)));
    CHECK(place()[1] == doctest::Approx(2 * 0.28));
    CHECK(code_of(rig.world.transform(held, hand)) == Error::Code::not_found);
    CHECK(accepted(rig.world.camera(figure, accepted(find_named(assets, Named::camera, "eye")))).eye ==
          at({10, 0, 50}));
    CHECK(std::string_view(name_of(assets, Named::mesh, 1)) == "skin");
}

TEST_CASE("an instance that jumps, grows or takes another's slot has the right level at once") {
    BakedAssets baked;
    const LevelRecipe fine{.parts = {add_part(baked, ball(3), {})}};
    const LevelRecipe coarse{.parts = {add_part(baked, ball(1), {})}, .error = unit / 4};
    add_object(baked, add_mesh(baked, {.exponent = -unit_bits, .levels = {fine, coarse}}));
    const Assets assets = baked.view();
    WorldRig rig({{&assets, 2}});
    Frame frame;
    const auto triangles = [&] {
        frame.time += 1000;
        rig.draw(frame);
        return rig.stats.triangles;
    };
    const Placement far{at({0, 0, -1000})};
    const Placement near{at({0, 0, -50})};
    rig.spawn(0, far);
    const Instance mover = rig.spawn(0, far);
    CHECK(triangles() == 12 + 12);
    done(rig.world.move(mover, near));
    CHECK(triangles() == 12 + 108);
    done(rig.world.remove(mover));
    const Instance heir = rig.spawn(0, far);
    CHECK(triangles() == 12 + 12);
    CHECK(rig.stats.lod_switches == 0);
    done(rig.world.move(heir, {.position = far.position, .scale = at({150, 150, 150})}));
    CHECK(triangles() == 12 + 108);

    const LodSettings finest{.forced_level = 0};
    WorldRig forced({{.assets = &assets, .lod = &finest}, {&assets}});
    forced.spawn(0, far);
    forced.spawn(1, far);
    forced.draw(frame);
    CHECK(forced.stats.triangles == 108 + 12);
}

TEST_CASE("picking names what each pixel shows, and where it is") {
    const BakedAssets baked = bake(toys());
    const Assets assets = baked.view();
    for (const Lens& lens : {Lens{}, orthographic_lens(3, 1, 20)}) {
        WorldRig rig({{.assets = &assets, .node = "hip"}, {.assets = &assets, .capacity = 2, .node = "guard"}});
        CHECK_FALSE(rig.renderer.pick(0, 0));
        const Instance figure = rig.spawn(0, {.scale = at({40, 10, 10})});
        rig.spawn(1, {at({0, 0, 900})});
        const Instance bar = rig.spawn(1, {.position = at({20, 5, 10}), .scale = at({40, 40, 40})});
        const Frame frame{.camera = looking({10, 20, 70}, {}, lens), .light = {.ambient = unorm16_one}};
        const Painter pixel = pixels_of(rig.draw(frame));
        done(rig.world.remove(bar));
        rig.spawn(1);

        std::array<int, 2> counts{};
        for (std::uint32_t i = 0; i < rig_width * rig_height; i += 3) {
            const Argb colour = pixel(i % rig_width, i / rig_width);
            const std::optional<Hit> hit = rig.renderer.pick(i % rig_width, i / rig_width);
            REQUIRE(hit.has_value() == (colour != (frame.background & 0xffffff)));
            if (!hit) continue;
            const bool is_red = colour >> 16 == 255;
            ++counts[is_red ? 1 : 0];
            CHECK(hit->instance == (is_red ? bar : figure));
            CHECK(hit->node == (is_red ? guard : body));
            CHECK((assets.objects[hit->object].node == hit->node && assets.objects[hit->object].mesh == hit->mesh));
            const auto [x, y, z] = from_vec3(hit->position);
            CHECK(std::abs(z - (is_red ? 1 : 0)) < 0.01);
            CHECK((std::abs(x - (is_red ? 0 : 1)) < (is_red ? 2.01 : 1.01) &&
                   std::abs(y - (is_red ? 0.625 : 1)) < (is_red ? 0.135 : 1.01)));
        }
        CHECK(std::ranges::min(counts) > 10);
        CHECK_FALSE(rig.renderer.pick(rig_width, 0));
    }
    Studio studio(baked, {rig_width, rig_height});
    studio.draw({.camera = looking({-18, 0, 70}, {-18, 0, 0})});
    const std::optional<Hit> hit = studio.renderer().pick(rig_width / 2, rig_height / 2);
    REQUIRE(hit);
    CHECK((!hit->instance && hit->node == body));
    CHECK(from_q32(hit->distance) == doctest::Approx(7).epsilon(0.001));
}

TEST_CASE("a sprite is stretched, multiplied and blended alike by every back end") {
    Random random(5);
    std::vector<Argb> atlas(20 * 9);
    for (Argb& texel : atlas) texel = random.bits();
    const Sprite sprite{&atlas[3], 13, 9, 20};
    const Mark mark{.x = -7, .y = 101, .width = 150, .height = 31, .colour = 0xe0ff8040, .sprite = &sprite};
    const Frame frame{.overlay = {&mark, 1}};
    const Picture expected = paint(160, 140, [&](std::uint32_t x, std::uint32_t y) {
        if (x >= 143 || y < 101 || y >= 132) return frame.background;
        const Argb texel = sprite.pixels[(20 * ((2 * (y - 101) + 1) * 9 / 62)) + ((2 * (x + 7) + 1) * 13 / 300)];
        const auto factor = [&](int shift) {
            return ((texel >> shift) & 255) * ((mark.colour >> shift) & 255) / 65025.0;
        };
        Argb colour = 0;
        for (const int shift : {0, 8, 16})
            colour |= static_cast<Argb>(
                          std::lround(std::lerp((frame.background >> shift) & 255, 255 * factor(shift), factor(24))))
                      << shift;
        return colour;
    });
    const Picture first = WorldRig({}, {160, 140}).draw(frame);
    CHECK(count_differing(first, expected, 1) == 0);
    for (const std::string_view simd : simd_back_ends())
        CHECK(mismatch("sprite", WorldRig({}, {.width = 160, .height = 140, .tile_width = 8, .simd = simd}).draw(frame),
                       first) == "");
}

}  // namespace
}  // namespace multum::test::world_drawing_test
