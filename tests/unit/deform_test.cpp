#include <doctest/doctest.h>

#include <cmath>

#include <multum/convert.hpp>

#include "bake/transform.hpp"
#include "deform/unit_normal.hpp"
#include "import/gltf_strokes.hpp"
#include "support/allocations.hpp"
#include "support/pictures.hpp"
#include "support/random.hpp"
#include "support/studio.hpp"

namespace multum::test::deform_test {
namespace {

using doctest::Contains;
using source::Double3;

constexpr std::uint32_t side = 96;
constexpr std::uint32_t columns = 12;
constexpr std::uint32_t rows = 20;
enum NodeNumber : std::uint8_t { root, elbow, holder };

/// A flat strip from x = `left` to one unit right of it, and from y = -2 to 2. Its upper half follows joint 1.
/// Target 0 raises a ridge and target 1 shears it.
source::Geometry strip(float left, bool with_normals) {
    source::Geometry strip{.targets = {{}, {}}};
    for (std::uint32_t row = 0; row <= rows; ++row) {
        for (std::uint32_t column = 0; column <= columns; ++column) {
            const float x = left + (static_cast<float>(column) / columns);
            const float y = (4 * static_cast<float>(row) / rows) - 2;
            const float upper = std::clamp(y + 0.5F, 0.0F, 1.0F);
            strip.positions.push_back({x, y, 0});
            strip.influences.push_back({{1, 0}, {3 * upper, 3 - (3 * upper)}});
            strip.targets[0].positions.push_back({0, 0, std::max(0.0F, 0.8F - std::abs(y + 1))});
            strip.targets[1].positions.push_back({y / 4, 0, 0});
            if (with_normals) strip.normals.push_back({0, 0, 1});
            if (with_normals) strip.targets[0].normals.push_back({0, y / 2, 0});
            const std::uint32_t at = (row * (columns + 1)) + column;
            const std::uint32_t above = at + columns + 1;
            if (row < rows && column < columns)
                strip.indices.insert(strip.indices.end(), {at, at + 1, above + 1, at, above + 1, above});
        }
    }
    return strip;
}

/// Two strips of different materials. In one second, animation 0 turns the elbow about x by 1 radian, and takes the
/// weights from 0 and 0 to 1 and -3. Animation 1 carries the root 100 units along x.
source::Scene arm(bool with_normals = true) {
    source::Scene scene{.materials = {{.colour = {1, 0.2F, 0.2F, 1}}, {.colour = {0.2F, 1, 0.2F, 1}}},
                        .geometries = {strip(-1, with_normals), strip(0, with_normals)},
                        .meshes = {{"arm", {{0, 0}, {1, 1}}}}};
    scene.nodes = {{.translation = {0.1, 0, 0}},
                   {.parent = root, .translation = {0, 0.25, 0}},
                   {.mesh = 0, .skin = 0, .weights = {0.5, 0}}};
    scene.skins = {{{root}, {elbow, {{{1, 0, 0, 0}, {0, 1, 0, -0.25}, {0, 0, 1, 0}}}}}};
    constexpr auto linear = Interpolation::linear;
    scene.animations = {
        {"bend",
         {{elbow, Property::rotation, linear, {0, 1}, {0, 0, 0, 1, std::sin(0.5F), 0, 0, std::cos(0.5F)}},
          {holder, Property::weight, linear, {0, 1}, {0, 0, 1, -3}}}},
        {"leave", {{root, Property::translation, linear, {0, 1}, {0, 0, 0, 100, 0, 0}}}}};
    return scene;
}

/// Animation 0, applied to the vertices in floating point.
source::Scene posed_by_hand(source::Scene scene, double time) {
    scene.nodes[elbow].rotation = {std::sin(time / 2), 0, 0, std::cos(time / 2)};
    const source::Matrix base = source::local_matrix(scene.nodes[root]);
    const std::array joints{base, source::product(source::product(base, source::local_matrix(scene.nodes[elbow])),
                                                  scene.skins[0][1].inverse_bind)};
    for (source::Geometry& geometry : scene.geometries) {
        const auto add = [](std::vector<source::Float3>& to, const std::vector<source::Float3>& from, double weight) {
            for (std::size_t i = 0; i < from.size(); ++i)
                to[i] = source::narrowed(source::plus(source::widened(to[i]), source::widened(from[i]), weight));
        };
        add(geometry.positions, geometry.targets[0].positions, time);
        add(geometry.normals, geometry.targets[0].normals, time);
        add(geometry.positions, geometry.targets[1].positions, -3 * time);
        const std::array moved{source::moved(joints[0], geometry), source::moved(joints[1], geometry)};
        source::Geometry still = moved[0];
        for (const auto list : {&source::Geometry::positions, &source::Geometry::normals}) {
            for (std::size_t i = 0; i < (still.*list).size(); ++i) {
                const Double3 lower = source::widened((moved[0].*list)[i]);
                const Double3 towards = source::minus(source::widened((moved[1].*list)[i]), lower);
                (still.*list)[i] =
                    source::narrowed(source::plus(lower, towards, geometry.influences[i].weights[0] / 3));
            }
        }
        geometry = {still.positions, still.normals, {}, {}, still.indices, {}, {}};
    }
    scene.animations.clear();
    return scene;
}

Frame frame_from(const Double3& eye, std::int32_t level = 0) {
    return {.camera = accepted(Camera::look_at(to_vec3(eye), {}, perspective_lens(60))),
            .lod = {.forced_level = level}};
}

Picture drawn(const BakedAssets& assets, double time, const Frame& frame, RendererConfig config = {}) {
    config.width = config.height = side;
    Studio studio(assets, config);
    studio.scene().animate(0, to_micros(time));
    return studio.draw(frame);
}

TEST_CASE("skins and morph targets match a floating-point pose, smooth or flat, and under any scale") {
    const Frame frame = frame_from({1, 1, 5});
    for (const bool with_normals : {true, false}) {
        for (const Double3 scale : {Double3{1, 1, 1}, {-1, 1, 1}, {1.5, 1, 1}}) {
            source::Scene scene = arm(with_normals);
            scene.nodes[root].scale = scale;
            const BakedAssets assets = bake(scene, {.build_levels = false});
            for (const double time : {0.3, 1.0}) {
                const Picture expected = drawn(bake(posed_by_hand(scene, time), {.build_levels = false}), 0, frame);
                CHECK(count_differing(drawn(assets, time, frame), expected, 4) < 8);
                CHECK(count_differing(drawn(assets, 0, frame), expected, 4) > 300);
            }
        }
    }
}

TEST_CASE("points and lines are posed too") {
    for (const Stroke stroke : {Stroke::point, Stroke::line}) {
        source::Scene scene = arm(false);
        scene.materials[0] = {.two_sided = true, .unlit = true, .stroke = stroke};
        scene.meshes[0].primitives.pop_back();
        const source::Float3 start{0, 1, 0};
        const source::Float3 end{stroke == Stroke::line ? 2.0F : 0.0F, 1, 0};
        const source::Float3 lift{-end[0] / 2, end[0] / 2, 0};
        scene.geometries[0] = {.positions = {start, start, end, end},
                               .influences = {4, {{1}, {3}}},
                               .targets = {{{{}, {}, lift, lift}, {}}, {{4, source::Float3{}}, {}}}};
        source::Scene still = posed_by_hand(scene, 1);
        gltf::join_quads(scene.geometries[0], stroke);
        gltf::join_quads(still.geometries[0], stroke);
        const Frame frame = frame_from({1, 1, 5});
        const Picture expected = drawn(bake(still), 0, frame);
        CHECK(count_differing(drawn(bake(scene), 1, frame), expected) == 0);
        CHECK(count_differing(drawn(bake(scene), 0, frame), expected) > 1);
    }
}

TEST_CASE("coarser levels keep the vertices that a pose needs, and close up between materials") {
    const BakedAssets assets = bake(arm());
    const Mesh& mesh = assets.meshes.at(0);
    REQUIRE(mesh.level_count > 2);
    const Picture finest = drawn(assets, 1, frame_from({1, 1, 5}));
    CHECK(count_differing(drawn(assets, 1, frame_from({1, 1, 5}, 1)), finest, 24) < 20);
    for (std::uint32_t level = 0; level < mesh.level_count; ++level) {
        Frame close = frame_from({0, 0, 0.6}, static_cast<std::int32_t>(level));
        const Picture on_blue = drawn(assets, 0.1, close);
        close.background = 0xff000000;
        CHECK(count_differing(drawn(assets, 0.1, close), on_blue) == 0);
    }
}

TEST_CASE("a posed frame depends on no thread count, tile size or earlier frame, and allocates nothing") {
    source::Scene scene = arm();
    scene.nodes.push_back({.mesh = 0, .skin = 0, .weights = {-1, 4}});
    const BakedAssets assets = bake(scene);
    const Frame frame = frame_from({1, 1, 5});
    const Picture expected = drawn(assets, 0.7, frame);
    Studio studio(assets, {.width = side, .height = side, .threads = 3, .tile_width = 16, .tile_height = 8});
    for (const auto& [time, level] : {std::pair{0.2, 0}, {0.7, 2}}) {
        studio.scene().animate(0, to_micros(0.7));
        studio.draw(frame);
        studio.scene().animate(0, to_micros(time));
        CHECK(count_differing(studio.draw(frame_from({1, 1, 5}, level)), expected) > 0);
        Picture picture(side, side, Format::xrgb8888);
        const std::size_t before = allocation_count();
        studio.scene().animate(0, to_micros(0.7));
        accepted(studio.renderer().draw(studio.scene(), frame, picture.target()));
        CHECK(allocation_count() == before);
        CHECK(mismatch("deform", picture, expected) == "");
    }
}

TEST_CASE("bounds, culling and levels follow the pose") {
    const BakedAssets assets = bake(arm());
    Studio studio(assets, {.width = side, .height = side});
    for (const double time : {0.0, 0.5, 1.0}) {
        studio.scene().animate(0, to_micros(time));
        const Double3 low = from_vec3(studio.scene().bounds().low);
        const Double3 high = from_vec3(studio.scene().bounds().high);
        CHECK(source::length(source::minus(high, low)) < 5 + (4 * time));
        bool holds = true;
        for (const source::Geometry& geometry : posed_by_hand(arm(), time).geometries) {
            for (const source::Float3& point : geometry.positions) {
                for (std::size_t i = 0; i < 3; ++i) holds = holds && point[i] >= low[i] && point[i] <= high[i];
            }
        }
        CHECK(holds);
    }
    studio.scene().animate(1, to_micros(1));
    CHECK(from_q32(studio.scene().bounds().low[0]) == doctest::Approx(99).epsilon(1e-4));
    studio.draw(frame_from({0, 0, 2}, -1));
    CHECK(studio.stats().objects == 0);

    // From beyond the root's goal, it comes near. The two levels of each fade are posed side by side.
    Frame frame = frame_from({101.5, 0, 0.5}, -1);
    frame.lod.fade_above = 0;
    std::vector<std::uint64_t> triangles;
    for (; frame.time <= 1'500'000; frame.time += 50'000) {
        studio.scene().animate(1, frame.time);
        studio.draw(frame);
        triangles.push_back(studio.stats().triangles);
    }
    CHECK(triangles.front() < triangles.back());
    CHECK(std::ranges::max(triangles) > triangles.back());
}

TEST_CASE("weights take every interpolation, and return to rest") {
    source::Scene scene = arm();
    scene.animations = {
        {"", {{holder, Property::weight, Interpolation::step, {0, 2}, {0.25, 1, 1, 0}}}},
        {"", {{holder, Property::weight, Interpolation::cubic, {0, 2}, {9, 9, 0, 1, 1, 0, 0, 2, 1, 3, 9, 9}}}}};
    const BakedAssets assets = bake(scene, {.build_levels = false});
    Studio studio(assets, {.width = side, .height = side});
    const auto weights_in = [&](std::uint32_t animation) {
        studio.scene().animate(animation, to_micros(1));
        return std::pair(from_q32(studio.scene().weights()[0]), from_q32(studio.scene().weights()[1]));
    };
    CHECK(weights_in(0) == std::pair(0.25, 1.0));
    CHECK(weights_in(1) == std::pair(0.75, 1.5));
    CHECK(weights_in(none) == std::pair(0.5, 0.0));
}

TEST_CASE("a triangle that is a point at rest can open, and extreme poses stay in range") {
    source::Scene scene = arm();
    scene.geometries[0] = {
        .positions = {{}, {}, {}}, .indices = {0, 1, 2}, .targets = {{{{}, {2, 0, 0}, {0, 2, 0}}, {}}}};
    scene.meshes[0].primitives.pop_back();
    const Frame frame = frame_from({0, 0, 5});
    CHECK(count_differing(drawn(bake(scene), 1, frame), drawn(bake(scene), 0, frame)) > 400);

    const Picture empty = drawn(bake({}), 0, frame);
    for (const double scale : {0.0, 1e-9, 5e8}) {
        scene = arm();
        scene.nodes[root].scale = scene.nodes[elbow].scale = {scale, scale, scale};
        scene.animations[0].tracks[1].values = {5e8, -5e8, 5e8, -5e8};
        const Picture picture = drawn(bake(scene, {.build_levels = false}), 1, frame);
        if (scale < 1) CHECK(count_differing(picture, empty) == 0);
    }
}

TEST_CASE("the baker names what is wrong with a skin or morph target") {
    const auto baked_after = [](void (*change)(source::Scene&)) {
        source::Scene scene = arm();
        change(scene);
        return bake(scene, {.build_levels = false});
    };
    CHECK_THROWS_WITH(baked_after([](auto& s) { s.skins[0].pop_back(); }), Contains("a joint that its skin lacks"));
    CHECK_THROWS_WITH(baked_after([](auto& s) { s.skins[0][0].node = 9; }), Contains("joints does not exist"));
    CHECK_THROWS_WITH(baked_after([](auto& s) { s.skins[0][0].inverse_bind[0][0] = NAN; }), Contains("NaN"));
    CHECK_THROWS_WITH(baked_after([](auto& s) { s.geometries[0].influences[0].weights[0] = -1; }),
                      Contains("negative"));
    CHECK_THROWS_WITH(baked_after([](auto& s) { s.geometries[0].targets[0].normals.pop_back(); }), Contains("length"));
    CHECK_THROWS_WITH(baked_after([](auto& s) { s.nodes[holder].weights.pop_back(); }), Contains("differ in number"));
    CHECK_THROWS_WITH(baked_after([](auto& s) { s.nodes.push_back({.mesh = 0, .skin = 0}); }),
                      Contains("fewer weights"));
    CHECK_THROWS_WITH(baked_after([](auto& s) { s.nodes.resize(100'000, source::Node(s.nodes[holder])); }),
                      Contains("1 GiB"));
}

TEST_CASE("a posed normal is rounded rightly to a length of 127, at any scale") {
    Random random(1);
    double worst = 0;
    for (int i = 0; i < 20'000; ++i) {
        const auto component = [&] {
            return std::int64_t{random.integer(-9999, 9999)} * (std::int64_t{1} << (i % 45));
        };
        const Wide3 vector{component(), i % 3 == 0 ? 0 : component(), i % 5 == 0 ? 0 : component()};
        const double length = std::hypot(vector[0], vector[1], vector[2]);
        const Narrow3 normal = unit_normal(vector);
        for (std::size_t axis = 0; length > 0 && axis < 3; ++axis)
            worst = std::max(worst, std::abs(normal[axis] - (127 * static_cast<double>(vector[axis]) / length)));
    }
    CHECK(worst < 0.6);
    CHECK(unit_normal({}) == Narrow3{0, 0, 127});
}

}  // namespace
}  // namespace multum::test::deform_test
