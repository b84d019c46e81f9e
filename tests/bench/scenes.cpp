#include <numbers>
#include <random>

#include "bench/inputs.hpp"
#include "support/patterns.hpp"
#include "unit/baked_geometry.hpp"

namespace multum::bench {
namespace {

using Kind = Recipe::Kind;

constexpr float clip_seconds = 60;
constexpr double sixty_degree_lens = std::numbers::inv_sqrt3;

std::uint32_t cells_for(std::uint32_t triangles) { return static_cast<std::uint32_t>(std::sqrt(triangles / 2.0)); }

std::uint32_t add_node(source::Scene& scene, source::Node node) {
    scene.nodes.push_back(std::move(node));
    return static_cast<std::uint32_t>(scene.nodes.size() - 1);
}

/// Goes to and fro between two values, each way in a second.
void add_swing(source::Scene& scene, std::uint32_t node, Property property, const std::vector<float>& from,
               const std::vector<float>& to, int swings = static_cast<int>(clip_seconds)) {
    source::Track track{.node = node, .property = property};
    for (int key = 0; key <= swings; ++key) {
        const std::vector<float>& value = key % 2 == 0 ? from : to;
        track.seconds.push_back(clip_seconds * static_cast<float>(key) / static_cast<float>(swings));
        track.values.insert(track.values.end(), value.begin(), value.end());
    }
    scene.animations[0].tracks.push_back(std::move(track));
}

/// 5 units up and looking 40 degrees down, so that ground within 40 units fills the view.
void add_flying_camera(source::Scene& scene) {
    const std::uint32_t camera = add_node(scene, {.translation = {0, 5, 0},
                                                  .rotation = {-0.342, 0, 0, 0.940},
                                                  .lens = {{.half_height = sixty_degree_lens, .near = 0.1}}});
    add_swing(scene, camera, Property::translation, {-1, 5, 0}, {1, 5, -1});
}

void add_grounds(source::Scene& scene, std::uint32_t triangles, std::uint32_t count, float phase) {
    source::Geometry ground = baked::sheet(cells_for(triangles), [&](float u, float v) {
        return source::Float3{(80 * u) - 40, 0.3F * std::sin((30 * u) + phase) * std::cos(20 * v), 2 - (42 * v)};
    });
    ground.normals.assign(ground.positions.size(), {0, 1, 0});
    for (source::Float2& uv : ground.uvs) uv = {20 * uv[0], 10 * uv[1]};
    scene.geometries.push_back(std::move(ground));
    for (std::uint32_t layer = 0; layer < count; ++layer) {
        const double share = static_cast<double>(layer) / count;
        add_node(scene, {.translation = {3 * share, share, share}, .mesh = 0});
    }
    add_flying_camera(scene);
}

/// The rings cover as much of the view however many there are.
void add_crowd(source::Scene& scene, const Recipe& recipe, std::mt19937& random) {
    scene.geometries.push_back(baked::torus(6));
    std::uniform_real_distribution<double> spread(-1, 1);
    const double size = 4 / std::sqrt(recipe.count);
    for (std::uint32_t i = 0; i < recipe.count; ++i) {
        const std::uint32_t node =
            add_node(scene, {.translation = {5 * spread(random), spread(random), -8 + (4 * spread(random))},
                             .scale = {size, size, size},
                             .mesh = 0});
        if (recipe.kind == Kind::dancers) add_swing(scene, node, Property::rotation, {0, 0, 0, 1}, {0, 1, 0, 0}, 4);
    }
    add_flying_camera(scene);
}

void add_skin(source::Scene& scene, std::uint32_t ring) {
    constexpr std::uint16_t joints = 32;
    scene.nodes[ring].skin = 0;
    scene.skins.emplace_back();
    for (std::uint16_t joint = 0; joint < joints; ++joint) {
        const std::uint32_t node = add_node(scene, {});
        scene.skins[0].push_back({.node = node});
        add_swing(scene, node, Property::rotation, {0, 0, 0, 1}, {0.1F * std::sin(0.4F * joint), 0, 0, 1});
    }
    source::Geometry& geometry = scene.geometries[0];
    for (const source::Float2& uv : geometry.uvs) {
        const float place = uv[0] * joints;
        const float past = place - std::floor(place);
        const auto joint = [&](int step) {
            return static_cast<std::uint16_t>((static_cast<int>(place) + step) % joints);
        };
        geometry.influences.push_back({{joint(0), joint(1), joint(2), joint(3)}, {1 - past, 2 - past, 1 + past, past}});
    }
}

void add_morphs(source::Scene& scene, std::uint32_t ring) {
    source::Geometry& geometry = scene.geometries[0];
    for (const float waves : {6.0F, 12.0F, 19.0F, 25.0F}) {
        source::MorphTarget& target = geometry.targets.emplace_back();
        for (const source::Float2& uv : geometry.uvs)
            target.positions.push_back({0, 0, 0.1F * std::sin(waves * uv[0])});
    }
    scene.nodes[ring].weights.assign(4, 0);
    add_swing(scene, ring, Property::weight, {1, 0.1F, 1, 0.1F}, {0.1F, 1, 0.1F, 1});
}

void add_ring(source::Scene& scene, const Recipe& recipe) {
    scene.geometries.push_back(baked::torus(cells_for(recipe.count)));
    const std::uint32_t ring = add_node(scene, {.mesh = 0});
    if (recipe.kind == Kind::skinned) add_skin(scene, ring);
    if (recipe.kind == Kind::morphed) add_morphs(scene, ring);
    if (recipe.kind == Kind::ring) add_swing(scene, ring, Property::rotation, {0, 0, 0, 1}, {0.2F, 0.3F, 0, 0.93F});
    add_node(scene, {.translation = {0, 0, 4}, .lens = {{.half_height = sixty_degree_lens, .near = 0.1}}});
}

}  // namespace

source::Scene make_scene(const Recipe& recipe, std::uint32_t seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> spread(-3, 3);
    source::Scene scene{.materials = {{.alpha_mode = recipe.alpha, .roughness = 0.4F}},
                        .meshes = {{"mesh", {{0, 0}}}},
                        .animations = {{}}};
    if (recipe.texture_side != 0) {
        scene.images.emplace_back([side = recipe.texture_side, seed] { return test::patchwork(side, side, seed); });
        scene.materials[0].image = 0;
    }
    if (recipe.emits) {
        scene.materials[0].emission = {0.2F, 0.1F, 0};
        scene.materials[0].emission_image = 0;
    }
    switch (recipe.kind) {
        case Kind::ground:
            add_grounds(scene, recipe.count, 1, static_cast<float>(spread(random)));
            break;
        case Kind::layers:
            add_grounds(scene, Recipe{}.count, recipe.count, static_cast<float>(spread(random)));
            break;
        case Kind::crowd:
        case Kind::dancers:
            add_crowd(scene, recipe, random);
            break;
        default:
            add_ring(scene, recipe);
    }
    for (std::uint32_t i = 0; i < recipe.lamps; ++i)
        add_node(scene, {.translation = {spread(random), spread(random), 3}, .lamp = {{.intensity = 2}}});
    return scene;
}

}  // namespace multum::bench
