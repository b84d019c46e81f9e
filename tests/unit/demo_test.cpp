#include "demo/demo.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <limits>
#include <string>

#include "bake/bake.hpp"
#include "demo/shapes.hpp"

namespace multum::demo::demo_test {
namespace {

const source::Scene& small_scene() {
    static const source::Scene scene = make_scene(Preset::small, default_seed);
    return scene;
}

bool same_layout(const source::Scene& first, const source::Scene& second) {
    return std::ranges::equal(first.nodes, second.nodes, [](const source::Node& a, const source::Node& b) {
        return a.mesh == b.mesh && a.translation == b.translation && a.rotation == b.rotation && a.scale == b.scale;
    });
}

const source::Geometry& first_geometry(const source::Scene& scene, const source::Node& node) {
    return scene.geometries[scene.meshes[node.mesh].primitives.front().geometry];
}

std::size_t triangles_shown(const source::Scene& scene) {
    std::size_t count = 0;
    for (const source::Node& node : scene.nodes) {
        if (node.mesh == none) continue;
        for (const source::Primitive& primitive : scene.meshes[node.mesh].primitives) {
            count += scene.geometries[primitive.geometry].indices.size() / 3;
        }
    }
    return count;
}

std::vector<Vec> camera_positions(const source::Scene& scene) {
    std::vector<Vec> eyes;
    for (const source::Track& track : scene.animations.front().tracks) {
        if (!scene.nodes[track.node].lens || track.property != Property::translation) continue;
        for (std::size_t index = 0; index < track.values.size(); index += 3) {
            eyes.push_back({track.values[index], track.values[index + 1], track.values[index + 2]});
        }
    }
    return eyes;
}

TEST_CASE("demo: the seed alone decides the scene") {
    const source::Scene again = make_scene(Preset::small, default_seed);
    CHECK(same_layout(again, small_scene()));
    CHECK(std::ranges::equal(again.geometries, small_scene().geometries, {}, &source::Geometry::positions,
                             &source::Geometry::positions));
    CHECK(again.images.back()().texels == small_scene().images.back()().texels);
    CHECK_FALSE(same_layout(make_scene(Preset::small, default_seed + 1), small_scene()));
}

TEST_CASE("demo: the full preset has the small one's layout, and about 8.5 million triangles") {
    const source::Scene full = make_scene(Preset::full, default_seed);
    CHECK(same_layout(full, small_scene()));
    CHECK(static_cast<double>(full.nodes.size()) == doctest::Approx(300).epsilon(0.1));
    CHECK(static_cast<double>(triangles_shown(full)) == doctest::Approx(8.5e6).epsilon(0.05));
    CHECK(triangles_shown(small_scene()) < triangles_shown(full) / 10);
}

TEST_CASE("demo: every track ends as it starts") {
    REQUIRE(small_scene().animations.size() == 1);
    CHECK(small_scene().animations.front().tracks.size() == 3);
    for (const source::Track& track : small_scene().animations.front().tracks) {
        CHECK(track.seconds.back() == loop_seconds);
        const std::size_t components = track.values.size() / track.seconds.size();
        for (std::size_t index = 0; index < components; ++index) {
            CHECK(track.values[track.values.size() - components + index] == doctest::Approx(track.values[index]));
        }
    }
}

TEST_CASE("demo: the camera moves smoothly and stays clear of the ground") {
    const source::Scene scene = make_scene(Preset::small, std::numeric_limits<std::uint32_t>::max());
    std::vector<Vec> eyes = camera_positions(scene);
    REQUIRE(eyes.size() > 100);
    eyes.push_back(eyes[1]);  // across the loop's joint
    float sharpest_bend = 0;
    for (std::size_t key = 2; key < eyes.size(); ++key) {
        sharpest_bend = std::max(sharpest_bend, length(eyes[key] - (eyes[key - 1] * 2) + eyes[key - 2]));
    }
    CHECK(sharpest_bend < 0.05F);

    float least_height = std::numeric_limits<float>::max();
    for (const source::Node& node : scene.nodes) {
        if (node.name != "ground") continue;
        for (const source::Float3& point : first_geometry(scene, node).positions) {
            for (std::size_t key = 0; key < eyes.size(); key += 4) {
                const Vec offset = eyes[key] - to_vec(point);
                if (length(offset.x, offset.z) < 4) least_height = std::min(least_height, offset.y);
            }
        }
    }
    CHECK(least_height > 1.5F);
    CHECK(least_height < 6);
}

TEST_CASE("demo: the small preset bakes into 10 MB, with levels for trees, rocks and buildings") {
    const BakedAssets baked = bake(small_scene());
    CHECK(baked.cameras.size() == 1);
    CHECK(baked.textures.size() >= 40);
    CHECK(4 * (baked.texels.size() + baked.cluster_words.size()) < 10'000'000);
    for (const std::string name : {"oak", "cypress", "rock", "house", "church"}) {
        CAPTURE(name);
        const auto mesh =
            std::ranges::find_if(baked.meshes, [&](const Mesh& m) { return name == &baked.names[m.name]; });
        REQUIRE(mesh != baked.meshes.end());
        CHECK(mesh->level_count >= 3);
    }
}

}  // namespace
}  // namespace multum::demo::demo_test
