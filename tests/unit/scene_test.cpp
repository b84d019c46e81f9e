#include <doctest/doctest.h>

#include <vector>

#include <multum/convert.hpp>
#include <multum/scene.hpp>

namespace multum {
namespace {

bool is_near(const Vec3& actual, const std::array<double, 3>& expected) {
    const auto point = from_vec3(actual);
    return std::hypot(point[0] - expected[0], point[1] - expected[1], point[2] - expected[2]) < 1e-6;
}

/// A chain of three nodes a unit apart along X, and a node on its own. Keys are at 1 and 3 seconds.
struct Rig {
    std::vector<Node> nodes{
        {}, {.translation = {q32_one, 0, 0}, .parent = 0}, {}, {.translation = {q32_one, 0, 0}, .parent = 1}};
    std::array<Packed<Micros>, 2> times{1'000'000, 3'000'000};
    std::vector<Packed<Q32>> values;
    std::vector<Track> tracks;
    std::array<Animation, 1> animations{};
    Mesh mesh{.centre = {0, q32_one, 0}, .exponent = -15, .radius = 4 << 15, .bounds = {.half = {1, 2, 3}}};
    Object object{.node = 3};
    std::vector<std::byte> memory;

    void add(std::uint32_t node, Property property, Interpolation interpolation, const std::vector<double>& keys) {
        tracks.push_back({node, 0, static_cast<std::uint32_t>(values.size()), 2, property, interpolation});
        for (const double key : keys) values.emplace_back(to_q32(key));
        ++animations[0].track_count;
    }

    Scene create() {
        const Assets assets{.meshes = {&mesh, 1},
                            .nodes = nodes,
                            .objects = {&object, 1},
                            .key_times = times,
                            .key_values = values,
                            .tracks = tracks,
                            .animations = animations};
        memory.resize(Scene::memory_needed(assets));
        CHECK(!Scene::create(assets, std::span(memory).subspan(1)));
        return *Scene::create(assets, memory);
    }
};

TEST_CASE_FIXTURE(Rig, "tracks move descendants, hold their ends and return to rest") {
    add(0, Property::rotation, Interpolation::linear, {0, 0, 0, 1, 0, 0, 1, 1});
    add(1, Property::scale, Interpolation::step, {2, 2, 2, 5, 5, 5});
    add(1, Property::translation, Interpolation::linear, {1, 0, 0, 5, 0, 0});
    Scene scene = create();
    scene.animate(0, 1'500'000);
    CHECK(is_near(scene.world()[3].translation,
                  {4 * std::cos(std::numbers::pi / 8), 4 * std::sin(std::numbers::pi / 8), 0}));
    CHECK(scene.world()[2] == Affine{});
    scene.animate(0, INT64_MIN);
    CHECK(is_near(scene.world()[3].translation, {3, 0, 0}));
    scene.animate(0, INT64_MAX);
    CHECK(is_near(scene.world()[3].translation, {0, 10, 0}));
    CHECK(is_near(scene.bounds().high, {5, 15, 15}));
    scene.animate(none, 0);
    CHECK(scene.world()[3] == Affine{.translation = {2 * q32_one, 0, 0}});
    CHECK(is_near(scene.bounds().low, {1, -1, -3}));
}

TEST_CASE_FIXTURE(Rig, "a cubic track follows its tangents") {
    // (s^3, s, 0) for s from 0 to 2 seconds.
    add(2, Property::translation, Interpolation::cubic, {9, 9, 9, 0, 0, 0, 0, 1, 0, 12, 1, 0, 8, 2, 0, 9, 9, 9});
    Scene scene = create();
    scene.animate(0, 2'500'000);
    CHECK(is_near(scene.world()[2].translation, {3.375, 1.5, 0}));
}

TEST_CASE_FIXTURE(Rig, "animating leaves static nodes unread") {
    add(1, Property::translation, Interpolation::step, {7, 0, 0, 7, 0, 0});
    Scene scene = create();
    nodes[0].translation = nodes[2].translation = {0, q32_one, 0};
    scene.animate(0, 0);
    CHECK(is_near(scene.world()[3].translation, {8, 0, 0}));
    CHECK(scene.world()[2] == Affine{});
}

TEST_CASE("cameras are orthonormal in every pose") {
    const Camera side = *Camera::look_at(to_vec3({5, 0, 0}), {}, {});
    CHECK(side.right == Direction{0, 0, -q30_one});
    CHECK(side.up == Direction{0, q30_one, 0});
    for (const Q32 y : {Q32{1}, INT64_MIN}) CHECK(Camera::look_at({0, y, 0}, {}, {})->up == Direction{0, 0, -q30_one});
    CHECK(Camera::look_at({}, {}, {}).error().code == Error::Code::bad_camera);
    const Camera rolled = Camera::placed({.linear = to_linear({{{0, -3, 0}, {7, 0, 0}, {0, 0, 0.1}}})}, {});
    CHECK(rolled.right == Direction{0, q30_one, 0});
    CHECK(rolled.up == Direction{-q30_one, 0, 0});
    CHECK(Camera::placed({.linear = {.rows = {}}}, {}).back == Camera{}.back);
}

}  // namespace
}  // namespace multum
