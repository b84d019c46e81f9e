#include <cmath>

#include "gltf_writer.hpp"
#include "import/obj_library.hpp"
#include "import/polygons.hpp"

namespace multum::obj_test {
namespace {

using doctest::Contains;
using source::Float2;
using source::Float3;
using source::Float4;

constexpr const char* corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
constexpr const char* textured = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.25 0.125\nusemtl Paint #2\nf 1/1 2/1 3/1\n";

/// One row of grey texels.
std::string grey_image(const std::string& texels) {
    return "P5 " + std::to_string(texels.size()) + " 1 255\n" + texels;
}

struct ObjWriter : GltfWriter {
    source::Scene import_obj(const std::string& text, bool allow_outside_files = false) {
        write("model.OBJ", text);
        keep_seed("obj", text);
        return import_scene(path("model.OBJ"),
                            {[this](const std::string& line) { warnings.push_back(line); }, allow_outside_files});
    }
    source::Scene import_material(const std::string& statements, bool allow_outside_files = false) {
        write("a.mtl", "newmtl Paint #2\n" + statements);
        return import_obj(std::string("mtllib a.mtl\n") + textured, allow_outside_files);
    }
};

/// The sum of the triangles' areas, all of which must face +z.
double front_area(const source::Geometry& geometry) {
    double area = 0;
    for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
        const auto at = [&](std::size_t corner) { return geometry.positions.at(geometry.indices[i + corner]); };
        const double twice = area_normal(std::array{at(0), at(1), at(2)})[2];
        CHECK(twice >= 0);
        area += twice / 2;
    }
    return area;
}

TEST_CASE_FIXTURE(ObjWriter, "an OBJ file reads the same however it is saved") {
    for (const char* text :
         {"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "\xef\xbb\xbfv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3",
          "v 0 0 0\rv 1 0 0\rv 0 1 0\rf -3 -2 -1\r\x1a",
          "# C:\\\n\n v\t0  0 -0 1\nv +1. .0 0e5 # x\nv 0 10E-1 0\nf 1 \\\r\n 2 3 \n",
          "f 1/ 2// 3/0/0\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"}) {
        const source::Scene scene = import_obj(text);
        CHECK(scene.geometries.at(0).positions == std::vector<Float3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
        CHECK(scene.geometries.at(0).indices == std::vector<std::uint32_t>{0, 1, 2});
        CHECK(scene.geometries.at(0).normals.empty());
    }
    CHECK(warnings.empty());
}

TEST_CASE_FIXTURE(ObjWriter, "concave polygons are covered once, from any first corner") {
    const auto check = [&](const std::vector<std::array<int, 2>>& points, double area) {
        for (std::size_t first = 0; first < std::min<std::size_t>(points.size(), 10); ++first) {
            std::string text;
            std::string face = "f";
            for (std::size_t i = 0; i < points.size(); ++i) {
                text += "v " + std::to_string(points[i][0]) + ' ' + std::to_string(points[i][1]) + " 0\n";
                face += ' ' + std::to_string(1 + ((first + i) % points.size()));
            }
            CHECK(front_area(import_obj(text + face).geometries.at(0)) == area);
        }
    };
    check({{-9, 0}, {0, 1}, {9, 0}, {0, 2}}, 9);
    check({{-1, 0}, {0, 9}, {1, 0}, {0, 10}}, 1);  // the shorter diagonal lies outside
    check({{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}}, 12);  // a bridged hole
    std::vector<std::array<int, 2>> saw{{0, 0}, {300, 0}};
    for (int x = 300; x >= 0; --x) saw.push_back({x, x % 2 == 0 ? 1 : 9});
    check(saw, 1500);
}

TEST_CASE_FIXTURE(ObjWriter, "vertex colours are sRGB, up to 1 or up to 255") {
    for (const char* text : {"v 0 0 0 1 0 0.4\nv 1 0 0\nv 0 1 0 0 1 0 1\nf 1 2 3",
                             "v 0 0 0 255 0 102\nv 1 0 0\nv 0 1 0 0 255 0 255\nf 1 2 3"}) {
        const source::Scene scene = import_obj(text);
        const std::vector<Float4>& colours = scene.geometries.at(0).colours;
        CHECK(colours.at(0)[2] == doctest::Approx(0.13287));
        CHECK(colours.at(1) == Float4{1, 1, 1, 1});
        CHECK(colours.at(2) == Float4{0, 1, 0, 1});
        CHECK(scene.materials.at(0).colour == Float4{1, 1, 1, 1});
    }
}

TEST_CASE_FIXTURE(ObjWriter, "normals come from the file or from smoothing groups, and objects become nodes") {
    const source::Scene scene = import_obj(std::string(corners) +
                                           "v 0 0 1\nvn 0 0 -1\no left door\ng part\nf 1//1 2//1 3//1\n"
                                           "o roof\ns 1\nf 1 2 3\nf 1 3 4\no left door\ns off\nf 1 3 4\n");
    REQUIRE(scene.nodes.size() == 2);
    CHECK(scene.nodes[0].name == "left door");
    CHECK(scene.geometries.at(0).normals == std::vector<Float3>{{0, 0, -1}, {0, 0, -1}, {0, 0, -1}, {}, {}, {}});
    const auto half = static_cast<float>(std::sqrt(0.5));
    CHECK(scene.geometries.at(1).normals ==
          std::vector<Float3>{{half, 0, half}, {0, 0, 1}, {half, 0, half}, {1, 0, 0}});
    CHECK(import_obj(std::string(corners) + "g a\nf 1 2 3\ng empty\ng b\nf 3 2 1").nodes.at(1).name == "b");
}

TEST_CASE_FIXTURE(ObjWriter, "files are found despite spaces, backslashes, letter case and another machine's folders") {
    std::filesystem::create_directories(path("My Parts/Maps"));
    write("My Parts/Maps/Old Wood.PGM", grey_image("\x11"));
    write("My Parts/beside.pgm", grey_image("\x11"));
    write("other.mtl", "");
    for (const std::string name : {R"(maps\\old wood.pgm)", R"("my parts\MAPS\Old Wood.pgm")", "/home/me/beside.pgm",
                                   R"(C:\Users\me\Maps\old wood.pgm)"}) {
        write("My Parts/a b.mtl",
              "\xef\xbb\xbfnewmtl Paint #2 \r\nKd 0 0 0\r\nmap_Kd -s 2 4 -o 1 -clamp on " + name + " \r\n");
        const source::Scene scene = import_obj(std::string("mtllib other.mtl my parts\\A B.mtl\n") + textured);
        CHECK(scene.images.at(0)().texels == std::vector<Argb>{0xff111111});
        CHECK(scene.materials.at(0).colour == Float4{1, 1, 1, 1});
        CHECK(scene.materials.at(0).sampler.wrap_v == Wrap::clamp);
        CHECK(scene.geometries.at(0).uvs.at(0) == Float2{1.5, 0.5});
    }
    CHECK(warnings.empty());
}

TEST_CASE_FIXTURE(ObjWriter, "lines and points are drawn as strokes, and Ke without a map is emission") {
    const source::Scene scene = import_obj(std::string(corners) + "l 1 2 3\nf 1 2 3\np -1\n");
    std::map<Stroke, std::vector<Float3>> positions;
    for (const auto& [geometry, material] : scene.meshes.at(0).primitives)
        positions[scene.materials.at(material).stroke] = scene.geometries.at(geometry).positions;
    const auto [a, b, c] = std::array<Float3, 3>{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
    CHECK(positions[Stroke::filled] == std::vector{a, b, c});
    CHECK(positions[Stroke::line] == std::vector{a, a, b, b, b, b, c, c});
    CHECK(positions[Stroke::point] == std::vector{c, c, c, c});
    CHECK(import_material("Ke 1 0.5 0").materials.at(0).emission == Float3{1, 0.5, 0});
    CHECK(import_material("Ke 1 1 1\nmap_Ke glow.png").materials.at(0).emission == Float3{});
}

TEST_CASE_FIXTURE(ObjWriter, "d, Tr and map_d give opacity") {
    CHECK(import_material("Kd 1 0.5 0\nd 0.25\nTr 0.5").materials.at(0).colour == Float4{1, 0.5, 0, 0.25});
    CHECK(import_material("Kd 0.75\nTr 0.25").materials.at(0).colour == Float4{0.75, 0.75, 0.75, 0.75});
    CHECK(import_material("d 0.5").materials.at(0).alpha_mode == AlphaMode::blend);
    CHECK(import_material("Tr 1").materials.at(0).alpha_mode == AlphaMode::opaque);
    write("colour.pgm", grey_image({char{0x22}}));
    write("leaf.pgm", grey_image("\x01\xff"));
    write("smoke.pgm", grey_image("\x80"));
    const source::Scene leaf = import_material("map_Kd colour.pgm\nmap_d leaf.pgm");
    CHECK(leaf.materials.at(0).alpha_mode == AlphaMode::cutout);
    CHECK(leaf.images.at(0)().texels == std::vector<Argb>{0x01222222, 0xff222222});
    const source::Scene smoke = import_material("map_d smoke.pgm");
    CHECK(smoke.materials.at(0).alpha_mode == AlphaMode::blend);
    CHECK(smoke.images.at(0)().texels == std::vector<Argb>{0x80ffffff});
    CHECK(import_material("map_Kd colour.pgm\nmap_d colour.pgm").images.at(0)().texels.at(0) == 0xff222222);
}

std::vector<obj::MaterialText> parse_mtl(const std::string& text) {
    return obj::parse_library({text.begin(), text.end()}).materials;
}

TEST_CASE("parse_library prefers d to Tr in either order, within one material only") {
    const auto materials =
        parse_mtl("d 0.125\nKd 1\nnewmtl a\nTr 0.5\nd 0.25\nnewmtl b\nd -halo 0.25\nTr 0.5\nnewmtl c\nTr 0.9");
    REQUIRE(materials.size() == 3);
    CHECK(materials[0].colour == Float4{0.5, 0.5, 0.5, 0.25});
    CHECK(materials[1].colour[3] == 0.25F);
    CHECK(materials[2].colour[3] == 1 - 0.9F);
}

TEST_CASE("parse_library rounds numbers to 9 significant digits before converting them to float") {
    // The midpoint between 1 and the next float is 1.0000000596.
    CHECK(parse_mtl("newmtl a\nKd 1.000000059").at(0).colour[0] == std::nextafter(1.0F, 2.0F));
}

TEST_CASE("parse_library keeps the options of an earlier texture map statement") {
    const obj::TextureMap map =
        parse_mtl("newmtl a\nmap_Kd -s 2 -clamp on a.png\nmap_Kd -o 3 4 5 \"b c.png \"\nmap_Kd -s 9 9")
            .at(0)
            .colour_map;
    CHECK(map.file == "b c.png");
    CHECK(std::tuple(map.scale, map.offset, map.clamp) == std::tuple(Float2{2, 1}, Float2{3, 4}, true));
}

TEST_CASE_FIXTURE(ObjWriter, "a missing library, material or texture gives one warning and a grey surface") {
    const auto check = [&](const source::Scene& scene, const char* name) {
        CHECK(scene.materials.at(0).colour == Float4{0.5, 0.5, 0.5, 1});
        REQUIRE(warnings.size() == 1);
        CHECK(warnings[0].find(name) != std::string::npos);
        warnings.clear();
    };
    check(import_obj(std::string("mtllib lost one.mtl\nmtllib lost one.mtl\n") + textured), "\"lost one.mtl\"");
    check(import_obj(textured), "\"Paint #2\"");
    check(import_material("Kd 1 0 0\nmap_Kd lost.png\nmap_d lost.png"), "\"lost.png\"");
}

TEST_CASE_FIXTURE(ObjWriter, "an OBJ model reads only regular files within its folder") {
    write("../outside.pgm", grey_image("\x11"));
    std::filesystem::create_symlink("../outside.pgm", path("link.pgm"));
    std::filesystem::create_directory(path("folder.pgm"));
    for (const std::string& name :
         {std::string("..\\outside.pgm"), path("../outside.pgm").string(), std::string("LINK.pgm")}) {
        CHECK_THROWS_WITH(import_material("map_Kd " + name), Contains("--allow-outside-files"));
        CHECK(import_material("map_Kd " + name, true).images.size() == 1);
    }
    CHECK_THROWS_WITH(import_obj(std::string("mtllib ../outside.pgm\n") + textured), Contains("--allow-outside-files"));
    CHECK_THROWS_WITH(import_material("map_Kd folder.pgm"), Contains("not a regular file"));
    CHECK_THROWS_WITH(import_material("map_Kd scheme://a.png"), Contains("is a URL"));
}

TEST_CASE_FIXTURE(ObjWriter, "a bad OBJ statement is refused with its line and the cause") {
    const std::vector<std::array<std::string, 2>> cases{
        {"v 0 0", "line 4: a number is missing"},
        {"v 0 nan 0", "NaN or infinite"},
        {"vn 1.#INF 0 0", "\"1.#INF\" is not a number"},
        {"v 0,5 0 0", "decimal points"},
        {"v 1e300 0 0", "beyond the fixed-point range"},
        {"f 1 2", "a face has 2 corners"},
        {"f 1 2 4\n\n", "line 4: vertex \"4\" does not exist"},
        {"f 0 1 2", "vertex \"0\" does not exist"},
        {"f -4 1 2", "vertex \"-4\" does not exist"},
        {"f 1 2 4294967299", "does not exist"},
        {"f 1/1 2/1 3/1", "texture coordinate \"1\" does not exist"},
        {"vn 0 0 1\nf 1//1 2//1 3/", "truncated"},
        {std::string(1, '\0'), "UTF-16"},
        {"", "no faces"},
    };
    for (const auto& [text, cause] : cases) CHECK_THROWS_WITH(import_obj(corners + text), Contains(cause.c_str()));
    CHECK_THROWS_WITH(import_material("Kd 1 x 1"), Contains(R"("a.mtl": line 2: "x" is not a number)"));
    const std::vector<Float3> dart{{-1, 0, 0}, {0, 9, 0}, {1, 0, 0}, {0, 10, 0}};
    CHECK_THROWS_WITH(Triangulator(1).split(dart), Contains("takes too long"));
}

}  // namespace
}  // namespace multum::obj_test
