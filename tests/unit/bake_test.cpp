#include <doctest/doctest.h>

#include <map>
#include <random>
#include <set>

#include <multum/thread_pool.hpp>

#include "bake/tables.hpp"
#include "baked_geometry.hpp"

namespace multum::baked {
namespace {

using Edge = std::pair<Double3, Double3>;

/// Edges that no other triangle runs back along.
std::set<Edge> open_edges(const std::vector<Triangle>& all) {
    std::map<Edge, int> balance;
    for (const Triangle& triangle : all) {
        for (std::size_t k = 0; k < 3; ++k) {
            ++balance[{triangle[k].position, triangle[(k + 1) % 3].position}];
            --balance[{triangle[(k + 1) % 3].position, triangle[k].position}];
        }
    }
    std::set<Edge> open;
    for (const auto& [edge, count] : balance) {
        if (count > 0) open.insert(edge);
    }
    return open;
}

double area(const std::vector<Triangle>& all) {
    double sum = 0;
    for (const Triangle& triangle : all) sum += length(facing(triangle)) / 2;
    return sum;
}

double mean_cluster_vertices(const BakedAssets& assets) {
    double vertices = 0;
    double clusters = 0;
    for_each_cluster(assets, assets.parts[0].root, [&](TreeLink link) {
        vertices += header(assets, link).vertex_count;
        ++clusters;
    });
    return vertices / clusters;
}

/// Separate triangles scattered through a unit cube.
source::Geometry leaves(std::uint32_t count) {
    std::mt19937 random(2);
    const auto coordinate = [&random] { return static_cast<float>(random() % 1000) / 1000; };
    source::Geometry geometry;
    for (std::uint32_t first = 0; first < 3 * count; first += 3) {
        const source::Float3 at{coordinate(), coordinate(), coordinate()};
        geometry.positions.insert(geometry.positions.end(),
                                  {at, {at[0] + 0.05F, at[1], at[2]}, {at[0], at[1] + 0.05F, at[2]}});
        geometry.indices.insert(geometry.indices.end(), {first, first + 1, first + 2});
    }
    return geometry;
}

bool holds(const Bounds& box, const Triangle& triangle) {
    return std::ranges::all_of(triangle, [&](const Corner& corner) {
        const auto within = [&](std::size_t axis) {
            return std::abs(std::ldexp(corner.position[axis], -box_unit_bits) - box.centre[axis]) <= box.half[axis];
        };
        return within(0) && within(1) && within(2);
    });
}

/// Counts the triangles below a lane that stick out of its box, or that its cone could cull while they face the eye.
std::ptrdiff_t escapes(const BakedAssets& assets, const Branch& branch, std::size_t lane) {
    Bounds box;
    Double3 axis{};
    for (std::size_t k = 0; k < 3; ++k) {
        box.centre[k] = branch.centre[k][lane];
        box.half[k] = branch.half[k][lane];
        axis[k] = branch.cone_axis[k][lane];
    }
    return std::ranges::count_if(triangles(assets, branch.children[lane]), [&](const Triangle& triangle) {
        const Double3 normal = facing(triangle);
        const bool in_cone =
            dot(axis, normal) >= 0 && length(cross(axis, normal)) <= branch.cone_cutoff[lane] * length(normal);
        return !holds(box, triangle) || (!in_cone && branch.cone_cutoff[lane] != 127);
    });
}

TEST_CASE("integer vertices come back exactly, from narrow and wide clusters") {
    std::mt19937 random(3);
    BakedAssets assets;
    for (const int bits : {15, 16, 17, 23}) {
        Surface surface{.has_uvs = true, .has_colours = bits % 2 == 1};
        const auto number = [&] { return static_cast<std::int32_t>(random() % (1U << bits)) - (1 << 22); };
        std::set<std::tuple<Double3, double, double, int>> expected;
        for (std::uint32_t index = 0; index < 3 * 45; ++index) {
            Vertex vertex{{number() * 64, number() * 64, number() * 64}, {number(), number()}, {0, -127, 0, 0}};
            if (surface.has_colours) vertex.colour[3] = static_cast<std::uint8_t>(index);
            surface.vertices.push_back(vertex);
            surface.indices.push_back(index);
            const auto [x, y, z] = vertex.position;
            expected.emplace(Double3{1.0 * x, 1.0 * y, 1.0 * z}, std::ldexp(vertex.uv[1], -18), -1, vertex.colour[3]);
        }
        CHECK(group_in_order(surface) == Grouping{21, 42, 45});
        const TreeRoot tree = add_tree(assets, build_tree(surface, group_in_order(surface)));
        decltype(expected) found;
        for (const Triangle& triangle : triangles(assets, tree.link)) {
            for (const Corner& corner : triangle)
                found.emplace(corner.position, corner.uv[1], corner.normal[1], corner.colour[3]);
        }
        CHECK(found == expected);
        const TreeLink last = std::ranges::max(assets.branches.back().children, {}, &TreeLink::value);
        CHECK(header(assets, last).has(Cluster::wide_positions) == (bits > 16));
        CHECK(last.index() + ClusterLayout(header(assets, last)).words + cluster_tail_words ==
              assets.cluster_words.size());
        CHECK_THROWS_WITH(build_tree(surface, {45}), doctest::Contains("at most 64 vertices"));
    }
}

TEST_CASE("boxes and cones hold every triangle below them, and most cones of a gentle surface cull") {
    const source::Geometry hills =
        sheet(60, [](float u, float v) { return source::Float3{u, v, std::sin(9 * u * v) / 20}; });
    const BakedAssets assets = bake(scene_of({hills, torus(40), leaves(500)}, 1));
    for (const Branch& branch : assets.branches) {
        for (std::size_t lane = 0; lane < branch.count; ++lane) CHECK(escapes(assets, branch, lane) == 0);
    }
    const Branch& root = assets.branches.at(assets.parts[0].root.index());
    CHECK(root.children[0].is_branch());
    CHECK(std::ranges::max(root.cone_cutoff) < 90);
    for (const Mesh& mesh : assets.meshes) {
        CHECK(std::ranges::max(mesh.bounds.half) >= 1 << 13);
        for (const Level& level : std::span(assets.levels).subspan(mesh.first_level, mesh.level_count)) {
            const std::vector<Triangle> all = triangles(assets, level);
            CHECK(all.size() == level.triangles);
            CHECK(std::ranges::all_of(all, [&](const Triangle& triangle) {
                return holds(mesh.bounds, triangle) && holds(assets.parts[level.first_part].bounds, triangle) &&
                       length(triangle[0].position) <= mesh.radius;
            }));
        }
    }
}

TEST_CASE("clusters are full for smooth, flat-shaded and scattered triangles") {
    source::Geometry faceted = torus(40);
    faceted.normals.clear();
    for (const source::Geometry& geometry : {torus(40), faceted, leaves(1000)}) {
        CHECK(mean_cluster_vertices(bake(scene_of({geometry}), {.build_levels = false})) > 58);
    }
}

TEST_CASE("positions keep their precision at any size and place, and neighbours share their border") {
    for (const auto& [size, start] : {std::pair(1e-3F, 0.0F), {1.0F, -0.37F}, {3.0F, 1e6F}, {1e8F, 12345.0F}}) {
        const auto tile = [&](float column) {
            return sheet(
                1, [=](float u, float v) { return source::Float3{start + ((column + u) * size), v * size, start}; });
        };
        const BakedAssets assets = bake(scene_of({tile(0), tile(1)}));
        std::set<Double3> points;
        for (const Mesh& mesh : assets.meshes) {
            for (const Triangle& triangle : triangles(assets, assets.levels[mesh.first_level])) {
                for (const Corner& corner : triangle) points.insert(in_node_space(mesh, corner.position));
            }
        }
        CHECK(points.size() == 6);
        CHECK(length(minus(*points.rbegin(), {start + (2 * size), size, start})) <= size * 0x1p-23);
    }
}

TEST_CASE("vertices are welded and repaired, and store only what is drawn") {
    const source::Geometry geometry{
        .positions = {{0, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 1}, {0, 1, 0}, {0, 1, 1}, {9e6, 0, 0}},
        .normals = {{0, 0, 0}, {1e-30F, 0, 0}, {5, 0, 0}, {1, 0, 0}, {}, {}, {}},
        .uvs = {{-9000, 0}, {0.5, 0}, {}, {}, {0.5, 0}, {}, {}},
        .colours = std::vector<source::Float4>(7, {1, 1, 2, 1}),
        .indices = {0, 1, 2, 3, 4, 5, 2, 3, 5}};
    const BakedAssets plain = bake(scene_of({geometry}, 1));
    const Cluster cluster = header(plain, plain.parts[0].root);
    CHECK(std::tuple(cluster.vertex_count, cluster.triangle_count, cluster.flags & ~Cluster::wide_positions) ==
          std::tuple(4, 2, 0));

    source::Scene scene = scene_of({geometry});
    scene.geometries[0].colours[0] = {0.25, 0, 1, 0.2F};
    const BakedAssets textured = bake(scene);
    std::set<std::tuple<double, Double3, std::array<int, 4>>> found;
    for (const Triangle& triangle : triangles(textured, textured.levels[0])) {
        for (const Corner& corner : triangle) found.emplace(corner.uv[0], corner.normal, corner.colour);
    }
    const std::array white{255, 255, 255, 255};
    CHECK(found ==
          decltype(found){{-9000, {1, 0, 0}, {128, 0, 255, 51}}, {0, {1, 0, 0}, white}, {0.5, {1, 0, 0}, white}});
}

TEST_CASE("levels shrink, stay closed, keep their seams and lie about their error from the surface") {
    source::Geometry faceted = torus(32);
    faceted.normals.clear();
    source::Geometry exported;  // with a normal stored for each face
    for (const std::uint32_t index : faceted.indices) {
        exported.normals.push_back(faceted.positions[faceted.indices[exported.indices.size() / 3 * 3]]);
        exported.indices.push_back(static_cast<std::uint32_t>(exported.positions.size()));
        exported.positions.push_back(faceted.positions[index]);
        exported.uvs.push_back(faceted.uvs[index]);
    }
    for (const source::Geometry& geometry : {torus(32), faceted, exported}) {
        const BakedAssets assets = bake(scene_of({geometry}));
        CHECK(assets.levels.back().triangles <= 64);
        for (std::size_t index = 1; index < assets.levels.size(); ++index) {
            const Level& level = assets.levels[index];
            // Among the last few triangles, a milder step may be needed to keep the outline.
            const std::uint32_t before = assets.levels[index - 1].triangles;
            CHECK(level.triangles <= (before > 128 ? before * 3 / 4 : before * 19 / 20));
            CHECK(level.error > assets.levels[index - 1].error);
            const std::vector<Triangle> all = triangles(assets, level);
            CHECK(open_edges(all).empty());
            double uv_area = 0;
            double squares = 0;
            for (const auto& [a, b, c] : all) {
                uv_area +=
                    (((b.uv[0] - a.uv[0]) * (c.uv[1] - a.uv[1])) - ((c.uv[0] - a.uv[0]) * (b.uv[1] - a.uv[1]))) / 2;
                const auto middle = [&](std::size_t axis) { return (a.position[axis] + b.position[axis]) / 2; };
                const auto [x, y, z] = in_node_space(assets.meshes[0], {middle(0), middle(1), middle(2)});
                squares += std::pow(std::hypot(std::hypot(x, y) - 1, z) - 0.4, 2);
            }
            CHECK(uv_area == doctest::Approx(1));
            CHECK(std::sqrt(squares / level.triangles) < std::ldexp(level.error, assets.meshes[0].exponent));
        }
    }
}

TEST_CASE("the poles of a textured sphere do not stop it from coarsening") {
    const BakedAssets assets = bake(scene_of({sheet(48, [](float u, float v) {
        const float ring = 2 * std::sqrt(v * (1 - v));
        const float around = std::fmod(u, 1.0F) * 6.2831853F;
        return source::Float3{ring * std::cos(around), ring * std::sin(around), (2 * v) - 1};
    })}));
    CHECK(assets.levels[0].triangles == 2 * 48 * 47);
    CHECK(assets.levels.back().triangles < 200);
    CHECK(open_edges(triangles(assets, assets.levels.back())).empty());
}

TEST_CASE("open borders stay, and a flat sheet is only simplified for free if nothing on it moves") {
    source::Geometry painted = square(16);
    for (const auto& [u, v] : painted.uvs) painted.colours.push_back({std::abs(std::sin(9 * u + 14 * v)), 0, 0, 1});
    source::Geometry warped = square(16);
    for (source::Float2& uv : warped.uvs) uv[0] *= uv[0];
    const BakedAssets assets = bake(scene_of({square(16), painted, warped}));
    std::vector<double> errors;
    for (const Mesh& mesh : assets.meshes) {
        const Level& coarsest = assets.levels[mesh.first_level + mesh.level_count - 1];
        CHECK(coarsest.triangles <= 128);
        CHECK(open_edges(triangles(assets, coarsest)) ==
              open_edges(triangles(assets, assets.levels[mesh.first_level])));
        errors.push_back(std::ldexp(coarsest.error, mesh.exponent));
    }
    CHECK(errors[0] < 5e-4);  // meshoptimizer 1.0 reports 2e-4 for a plane
    CHECK(errors[1] > 1e-2);
    CHECK(errors[2] > 1e-3);
}

TEST_CASE("many small pieces are thinned out with their area kept, unless they may meet another material") {
    source::Scene scene = scene_of({leaves(2000)}, 1);
    const BakedAssets assets = bake(scene);
    REQUIRE(assets.levels.size() >= 3);
    CHECK(assets.levels.back().triangles < 400);
    CHECK(assets.levels[2].triangles < 1000);
    CHECK(area(triangles(assets, assets.levels[2])) ==
          doctest::Approx(area(triangles(assets, assets.levels[0]))).epsilon(0.1));
    CHECK(std::ldexp(assets.levels[1].error, assets.meshes[0].exponent) > 0.05);

    scene.meshes[0].primitives.push_back({0, 0});
    CHECK(bake(scene).levels.size() == 1);
}

TEST_CASE("meshes share a geometry's clusters, and a level simplifies each primitive as far as its error allows") {
    source::Scene scene = scene_of({torus(24), square(16)});
    scene.meshes = {{"", {{0, 0}}}, {"", {{0, 1}}}, {"", {{0, 0}, {1, 1}}}};
    const BakedAssets assets = bake(scene);
    const auto root = [&](std::size_t mesh, std::size_t level, std::size_t part) {
        return assets.parts.at(assets.levels.at(assets.meshes[mesh].first_level + level).first_part + part).root;
    };
    CHECK(root(0, 1, 0).value == root(1, 1, 0).value);
    CHECK(root(2, 1, 0).value == root(0, 0, 0).value);
    CHECK(triangles(assets, root(2, 1, 1)).size() <= 128);
}

TEST_CASE("the tables and the first error do not depend on the thread count") {
    source::Scene scene = scene_of({torus(12), torus(24), leaves(300), square(20)});
    posix::ThreadPool pool(3);
    const BakeOptions threaded{.threads = pool.threads(), .executor = pool.executor()};
    const BakedAssets alone = bake(scene);
    const BakedAssets together = bake(scene, threaded);
    CHECK(alone.cluster_words == together.cluster_words);
    CHECK(std::ranges::equal(std::as_bytes(std::span(alone.branches)), std::as_bytes(std::span(together.branches))));

    scene.images = {[]() -> source::Image { throw std::runtime_error("first"); }, [] { return source::Image{}; }};
    scene.materials[1].image = 1;
    scene.meshes[0].primitives[0].material = 1;
    CHECK_THROWS_WITH(bake(scene, threaded), "first");
}

TEST_CASE("nodes, cameras and animations keep their order and values") {
    source::Scene scene = scene_of({sheet(8, [](float, float) { return source::Float3{1, 2, 3}; }), square(1)});
    scene.nodes.push_back({.name = "eye",
                           .parent = 1,
                           .translation = {1.5, 0, -2},
                           .lens = source::Lens{Projection::perspective, 0.5, 0.25, 1e30}});
    scene.animations = {{"walk",
                         {{2, Property::scale, Interpolation::step, {2}, {1, 2, 3}},
                          {0, Property::translation, Interpolation::linear, {0.5}, {4, 5, 6}}}}};
    const BakedAssets assets = bake(scene);
    REQUIRE(assets.objects.size() == 1);
    CHECK(assets.objects[0].node == 1);
    CHECK(assets.nodes[2].translation == Vec3{3 * q32_one / 2, 0, -2 * q32_one});
    CHECK(assets.cameras.at(0).lens == Lens{q32_one / 2, q32_one / 4, 0, Projection::perspective});
    CHECK(std::string(&assets.names.at(assets.cameras[0].name)) == "eye");
    CHECK(assets.animations.at(0).duration == 2'000'000);
    CHECK(assets.tracks.at(0).node == 0);
    CHECK(assets.key_values.at(assets.tracks[0].first_value) == 4 * q32_one);
}

TEST_CASE("a scene that is inconsistent or out of range is refused with the cause") {
    const auto refuses = [](const char* cause, const std::function<void(source::Scene&)>& spoil) {
        source::Scene scene = scene_of({square(1)});
        spoil(scene);
        CHECK_THROWS_WITH(bake(scene), doctest::Contains(cause));
    };
    refuses("a position is NaN", [](auto& scene) { scene.geometries[0].positions[1][2] = NAN; });
    refuses("a position is beyond the fixed-point range",
            [](auto& scene) { scene.geometries[0].positions[1][2] = 1e9; });
    refuses("a texture coordinate is NaN or infinite", [](auto& scene) { scene.geometries[0].uvs[1][0] = INFINITY; });
    refuses("repeats more than", [](auto& scene) { scene.geometries[0].uvs[1][0] = 1e7; });
    refuses("an index names no vertex", [](auto& scene) { scene.geometries[0].indices[1] = 4; });
    refuses("differ in length", [](auto& scene) { scene.geometries[0].uvs.pop_back(); });
    refuses("its material does not exist", [](auto& scene) { scene.meshes[0].primitives[0].material = 2; });
    refuses("before its parent", [](auto& scene) { scene.nodes[0].parent = 0; });
    refuses("its translation is beyond", [](auto& scene) { scene.nodes[0].translation[0] = -1e10; });
    refuses("node 1: its place in the scene is beyond", [](auto& scene) {
        scene.nodes = {{.scale = {1e8, 1e8, 1e8}}, {.parent = 0, .translation = {-10, 0, 0}, .mesh = 0}};
    });
    refuses("near plane", [](auto& scene) { scene.nodes[0].lens = source::Lens{Projection::perspective, 1, 0, 0}; });
    refuses("times fall",
            [](auto& scene) { scene.animations = {{"", {{.seconds = {1, 0}, .values = std::vector<float>(6)}}}}; });
    refuses("differ in number", [](auto& scene) { scene.animations = {{"", {{.seconds = {1}, .values = {1}}}}}; });
}

}  // namespace
}  // namespace multum::baked
