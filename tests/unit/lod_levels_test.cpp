// Generated, split and authored levels, from the baker to the pixels.
#include <doctest/doctest.h>

#include <set>

#include "bake/silhouette.hpp"
#include "baked_geometry.hpp"
#include "support/pictures.hpp"
#include "support/studio.hpp"

namespace multum::baked {
namespace {

using source::Float3;
using test::Picture;
using test::Studio;

constexpr Argb black = 0;
constexpr Argb red = 0xff0000;
constexpr Argb green = 0x00ff00;
constexpr Argb blue = 0x0000ff;
constexpr RendererConfig small{.width = 64, .height = 64};
constexpr Micros frame_time = 16'667;

Frame looking(const Double3& eye, const Double3& target = {}) {
    return {.camera = *Camera::look_at(to_vec3(eye), to_vec3(target), {}), .background = black};
}

std::size_t count_of(Argb colour, const Picture& picture) {
    const Picture plain = test::paint(picture.width(), picture.height(), [=](auto, auto) { return colour; });
    return (std::size_t{picture.width()} * picture.height()) - test::count_differing(picture, plain);
}

std::span<const Level> levels_of(const BakedAssets& assets, std::uint32_t object) {
    const Mesh& mesh = assets.meshes.at(assets.objects.at(object).mesh);
    return std::span(assets.levels).subspan(mesh.first_level, mesh.level_count);
}

/// Meshes 0, 1 and 2 are red, green and blue squares of side 2 about the origin, facing +Z. It has no nodes.
source::Scene coloured_squares(AlphaMode mode = AlphaMode::opaque) {
    source::Scene scene{.geometries = {sheet(1, [](float u, float v) { return Float3{(2 * u) - 1, (2 * v) - 1, 0}; })}};
    for (std::uint32_t index = 0; index < 3; ++index) {
        scene.materials.push_back({.colour = {0, 0, 0, 1}, .alpha_mode = mode, .unlit = true});
        scene.materials.back().colour.at(index) = 1;
        scene.meshes.push_back({"", {{0, index}}});
    }
    return scene;
}

TEST_CASE("silhouette loss is the share of pixels that differ") {
    source::Scene scene = coloured_squares();
    scene.nodes = {{.mesh = 0, .levels = {1, 2, 4}},
                   {.mesh = 1},
                   {},
                   {.parent = 2, .scale = {0.75, 1, 1}, .mesh = 1},
                   {},
                   {.parent = 4, .translation = {0.5, 0, 0}, .mesh = 1}};
    const BakedAssets assets = bake(scene);
    const std::span levels = levels_of(assets, 0);
    REQUIRE(levels.size() == 4);
    CHECK(levels[1].silhouette_loss == 0);
    CHECK(levels[2].silhouette_loss == doctest::Approx(250).epsilon(0.03));
    CHECK(levels[3].silhouette_loss == doctest::Approx(500).epsilon(0.03));
    // A twentieth of level 0 lies further than this from the narrower square.
    CHECK(std::ldexp(levels[2].error, assets.meshes.back().exponent) == doctest::Approx(0.2).epsilon(0.02));
}

TEST_CASE("no generated step changes the silhouette by more than the limit") {
    source::Geometry hoop = torus(48);
    for (std::size_t index = 0; index < hoop.positions.size(); ++index)
        hoop.positions[index] = source::narrowed(
            source::plus(source::widened(hoop.positions[index]), source::widened(hoop.normals[index]), -0.3));
    source::Scene scene = scene_of({torus(32), hoop, square(8)}, 1);
    scene.meshes[2].primitives = {{0, 1}, {1, 1}, {2, 1}};
    const BakedAssets assets = bake(scene);
    for (std::uint32_t object = 0; object < 3; ++object) {
        const std::span levels = levels_of(assets, object);
        CHECK(levels.back().triangles < levels[0].triangles / 8);
        CHECK(levels.back().silhouette_loss > max_pop);
        for (std::size_t index = 1; index < levels.size(); ++index)
            CHECK(loss_step(levels[index - 1].silhouette_loss, levels[index].silhouette_loss) <= max_pop);
    }
}

TEST_CASE("a terrain is split: far parts coarsen, nothing cracks, and from afar it is one object again") {
    const auto hills = [](float u, float v) {
        return Float3{(200 * u) - 100, std::sin(40 * u) * std::sin(31 * v), 100 - (200 * v)};
    };
    source::Scene scene = scene_of({sheet(128, hills)}, 1);
    scene.materials[1].two_sided = true;
    scene.nodes[0].translation = {1000.3, 0, 0};
    const BakedAssets assets = bake(scene);
    REQUIRE(assets.objects.size() == 5);

    // Every level of a piece keeps every vertex that another piece has too.
    const auto points = [&](const Level& level) {
        std::set<Double3> all;
        for (const Triangle& triangle : triangles(assets, level)) {
            for (const Corner& corner : triangle) all.insert(corner.position);
        }
        return all;
    };
    std::multiset<Double3> finest;
    for (std::uint32_t piece = 1; piece < 5; ++piece) finest.merge(points(levels_of(assets, piece)[0]));
    for (std::uint32_t piece = 1; piece < 5; ++piece) {
        const Mesh& mesh = assets.meshes[assets.objects[piece].mesh];
        CHECK(std::pair(mesh.centre, mesh.exponent) == std::pair(assets.meshes[0].centre, assets.meshes[0].exponent));
        const auto shared = [&](const Level& level) {
            return std::ranges::count_if(points(level), [&](const Double3& point) { return finest.count(point) > 1; });
        };
        CHECK(shared(levels_of(assets, piece).back()) == 129);
    }

    Studio studio(assets, {.width = 160, .height = 120});
    Frame frame = looking({950, 25, 50}, {1000, -25, 0});
    frame.camera.lens.half_height /= 2;
    frame.lod.max_error /= 2;
    CHECK(count_of(black, studio.draw(frame)) == 0);
    frame.camera = looking({910, 3, 90}, {1000, 0, 0}).camera;
    studio.draw(frame);
    CHECK(studio.stats().objects == 4);
    CHECK(studio.stats().objects_per_level[0] == 1);
    CHECK(studio.stats().triangles < 32768 / 2);
    studio.draw(looking({1000, 900, 900}, {1000, 0, 0}));
    CHECK(studio.stats().objects == 1);
    CHECK(studio.stats().triangles < 32768 / 16);
}

TEST_CASE("a compact object is not split") { CHECK(bake(scene_of({torus(128)}, 1)).objects.size() == 1); }

TEST_CASE("authored levels follow their coverages down to nothing, wherever their nodes stand") {
    source::Scene scene = coloured_squares();
    scene.nodes = {{.translation = {7, 0, 0}, .mesh = 0, .levels = {1, 2}, .coverages = {0.5, 0.2, 0.01}},
                   {.translation = {-30, 0, 0}, .mesh = 1},
                   {.translation = {7, 0, 0}, .mesh = 2}};
    scene.nodes.push_back(scene.nodes[0]);
    scene.nodes.back().translation[1] = 900;
    const BakedAssets assets = bake(scene);
    REQUIRE(assets.objects.size() == 2);
    CHECK(assets.objects[0].mesh == assets.objects[1].mesh);
    // The sphere's diameter fills the view at 3.41, so the coverages are reached at 4.83, 7.63 and 34.1.
    for (const auto& [z, colour] :
         {std::pair{4.8, red}, {4.9, green}, {7.6, green}, {7.7, blue}, {34.0, blue}, {34.3, black}}) {
        CHECK(test::pixels_of(Studio(assets, small).draw(looking({7, 0, z}, {7, 0, 0})))(32, 32) == colour);
    }
}

TEST_CASE("a level stands for a group, whose members keep moving and have levels of their own") {
    source::Scene scene = coloured_squares();
    scene.nodes = {{.levels = {4}, .coverages = {0.05}},
                   {.parent = 0, .translation = {-1, 0, 0}, .mesh = 0},
                   {.parent = 0, .translation = {1, 0, 0}, .mesh = 0, .levels = {3}, .coverages = {0.2}},
                   {.parent = 0, .mesh = 1},
                   {.scale = {-2, 1, 1}, .mesh = 2}};
    scene.animations = {{"", {{1, Property::translation, Interpolation::step, {0}, {0, 500, 0}}}}};
    const BakedAssets assets = bake(scene);
    const auto halves = [&](double z, std::uint32_t animation = none) {
        Studio studio(assets, small);
        studio.scene().animate(animation, 0);
        const test::Painter pixel = test::pixels_of(studio.draw(looking({0, 0, z})));
        return std::pair(pixel(28, 32), pixel(35, 32));
    };
    CHECK(halves(5) == std::pair(red, red));
    CHECK(halves(5, 0) == std::pair(black, red));
    CHECK(halves(15) == std::pair(red, green));
    CHECK(halves(30) == std::pair(blue, blue));
}

TEST_CASE("authored levels that cannot be drawn are refused") {
    const auto refuses = [](const char* cause, std::vector<source::Node> nodes) {
        source::Scene scene = coloured_squares();
        scene.nodes = std::move(nodes);
        CHECK_THROWS_WITH(bake(scene), doctest::Contains(cause));
    };
    refuses("does not exist", {{.levels = {1}}});
    refuses("levels of its own", {{.levels = {1}}, {.levels = {0}}});
    refuses("its own ancestor", {{}, {.parent = 0, .levels = {0}}});
    refuses("do not fall", {{.levels = {1}, .coverages = {0.1, 0.2}}, {}});
    refuses("more than 15", {{.levels = std::vector<std::uint32_t>(15, 1)}, {}});
    refuses("its place in the scene is beyond",
            {{.levels = {1}}, {}, {.parent = 1, .scale = {1e8, 1, 1}}, {.parent = 2, .scale = {9, 1, 1}, .mesh = 0}});
    // Within range in the scene, but not in the space of the node that has the levels.
    refuses("a level is beyond", {{.scale = {1e-3, 1, 1}, .levels = {3}},
                                  {.parent = 0, .scale = {1e8, 1, 1}},
                                  {.parent = 1, .scale = {9, 1, 1}, .mesh = 0},
                                  {.mesh = 0}});
}

/// The most pixels that change from one frame to the next, while a creeping camera makes red give way to green.
std::size_t largest_pop(const BakedAssets& assets, Micros fade) {
    Studio studio(assets, small);
    std::optional<Picture> last;
    std::size_t largest = 0;
    for (int index = 0; index < 30; ++index) {
        Frame frame = looking({0, 0, 1.99 + (0.002 * index)});
        frame.time = index * frame_time;
        const LodTable table = *LodTable::from_band(LodMeasure::distance, std::array{to_q32(2)}, 0);
        frame.lod = {
            .interval = 0, .fade = fade, .fade_above = 0, .rule = {.anchor = LodAnchor::centre, .table = &table}};
        const Picture picture = studio.draw(frame);
        CHECK(count_of(red, picture) + count_of(green, picture) == 64 * 64);  // no holes
        if (last) largest = std::max(largest, test::count_differing(picture, *last));
        last = picture;
    }
    CHECK(count_of(green, *last) == 64 * 64);
    return largest;
}

TEST_CASE("a cross-fade has no holes, and spreads a pop over its frames") {
    for (const AlphaMode mode : {AlphaMode::opaque, AlphaMode::cutout, AlphaMode::blend}) {
        for (const bool is_group : {false, true}) {
            source::Scene scene = coloured_squares(mode);
            // Triangles of about a pixel take another path through the rasterizer than large ones.
            scene.geometries.push_back(sheet(64, [](float u, float v) { return Float3{(2 * u) - 1, (2 * v) - 1, 0}; }));
            scene.meshes[is_group ? 1 : 0].primitives[0].geometry = 1;
            scene.nodes = {{.mesh = 0, .levels = {1}}, {.mesh = 1}};
            if (is_group) scene.nodes.push_back({.parent = 0, .mesh = 0});
            const BakedAssets assets = bake(scene);
            CHECK(largest_pop(assets, 0) == 64 * 64);
            CHECK(largest_pop(assets, LodSettings{}.fade) == 64 * 64 / 8);
        }
    }
}

}  // namespace
}  // namespace multum::baked
