#include <algorithm>
#include <set>

#include "packed_models.hpp"

namespace multum::packed_test {
namespace {

using doctest::Contains;

/// Encoders may reorder triangles and rotate their corners.
void check_square(const source::Geometry& geometry) {
    std::multiset<std::array<source::Float3, 3>> triangles;
    for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
        const auto at = [&](std::size_t corner) { return geometry.positions.at(geometry.indices[i + corner]); };
        std::array triangle{at(0), at(1), at(2)};
        std::ranges::rotate(triangle, std::ranges::min_element(triangle));
        triangles.insert(triangle);
    }
    const auto& [a, b, c, d, e, f] = square_corners;
    CHECK(triangles == decltype(triangles){{a, b, c}, {d, e, f}});
}

source::Scene import_draco(const std::string& stream) {
    GltfWriter file;
    use_draco(file, stream);
    return file.import_glb();
}

source::Scene import_meshopt(const std::string& mode, const std::string& changes = "") {
    GltfWriter file;
    use_meshopt(file, mode, changes);
    return file.import_glb();
}

TEST_CASE("Draco meshes are unpacked, and refused when cut short") {
    for (const bool edgebreaker : {false, true}) {
        const std::string stream = draco_square(edgebreaker);
        const source::Geometry geometry = import_draco(stream).geometries.at(0);
        check_square(geometry);
        CHECK(geometry.colours == std::vector<source::Float4>(4, {1, 0, 0, 1}));
        for (std::size_t size = 1; size < stream.size(); size += 3)
            CHECK_THROWS_WITH(import_draco(stream.substr(0, size)), Contains("Draco data"));
    }
}

TEST_CASE("a Draco mesh that claims too much is refused before it is unpacked") {
    constexpr std::size_t header_bytes = 11;
    const std::string many = "\xff\xff\xff\x7f";
    CHECK_THROWS_WITH(import_draco(draco_square(false).replace(header_bytes, 1, many)), Contains("unpack to over"));
    CHECK_THROWS_WITH(import_draco(draco_square(false).replace(header_bytes + 1, 1, many)), Contains("unpack to over"));
}

TEST_CASE("meshopt buffer views are unpacked, and refused when they break its rules") {
    check_square(import_meshopt("TRIANGLES").geometries.at(0));
    check_square(import_meshopt("INDICES").geometries.at(0));
    const std::vector<std::array<std::string, 2>> cases{
        {R"(,"count":2000000000)", "cannot encode 2000000000 elements"},
        {R"(,"count":null)", "bufferViews[1].extensions.EXT_meshopt_compression.count is missing"},
        {R"(,"byteStride":6)", "byteStride is 6; expected a multiple of 4"},
        {R"(,"byteLength":33)", "buffer view 1: its compressed data is corrupt"},
        {R"(,"byteLength":9999)", "byteLength is 9999; expected a range"},
        {R"(,"filter":"QUATERNION")", "expected a filter that supports byteStride 12"},
        {R"(,"filter":1)", "filter is 1; expected a string"},
        {R"(,"mode":"TRIANGLES","byteStride":2)", "count is 4; expected a multiple of 3"},
        {R"(,"mode":"ZIP")", R"(mode is "ZIP"; expected ATTRIBUTES)"},
    };
    for (const auto& [changes, cause] : cases)
        CHECK_THROWS_WITH(import_meshopt("INDICES", changes), Contains(cause.c_str()));
}

TEST_CASE_FIXTURE(GltfWriter, "any scene can be chosen by number or name") {
    members["nodes"] = R"([{"name":"a"},{"name":"b"},{"name":"c"}])";
    members["scenes"] = R"([{"nodes":[0]},{"nodes":[1],"name":"Night"},{"nodes":[2],"name":"0"}])";
    members["scene"] = "2";
    CHECK(import_glb().nodes.at(0).name == "c");
    CHECK(import_scene(path("model.gltf"), {.scene = "0"}).nodes.at(0).name == "a");
    CHECK(import_scene(path("model.gltf"), {.scene = "Night"}).nodes.at(0).name == "b");
    CHECK_THROWS_WITH_AS(import_scene(path("model.gltf"), {.scene = "3"}),
                         R"(the file has no scene "3"; it has 0 "", 1 "Night", 2 "0")", NoSuchScene);
}

}  // namespace
}  // namespace multum::packed_test
