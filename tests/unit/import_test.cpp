#include <cmath>
#include <functional>

#include "gltf_writer.hpp"
#include "import/base64.hpp"

namespace multum::import_test {
namespace {

using doctest::Contains;
using source::Double3;
using source::Float2;
using source::Float3;
using source::Float4;
using Indices = std::vector<std::uint32_t>;
using Bytes = std::vector<std::uint8_t>;

std::vector<Float3> triangle() { return {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}; }

/// A TGA file of two texels: opaque red, then half-clear blue.
std::string image_file() {
    return bytes_of(Bytes{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 32, 8, 0, 0, 255, 255, 255, 0, 0, 128});
}

void use_image(GltfWriter& file, const std::string& image) {
    file.members["images"] = "[{" + image + "}]";
    file.members["textures"] = R"([{"source":0}])";
    file.members["materials"] = R"([{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}])";
    file.primitive("", R"(,"material":0)");
}

TEST_CASE_FIXTURE(GltfWriter, "data may be in a binary chunk, a data URI or a file with any name") {
    std::filesystem::create_directory(path("sub"));
    for (const char* name : {"a b+é.bin", "100%25.bin", "sub/c.bin"}) write(name, binary());
    CHECK(import_glb().geometries.at(0).positions == triangle());
    for (const char* uri : {"a%20b+%C3%A9.bin", "a b+é.bin", "100%25.bin", "./sub/../sub/c.bin", R"(sub\\c.bin)",
                            "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}) {
        CHECK(import_file("\xef\xbb\xbf" + json(uri) + "\r\n").geometries.at(0).positions == triangle());
    }
    CHECK(warnings.empty());
}

TEST_CASE_FIXTURE(GltfWriter, "accessors may be interleaved, normalised, quantised or sparse") {
    view(bytes_of<std::int8_t>({1, 2, -3, 0, -128, 0, 0, 0, 4, 5, 6, 0, 0, 127, 0, 0, 7, 8, 9, 0, 0, 0, -127, 0}),
         R"(,"byteStride":8)");
    view(bytes_of(Bytes{1, 2}));
    view(bytes_of<std::uint16_t>({65535, 0, 0, 0, 0, 65535}));
    const std::string sparse =
        R"(,"sparse":{"count":2,"indices":{"bufferView":2,"componentType":5121},"values":{"bufferView":)";
    accessor("VEC3", 3, 5120, R"(,"bufferView":1)");
    accessor("VEC3", 3, 5120, R"(,"bufferView":1,"byteOffset":4,"normalized":true)");
    accessor("VEC3", 3, 5123, R"(,"normalized":true)" + sparse + "3}}");
    accessor("SCALAR", 3, 5121, sparse + "2}}");
    members["extensionsRequired"] = R"(["KHR_mesh_quantization"])";
    members["meshes"] = R"([{"primitives":[{"attributes":{"POSITION":1,"NORMAL":2,"COLOR_0":3},"indices":4.0}]}])";
    const source::Geometry geometry = import_glb().geometries.at(0);
    CHECK(geometry.positions == std::vector<Float3>{{1, 2, -3}, {4, 5, 6}, {7, 8, 9}});
    CHECK(geometry.normals == std::vector<Float3>{{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}});
    CHECK(geometry.colours == std::vector<Float4>{{0, 0, 0, 1}, {1, 0, 0, 1}, {0, 0, 1, 1}});
    CHECK(geometry.indices == Indices{0, 1, 2});
}

TEST_CASE_FIXTURE(GltfWriter, "strips and fans become lists, and equal primitives share one") {
    data("SCALAR", 4, 5123, bytes_of<std::uint16_t>({2, 1, 0, 2}));
    data("SCALAR", 4, 5125, bytes_of<std::uint32_t>({2, 1, 0, 1}));
    const std::string start = R"({"attributes":{"POSITION":0},)";
    members["meshes"] = R"([{"primitives":[)" + start + R"("indices":1,"mode":5},)" + start +
                        R"("indices":2,"mode":6},)" + start + R"("indices":1,"mode":5}]}])";
    const source::Scene scene = import_glb();
    REQUIRE(scene.geometries.size() == 2);
    CHECK(scene.geometries[0].indices == Indices{2, 1, 0, 1, 2, 0});
    CHECK(scene.geometries[1].indices == Indices{1, 0, 2, 0, 1, 2});
    CHECK(scene.meshes.at(0).primitives.size() == 3);
}

TEST_CASE_FIXTURE(GltfWriter, "a primitive reads only the vertices that it names") {
    floats("VEC3", 5, {0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4});
    data("SCALAR", 3, 5121, bytes_of(Bytes{4, 1, 3}));
    members["meshes"] = R"([{"primitives":[{"attributes":{"POSITION":1},"indices":2}]}])";
    const source::Geometry geometry = import_glb().geometries.at(0);
    CHECK(geometry.positions == std::vector<Float3>{{1, 1, 1}, {3, 3, 3}, {4, 4, 4}});
    CHECK(geometry.indices == Indices{2, 0, 1});
}

TEST_CASE_FIXTURE(GltfWriter, "the default scene's nodes come depth first, with cameras, instances and animation") {
    floats("SCALAR", 1, {2});
    members["scene"] = "1";
    members["scenes"] = R"([{"nodes":[0]},{"nodes":[3,1,2]}])";
    members["nodes"] = R"([{"mesh":0}, {"camera":1}, {"camera":0,"matrix":[1,2,3,0,4,5,6,0,7,8,9,0,10,11,12,1]},
        {"children":[2],"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}}])";
    members["cameras"] = R"([{"type":"perspective","perspective":{"yfov":1,"znear":0.5}},
        {"type":"orthographic","orthographic":{"xmag":1,"ymag":3,"znear":0,"zfar":9}}])";
    members["animations"] = R"([{"samplers":[{"input":1,"output":0,"interpolation":"CUBICSPLINE"}],"channels":[
        {"sampler":0,"target":{"node":0,"path":"scale"}}, {"sampler":0,"target":{"path":"scale"}},
        {"sampler":0,"target":{"node":2,"path":"scale"}}]}])";
    const source::Scene scene = import_glb();
    std::vector<std::pair<std::uint32_t, std::uint32_t>> links;
    links.reserve(scene.nodes.size());
    for (const source::Node& node : scene.nodes) links.emplace_back(node.parent, node.mesh);
    REQUIRE(links == decltype(links){{none, none}, {0, 0}, {0, 0}, {0, 0}, {0, none}, {none, none}});
    CHECK(scene.nodes[3].translation == Double3{0, 1, 0});
    CHECK(scene.nodes[4].translation == Double3{10, 11, 12});
    CHECK(scene.nodes[4].matrix[0] == Double3{1, 4, 7});
    CHECK(scene.nodes[4].lens.value().half_height == doctest::Approx(0.546302));
    CHECK(scene.nodes[5].lens.value().half_height == 3);
    REQUIRE(scene.animations.at(0).tracks.size() == 1);
    const source::Track& track = scene.animations[0].tracks[0];
    CHECK(std::tuple(track.node, track.property, track.interpolation) ==
          std::tuple(4U, Property::scale, Interpolation::cubic));
    CHECK(track.values == std::vector<float>{0, 0, 0, 1, 0, 0, 0, 1, 0});
}

TEST_CASE_FIXTURE(GltfWriter, "a material gives its image, sampler and transformed second texture coordinates") {
    floats("VEC2", 3, {0, 0, 1, 0, 0, 1});
    view(image_file());
    use_image(*this, R"("bufferView":2)");
    primitive(R"(,"TEXCOORD_1":1)", R"(,"material":0)");
    const std::string texture = R"({"index":0,"extensions":{"KHR_texture_transform":
        {"texCoord":1,"offset":[10,20],"scale":[2,3],"rotation":1.5707963267948966}}})";
    SUBCASE("metallic") {
        members["materials"] =
            R"([{"pbrMetallicRoughness":{"baseColorFactor":[1,0.5,0,1],"baseColorTexture":)" + texture + "}}]";
    }
    SUBCASE("glossy") {
        members["materials"] =
            R"([{"extensions":{"KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[1,0.5,0,1],"diffuseTexture":)" +
            texture + "}}}]";
    }
    const source::Scene scene = import_glb();
    CHECK(scene.geometries.at(0).uvs == std::vector<Float2>{{10, 20}, {10, 18}, {13, 20}});
    CHECK(scene.images.at(0)().texels == std::vector<Argb>{0xffff0000, 0x800000ff});
    CHECK(scene.materials.at(0).colour == Float4{1, 0.5, 0, 1});
    CHECK(scene.materials[0].sampler.minify == Filter::trilinear);

    members["textures"] = R"([{"source":0,"sampler":0}])";
    members["samplers"] = R"([{"wrapS":33071,"wrapT":33648,"minFilter":9986,"magFilter":9728}])";
    const Sampler sampler = import_glb().materials.at(0).sampler;
    CHECK(std::tuple(sampler.wrap_u, sampler.wrap_v, sampler.minify, sampler.magnify) ==
          std::tuple(Wrap::clamp, Wrap::mirror, Filter::nearest_mip_linear, Filter::nearest));
}

TEST_CASE_FIXTURE(GltfWriter, "unlit, two-sided and cut-out materials are read, and glass blends") {
    primitive("", R"(,"material":0)");
    members["materials"] =
        R"([{"doubleSided":true,"alphaMode":"MASK","alphaCutoff":0.25,"extensions":{"KHR_materials_unlit":{}}}])";
    const source::Material leaf = import_glb().materials.at(0);
    CHECK(std::tuple(leaf.unlit, leaf.two_sided, leaf.alpha_mode, leaf.alpha_cutoff) ==
          std::tuple(true, true, AlphaMode::cutout, 0.25F));
    members["materials"] = R"([{"extensions":{"KHR_materials_transmission":{"transmissionFactor":1}}}])";
    const source::Material glass = import_glb().materials.at(0);
    CHECK(std::tuple(glass.alpha_mode, glass.colour[3]) == std::tuple(AlphaMode::blend, 0.25F));
}

TEST_CASE_FIXTURE(GltfWriter, "a missing texture gives one warning and an untextured surface") {
    use_image(*this, R"("uri":"gone.png")");
    CHECK(import_glb().materials.at(0).image == none);
    CHECK(warnings == std::vector<std::string>{R"(image "gone.png" is missing; its surfaces are drawn untextured)"});
}

TEST_CASE_FIXTURE(GltfWriter, "without animations, morph weights and the skin's pose are applied") {
    data("VEC4", 3, 5121, std::string(12, '\0'));
    floats("VEC4", 3, {1, 0, 0, 0, 0.5, 0.25, 0, 0, 1, 0, 0, 0});
    floats("MAT4", 1, {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 1, 1});
    primitive(R"(,"JOINTS_0":1,"WEIGHTS_0":2)", R"(,"targets":[{"POSITION":0}])");
    members["nodes"] =
        R"([{"mesh":0,"skin":0,"weights":[0.5],"translation":[0,0,4],"children":[1]},{"rotation":[0,0,1,0]}])";
    members["skins"] = R"([{"joints":[1],"inverseBindMatrices":3}])";
    const source::Scene scene = import_glb();
    CHECK(scene.geometries.at(0).positions == std::vector<Float3>{{0, 0, 5}, {-3, 0, 5}, {0, -3, 5}});
    const source::Node& holder = scene.nodes.at(1);
    CHECK(std::tuple(holder.mesh, holder.parent, holder.translation) == std::tuple(0U, none, Double3{}));
    CHECK((scene.skins.empty() && scene.geometries[0].influences.empty() && scene.geometries[0].targets.empty()));
    CHECK(warnings.empty());
}

TEST_CASE_FIXTURE(GltfWriter, "animated skins and morph targets are kept, with joints from outside the scene") {
    data("VEC4", 3, 5121, bytes_of(Bytes{0, 1, 2, 3, 0, 9, 9, 9, 0, 0, 0, 0}));
    floats("VEC4", 3, {3, 1, 4, 5, 1, 0, 0, 0, 0, 0, 0, 0});
    data("VEC4", 3, 5121, std::string(12, '\4'));
    floats("VEC4", 3, {2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    floats("SCALAR", 1, {0.75});
    accessor("VEC3", 3, 5126,
             R"(,"sparse":{"count":1,"indices":{"bufferView":1,"byteOffset":2,"componentType":5121},)"
             R"("values":{"bufferView":2}})");
    primitive(R"(,"JOINTS_0":1,"WEIGHTS_0":2,"JOINTS_1":3,"WEIGHTS_1":4)", R"(,"targets":[{"POSITION":6}])");
    members["nodes"] = R"([{"mesh":0,"skin":0,"weights":[0.5]},{},{},{},{},{"children":[1,2,3,4]}])";
    members["skins"] = R"([{"joints":[1,2,3,4,5]}])";
    members["animations"] =
        R"([{"samplers":[{"input":5,"output":5}],"channels":[{"sampler":0,"target":{"node":0,"path":"weights"}}]}])";
    const source::Scene scene = import_glb();
    const source::Geometry& geometry = scene.geometries.at(0);
    CHECK(geometry.positions == triangle());
    CHECK(geometry.targets.at(0).positions == std::vector<Float3>{{}, {}, {3, 1, 4}});
    CHECK(geometry.influences.at(0).joints == std::array<std::uint16_t, 4>{0, 4, 2, 3});
    CHECK(geometry.influences.at(0).weights == Float4{3, 2, 4, 5});
    CHECK(std::tuple(scene.nodes.at(1).skin, scene.nodes[1].weights_of) == std::tuple(0U, 0U));
    CHECK(scene.nodes[0].weights == std::vector{0.5});
    CHECK(scene.nodes.at(scene.skins.at(0).at(0).node).parent == scene.skins[0].at(4).node);
    CHECK(scene.animations.at(0).tracks.at(0).values == std::vector{0.75F});
    CHECK(warnings.empty());

    members["skins"] = R"([{"joints":[1,2,3,4]}])";
    CHECK_THROWS_WITH(import_glb(), Contains("joint 4 does not exist"));
}

TEST_CASE_FIXTURE(GltfWriter, "a model reads only regular files in its own folder tree, unless that is widened") {
    write("../outside.bin", binary());
    std::filesystem::create_symlink(path("../outside.bin"), path("link.bin"));
    std::filesystem::create_directory(path("folder.bin"));
    for (const std::string& uri :
         {std::string("../outside.bin"), {"%2e%2e/outside.bin"}, {"link.bin"}, path("../outside.bin").string()}) {
        CHECK_THROWS_WITH(import_file(json(uri)), Contains("--allow-outside-files"));
        CHECK(import_file(json(uri), true).geometries.at(0).positions == triangle());
    }
    CHECK_THROWS_WITH(import_file(json("folder.bin"), true), Contains("not a regular file"));
    CHECK_THROWS_WITH(import_file(json("https://model.invalid/a.bin"), true), Contains("is a URL"));
    CHECK_THROWS_WITH(import_file(json("gone.bin")), Contains(R"("gone.bin" is missing)"));
    CHECK_THROWS_WITH(import_scene(path("gone.glb")), "No such file or directory");
}

TEST_CASE_FIXTURE(GltfWriter, "every truncation is refused") {
    const std::string whole = glb();
    for (std::size_t size = 0; size < whole.size(); ++size)
        CHECK_THROWS_AS(import_file(whole.substr(0, size)), std::runtime_error);
    write("short.bin", binary().substr(1));
    CHECK_THROWS_WITH(import_file(json("short.bin")), Contains("truncated: it has 35 of 36 bytes"));
    CHECK_THROWS_WITH(import_file(json().substr(0, 50)), Contains("not a valid .gltf or .glb file"));
}

TEST_CASE("a bad member is refused with the cause") {
    const std::string positions = R"([{"type":"VEC3","componentType":5126,)";
    const std::vector<std::array<std::string, 3>> cases{
        {"asset", R"({"version":"1.0"})", "glTF version 1.0 is not supported"},
        {"asset", R"({"version":"2.1","minVersion":"2.1"})", "needs glTF version 2.1"},
        {"extensionsRequired", R"(["KHR_texture_basisu"])", "KHR_texture_basisu is not supported"},
        {"extensionsRequired", R"(["two\nlines"])", "extension two lines is"},
        {"nodes", R"([{"children":[1]},{"children":[0]}])", "cycle"},
        {"nodes", R"([{"children":[1,1]},{}])", "node 1 has two parents"},
        {"nodes", R"([{"children":[7]}])", "node 7 does not exist"},
        {"nodes", R"([{"mesh":1}])", "mesh 1 does not exist"},
        {"nodes", R"([{"mesh":4294967296}])", "nodes[0].mesh is 4294967296; expected an integer"},
        {"nodes", R"([{"mesh":"0"}])", R"(nodes[0].mesh is "0"; expected an integer)"},
        {"nodes", R"([{"mesh":[0]}])", "nodes[0].mesh is an array of length 1; expected an integer"},
        {"nodes", R"([{"mesh":{}}])", "nodes[0].mesh is an object; expected an integer"},
        {"nodes", R"([{"scale":2}])", "nodes[0].scale is 2; expected an array of 3 numbers"},
        {"nodes", R"([{"translation":[null,0,0]}])", "nodes[0].translation[0] is null; expected a number"},
        {"nodes", R"([{"rotation":[0,0,1]}])", "is an array of length 3; expected an array of 4 numbers"},
        {"nodes", R"([{"camera":0}])", "camera 0 does not exist"},
        {"scene", "1", "scene 1 does not exist"},
        {"meshes", R"([{"primitives":[{}]}])", "meshes[0].primitives[0].attributes is missing"},
        {"accessors", positions + R"("bufferView":0,"count":2000000000}])", "past the end of buffer view 0"},
        {"accessors", positions + R"("bufferView":0,"count":3,"byteOffset":4}])", "past the end of buffer view 0"},
        {"accessors", positions + R"("bufferView":0,"count":2}])", "has 2 vertices"},
        {"accessors", positions + R"("count":2000000000}])", "unpack to over"},
        {"bufferViews", R"([{"buffer":0,"byteOffset":4,"byteLength":36}])", "ends within the buffer's 36 bytes"},
        {"bufferViews", R"([{"buffer":0,"byteStride":4,"byteLength":36}])", "at least the element size, 12"},
        {"unknown", std::string(20000, '[') + std::string(20000, ']'), "nests more than 32 deep"},
    };
    for (const auto& [name, value, cause] : cases) {
        GltfWriter file;
        file.members[name] = value;
        CHECK_THROWS_WITH(file.import_glb(), Contains(cause.c_str()));
    }
}

TEST_CASE("import_scene reports the JSON path, the actual value and the expected type of an invalid member") {
    const std::vector<std::array<std::string, 3>> cases{
        {"materials", R"([{},{},{"alphaCutoff":"0.5"}])", R"(materials[2].alphaCutoff is "0.5"; expected a number)"},
        {"materials", R"([{},{},{"doubleSided":1}])", "materials[2].doubleSided is 1; expected true or false"},
        {"materials", R"([{},{},{"alphaMode":true}])", "materials[2].alphaMode is true; expected a string"},
        {"materials", R"([{},{},{"alphaMode":"mask"}])", R"(alphaMode is "mask"; expected OPAQUE, MASK or BLEND)"},
        {"materials", R"([{},{},{"pbrMetallicRoughness":7}])", "[2].pbrMetallicRoughness is 7; expected an object"},
        {"materials", R"([{},{},{"pbrMetallicRoughness":{"baseColorTexture":{}}}])",
         "materials[2].pbrMetallicRoughness.baseColorTexture.index is missing; expected an integer"},
        {"materials", R"([{},{},{"extensions":{"KHR_materials_transmission":{"transmissionFactor":[]}}}])",
         "materials[2].extensions.KHR_materials_transmission.transmissionFactor is an array of length 0"},
        {"materials", "[{},{},null]", "materials[2] is null; expected an object"},
        {"materials", "{}", "materials is an object; expected an array"},
        {"materials", "[{}]", "meshes[0].primitives[0].material: material 2 does not exist; the material count is 1"},
        {"nodes", R"([{"children":[1,0.5]},{}])",
         "nodes[0].children[1] is 0.5; expected an integer from 0 to 2^31 - 1"},
        {"nodes", R"([{"mesh":-1}])", "nodes[0].mesh is -1; expected an integer"},
        {"nodes", R"([{"mesh":2147483648}])", "nodes[0].mesh is 2147483648; expected an integer"},
        {"meshes", R"([{"primitives":[{"attributes":{"POSITION":0},"mode":7}]}])", "mode is 7; expected 0 to 6"},
        {"accessors", R"([{"componentType":5126,"count":3}])", "accessors[0].type is missing; expected a string"},
        {"bufferViews", R"([{"buffer":0,"byteStride":14,"byteLength":36}])",
         "bufferViews[0].byteStride is 14; expected a multiple of 4"},
        {"animations", R"([{"channels":[{}]}])", "animations[0].channels[0].target is missing; expected an object"},
        {"extensionsRequired", "[1]", "extensionsRequired[0] is 1; expected a string"},
        {"asset", R"({"version":2})", "asset.version is 2; expected a string"},
    };
    for (const auto& [key, value, expected_message] : cases) {
        GltfWriter file;
        file.primitive("", R"(,"material":2)");
        file.members["materials"] = "[{},{},{}]";
        file.members[key] = value;
        CHECK_THROWS_WITH(file.import_glb(), Contains(expected_message.c_str()));
    }
}

TEST_CASE_FIXTURE(GltfWriter, "import_scene treats null members as absent and accepts integers written as reals") {
    members["nodes"] = R"([{"mesh":0.0,"camera":null,"matrix":null,"scale":[],"extensions":null,"name":5}])";
    members["animations"] = "null";
    primitive(R"(,"NORMAL":null)", R"(,"mode":4e0,"indices":null,"material":null)");
    const source::Scene scene = import_glb();
    CHECK(scene.geometries.at(0).positions == triangle());
    CHECK(scene.nodes.at(0).scale == Double3{1, 1, 1});
    CHECK(scene.nodes[0].name.empty());
}

TEST_CASE_FIXTURE(GltfWriter, "import_scene ignores translation, rotation and scale when a node has a matrix") {
    members["nodes"] = R"([{"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,1,2,3,1],"translation":[9,9,9],"scale":[2,2,2]}])";
    const source::Node node = import_glb().nodes.at(0);
    CHECK(std::pair(node.translation, node.scale) == std::pair(Double3{1, 2, 3}, Double3{1, 1, 1}));
}

TEST_CASE_FIXTURE(GltfWriter, "import_scene limits nesting to 32, except in extras and unsupported extensions") {
    const auto make_nested_array = [](std::size_t depth) {
        return std::string(depth, '[') + "0" + std::string(depth, ']');
    };
    members["unknown"] = make_nested_array(31);
    members["extras"] = make_nested_array(200'000);
    members["extensions"] = R"({"VENDOR_unknown":)" + make_nested_array(200'000) + "}";
    CHECK(import_glb().geometries.size() == 1);
    // The search for the path passes both exempt members.
    members["nodes"] = R"([{"mesh":true}])";
    CHECK_THROWS_WITH(import_glb(), "nodes[0].mesh is true; expected an integer from 0 to 2^31 - 1");
    members["unknown"] = make_nested_array(32);
    CHECK_THROWS_WITH(import_glb(), "the JSON nests more than 32 deep");
}

TEST_CASE_FIXTURE(GltfWriter, "import_scene checks the version, then required extensions, then other members") {
    members["nodes"] = "{}";
    members["extensionsRequired"] = R"(["VENDOR_unknown"])";
    CHECK_THROWS_WITH(import_glb(), Contains("VENDOR_unknown is not supported"));
    members["asset"] = R"({"version":1})";
    CHECK_THROWS_WITH(import_glb(), Contains("glTF version 1 is not supported"));
    CHECK_THROWS_WITH(import_file("[1,2]"), "not a glTF file: asset.version is missing");
}

TEST_CASE("decode_base64 accepts optional padding and stops at the first character outside the alphabet") {
    const std::vector<std::array<std::string, 2>> cases{
        {"", ""},
        {"Z", ""},
        {"Zg", "f"},
        {"Zg=", "f"},
        {"Zg==", "f"},
        {"Zh==", "f"},
        {"Zm8", "fo"},
        {"Zm8=", "fo"},
        {"Zm9v", "foo"},
        {"Zm9vY", "foo"},
        {"Zm9vYmFy", "foobar"},
        {"+/+/", "\xfb\xff\xbf"},
        {"Zg==Zg==", "f"},
        {"Zm9v\nYmFy", "foo"},
        {"Zm9v-_-_", "foo"},
        {"Zm9v\xff", "foo"},
        {"=Zm9v", ""},
    };
    for (const auto& [text, expected] : cases) {
        CAPTURE(text);
        CHECK(decode_base64(text) == Bytes(expected.begin(), expected.end()));
    }
}

TEST_CASE_FIXTURE(GltfWriter, "import_scene rejects a data URI whose base64 data is missing or too short") {
    for (const char* uri : {"data:,AAAA", "data:;base64,", "data:;base64,A", "data:;base64,===="})
        CHECK_THROWS_WITH(import_file(json(uri)), Contains("a data URI contains no base64 data"));
    CHECK_THROWS_WITH(import_file(json("data:;base64,AAAA AAAA")), Contains("truncated: it has 3 of 36 bytes"));
}

TEST_CASE_FIXTURE(GltfWriter, "an index out of range is refused") {
    data("SCALAR", 3, 5121, bytes_of(Bytes{0, 1, 3}));
    primitive("", R"(,"indices":1)");
    CHECK_THROWS_WITH(import_glb(), Contains("index 3 is out of range for 3 vertices"));
    accessor("VEC3", 3, 5126,
             R"(,"sparse":{"count":3,"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":0}})");
    primitive(R"(,"NORMAL":2)", "");
    CHECK_THROWS_WITH(import_glb(), Contains("sparse index 3 is out of range"));
}

TEST_CASE_FIXTURE(GltfWriter, "an image that is corrupt or claims too much is refused by name") {
    use_image(*this, R"("uri":"a.tga")");
    write("a.tga", "not an image");
    CHECK_THROWS_WITH(import_glb(), Contains(R"(image "a.tga": corrupt)"));
    write("a.tga", image_file().replace(12, 4, bytes_of<std::uint16_t>({20000, 1})));
    CHECK_THROWS_WITH(import_glb(), Contains("the limit is 16384"));
    write("a.tga", image_file().replace(12, 4, bytes_of<std::uint16_t>({16384, 16384})));
    CHECK_THROWS_WITH(import_glb(), Contains("26 bytes cannot hold 16384x16384 texels"));
    write("a.tga", image_file().substr(0, 24));
    CHECK_THROWS_WITH(import_glb().images.at(0)(), Contains(R"(image "a.tga": truncated)"));
}

}  // namespace
}  // namespace multum::import_test
