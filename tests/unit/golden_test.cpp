// One list of hashes holds on every CPU, however the renderer is set up.
#include <doctest/doctest.h>

#include <fstream>

#include "golden/scenes.hpp"
#include "support/pictures.hpp"

namespace multum::test::golden_test {
namespace {

struct Setup {
    RendererConfig config;
    Workspace workspace;
};

/// Returns the tiles that took two passes.
std::uint32_t check_hashes(const std::vector<GoldenScene>& scenes, const Setup& setup) {
    const RendererConfig& config = setup.config;
    const std::string label = std::string(config.simd) + "-" + std::to_string(config.tile_width) + "x" +
                              std::to_string(config.tile_height) + "-threads" + std::to_string(config.threads);
    std::ifstream list(MULTUM_GOLDEN_LIST);
    std::string line;
    std::uint32_t redrawn_tiles = 0;
    for (const GoldenScene& scene : scenes) {
        std::size_t index = 0;
        for (const GoldenFrame& frame : draw_frames(scene, config, setup.workspace)) {
            REQUIRE(std::getline(list, line));
            CHECK_MESSAGE(
                frame.line() == line, "against the default set-up: ",
                save_mismatch(frame.name + "-" + label, frame.picture, draw_frames(scene, {})[index].picture));
            redrawn_tiles += frame.stats.redrawn_tiles;
            ++index;
        }
    }
    CHECK_FALSE(std::getline(list, line));
    return redrawn_tiles;
}

TEST_CASE("every back end gives the golden hashes, with any threads, tiles and working memory") {
    const std::vector<GoldenScene> scenes = golden_scenes();
    for (const std::string_view simd : simd_back_ends()) {
        check_hashes(scenes, {{.tile_width = 128, .tile_height = 128, .simd = simd}, {.dirt = 0}});
        check_hashes(scenes, {{.threads = 5, .tile_width = 4, .tile_height = 4, .simd = simd}, {.misalignment = 1}});
        CHECK(check_hashes(scenes,
                           {{.threads = 2, .simd = simd}, {.beyond_least = 0, .misalignment = 33, .dirt = 0xff}}) > 0);
        CHECK(check_hashes(scenes, {{.threads = 3, .tile_width = 32, .tile_height = 64, .simd = simd},
                                    {.beyond_least = 9000, .dirt = 0x7f}}) > 0);
    }
}

TEST_CASE("every tile width and height gives the golden hashes") {
    const std::vector<GoldenScene> scenes = golden_scenes();
    for (std::uint32_t width = 4; width <= max_tile_size; width *= 2) {
        check_hashes(
            scenes,
            {{.tile_width = width, .tile_height = 4 * max_tile_size / width, .simd = *simd_back_ends().begin()}, {}});
    }
}

TEST_CASE("the golden scenes reach branches, every level and a switch of level") {
    std::size_t branches = 0;
    std::uint32_t switches = 0;
    std::array<std::uint32_t, 3> objects_at_level{};
    for (const GoldenScene& scene : golden_scenes()) {
        branches = std::max(branches, scene.assets.branches.size());
        for (const GoldenFrame& frame : draw_frames(scene, {})) {
            switches += frame.stats.lod_switches;
            for (std::size_t i = 0; i < objects_at_level.size(); ++i)
                objects_at_level[i] += frame.stats.objects_per_level[i];
        }
    }
    CHECK(branches > 4);
    CHECK(switches > 0);
    for (const std::uint32_t objects : objects_at_level) CHECK(objects > 0);
}

}  // namespace
}  // namespace multum::test::golden_test
