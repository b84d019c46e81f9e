// Authored levels in model files, the configuration file, and the reports.
#include <multum/convert.hpp>

#include "bake/bake.hpp"
#include "cli/lod_chains.hpp"
#include "cli/lod_rules.hpp"
#include "cli/switch_spheres.hpp"
#include "gltf_writer.hpp"
#include "lod_world.hpp"

namespace multum::cli::lod_files_test {
namespace {

using doctest::Contains;
using Numbers = std::vector<std::uint32_t>;

TEST_CASE_FIXTURE(GltfWriter, "MSFT_lod gives a node levels and coverages") {
    const auto import_with = [&](const std::string& ids, const std::string& extras) {
        members["extensionsRequired"] = R"(["MSFT_lod"])";
        members["nodes"] = R"([{"mesh":0,"extensions":{"MSFT_lod":{"ids":)" + ids + R"(}},"extras":)" + extras +
                           R"(},{"mesh":0},{"children":[3],"name":"far"},{"mesh":0}])";
        return import_glb();
    };
    const source::Scene scene = import_with("[2,1]", R"({"mesh":"x","MSFT_screencoverage":[1,0.25,0.01]})");
    CHECK(scene.nodes.at(0).levels == Numbers{1, 3});
    CHECK(scene.nodes[0].coverages == std::vector{1.0, 0.25, 0.01});
    CHECK(scene.nodes.at(1).name == "far");
    CHECK(scene.nodes.at(2).parent == 1);
    CHECK(import_with("[1]", "[7]").nodes[0].coverages.empty());
    CHECK(warnings.empty());
    for (const std::string bad : {"[0.1,0.5]", "[50,20]", "[0.5,0.4,0.3]", "0.5", R"(["a"])"}) {
        CHECK(import_with("[1]", R"({"MSFT_screencoverage":)" + bad + "}").nodes[0].coverages.empty());
    }
    CHECK(warnings.size() == 5);
    CHECK_THROWS_WITH(import_with("[9]", "{}"),
                      "nodes[0].extensions.MSFT_lod.ids[0]: node 9 does not exist; the node count is 4");
}

TEST_CASE_FIXTURE(GltfWriter, "names ending in _LOD0, _LOD1 link siblings") {
    members.erase("scenes");
    members["nodes"] = R"([{"name":"a_LOD2"},{"name":"a_LOD0"},{"name":"a_lod1"},{"name":"a_LOD0.001"},
        {"name":"a_LOD1.001"},{"name":"b_LOD0","children":[6]},{"name":"b_LOD1"},{"name":"c_LOD0"},
        {"name":"c_LOD1x"},{"children":[10]},{"name":"c_LOD1"}])";
    std::vector<Numbers> levels;
    for (const source::Node& node : import_glb().nodes) levels.push_back(node.levels);
    CHECK(levels == std::vector<Numbers>{{}, {2, 0}, {}, {4}, {}, {6}, {}, {}, {}, {}, {}});
}

TEST_CASE_FIXTURE(GltfWriter, "files ending in _LOD0, _LOD1 are one model") {
    members["nodes"] = R"([{"mesh":0,"children":[1]},{"mesh":0,"translation":[1,0,0]}])";
    write("hut_LOD0.glb", glb());
    members["nodes"] = R"([{"mesh":0,"scale":[2,1,1]}])";
    for (const char* name : {"hut_LOD1.glb", "hut_LOD2.glb", "hut_LOD4.glb"}) write(name, glb());
    const BakedAssets assets = bake(import_scene(path("hut_LOD0.glb")));
    const MeshSummary whole = summarise_meshes(assets.view()).back();
    CHECK(whole.name == "hut_LOD0");
    CHECK(whole.stands_for_group);
    REQUIRE(whole.levels.size() == 3);
    CHECK(std::pair(whole.levels[0].triangles, whole.levels[2].triangles) ==
          std::pair<std::uint64_t, std::uint64_t>(2, 1));
    CHECK(import_scene(path("hut_LOD1.glb")).nodes.size() == 1);
    write("hut_LOD2.glb", "");
    CHECK_THROWS_WITH(import_scene(path("hut_LOD0.glb")), "hut_LOD2.glb: the file is empty");
}

TEST_CASE("the report's gate goes by the steps between losses") {
    BakedAssets assets{.meshes = {{.level_count = 5}}, .objects = {{}}};
    for (const std::uint32_t loss : {0, 5, 23, 98}) assets.levels.push_back({.triangles = 1, .silhouette_loss = loss});
    assets.levels.push_back({.silhouette_loss = 1000});
    const std::vector<MeshSummary> meshes = summarise_meshes(assets.view());
    Numbers steps;
    for (const LevelSummary& level : meshes.at(0).levels) steps.push_back(level.step.value_or(none));
    CHECK(steps == Numbers{none, 5, 18, 75, none});
    CHECK(steps_above(meshes, 60) == std::vector<std::string>{"mesh 0 \"\": LOD2->LOD3 steps by 75"});
    CHECK(steps_above(meshes, 75).empty());
}

TEST_CASE("a configuration holds defaults and rules by mesh name") {
    LodSettings settings;
    LodConfig config = parse_lod_config(
        "\xef\xbb\xbfthresholds = [30, 80.5]\r\nband = 500\r\ninterval = 1\nbias = 2\nfade = 0\n"
        "[mesh.oak]\nthresholds = [[12, 8]]\nmeasure = 'error'\ninterval = 0.5\n"
        "[mesh.'a.b']\nband = 100\n[mesh.elm]\nmeasure = 'coverage'\n",
        "a.toml", settings);
    const BakedAssets assets{.meshes = {{.name = 1}, {.name = 5}, {}},
                             .objects = {{0, 0}, {0, 1}, {0, 2}},
                             .names = {0, 'o', 'a', 'k', 0, 'a', '.', 'b', 0}};
    const auto first_pair = [&](std::uint32_t mesh) {
        const LodRules rules(config, settings, assets.view());
        const LodPair pair = rule_of(rules.settings(), mesh).table->pairs()[0];
        return std::pair(from_q32(pair.refine), from_q32(pair.coarsen));
    };
    CHECK(std::tuple(settings.hysteresis, settings.interval, settings.fade) == std::tuple(q32_one / 2, 1'000'000, 0));
    CHECK(std::array{first_pair(0), first_pair(1), first_pair(2)} ==
          std::array{std::pair(12.0, 8.0), std::pair(30.0, 33.0), std::pair(30.0, 45.0)});
    const LodRules rules(config, settings, assets.view());
    CHECK(rule_of(rules.settings(), 0).interval == 500'000);
    CHECK(rule_of(rules.settings(), 0).bias == 2 * q32_one);
    CHECK(config.meshes.at(1).rule.thresholds.empty());  // those of the defaults are in another unit
    CHECK(unused_sections(config, assets.view()).at(0).starts_with("a.toml:12: no mesh is named \"elm\""));
    remove_hysteresis(config, settings);
    CHECK(std::array{first_pair(0), first_pair(1)} == std::array{std::pair(12.0, 12.0), std::pair(30.0, 30.0)});
}

TEST_CASE("a bad configuration is refused with its line") {
    for (const auto& [text, message] : {std::pair{"\nbnad = 1", "a.toml:2: bnad: unknown key"},
                                        {"[mesh.a]\n\nfade = 1", "a.toml:3: fade: unknown key"},
                                        {"[mesh.a.001]", "needs quotes"},
                                        {"mesh = 1", "a.toml:1: mesh: expected a section"},
                                        {"[mesh]\nbias = 1", "a.toml:2: bias: expected a section"},
                                        {"measure = 'size'", "a.toml:1: measure: expected one of \"distance\""},
                                        {"band = 0.25", "whole number of permille"},
                                        {"bias = nan", "a.toml:1: bias: expected a number"},
                                        {"bias = true", "expected a number"},
                                        {"interval = '1'", "expected a number"},
                                        {"thresholds = [1,\n-2]", "a.toml:2: thresholds: expected a number"},
                                        {"thresholds = [1, [2, 3]]", "expected a list"},
                                        {"thresholds = []", "1 to 16"},
                                        {"thresholds = [[1]]", "two numbers"},
                                        {"thresholds = [[45, 30]]", "reversed"},
                                        {"thresholds = [[30, 30]]", "equal"},
                                        {"thresholds = [80, 30]", "out of order"},
                                        {"\n\nband 250", "a.toml:3: "}}) {
        LodSettings settings;
        const std::string_view given = text;
        const Contains expected(message);
        CHECK_THROWS_WITH(parse_lod_config(given, "a.toml", settings), expected);
    }
}

TEST_CASE("a switch sphere is drawn at its distance") {
    const test::LodWorld world;
    const LodTable table = *LodTable::from_band(LodMeasure::distance, std::array{to_q32(60)}, 0);
    Frame frame{.camera = {.eye = to_vec3({0, 0, 1000}), .lens = world.lens}};
    frame.lod.rule = {.anchor = LodAnchor::centre, .table = &table};
    int right = 0;
    for (const Mark& mark : switch_spheres(world.scene(), frame, {1000, 1000}, 1)) {
        CHECK(mark.colour == level_colours[0]);
        for (int bit = 0; bit < 64; ++bit)
            right = std::max(right, ((mark.pattern >> bit) & 1) != 0 ? mark.x + (bit % 8) : 0);
    }
    CHECK(right == 560);
}

}  // namespace
}  // namespace multum::cli::lod_files_test
