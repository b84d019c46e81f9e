// What a frame does with its working memory and the heap.
#include <doctest/doctest.h>

#include "demo/demo.hpp"
#include "golden/scenes.hpp"
#include "support/allocations.hpp"
#include "support/pictures.hpp"

namespace multum::test {
namespace {

TEST_CASE("a frame allocates nothing") {
    const std::size_t at_start = allocation_count();
    const std::vector<GoldenScene> scenes = golden_scenes();
    REQUIRE(allocation_count() > at_start);

    for (const GoldenScene& scene : scenes) {
        for (const std::uint32_t threads : {1U, 3U}) {
            Studio studio(scene.assets, {scene.width, scene.height, scene.format, threads},
                          threads == 1 ? Workspace{} : Workspace{.beyond_least = 0});
            Picture picture(scene.width, scene.height, scene.format);
            if (threads > 1) studio.draw(scene.frames[0]);  // starting a thread may allocate
            const std::size_t before = allocation_count();
            for (const Frame& frame : scene.frames) {
                studio.scene().animate(0, frame.time);
                accepted(studio.renderer().draw(studio.scene(), frame, picture.target()));
            }
            const std::size_t allocations = allocation_count() - before;
            CHECK_MESSAGE(allocations == 0, scene.name);
        }
    }
}

TEST_CASE("the demo has the same pixels when its tiles take two passes") {
    const BakedAssets assets = bake(demo::make_scene(demo::Preset::small, demo::default_seed));
    const RendererConfig config{.width = 256, .height = 144, .threads = 2};
    Studio ample(assets, config, {.beyond_least = std::size_t{8} << 20});
    Studio tight(assets, config, {.beyond_least = 12'000, .misalignment = 7});
    Studio least(assets, config, {.beyond_least = 0, .dirt = 0xff});
    for (const Micros time : {0, 7'000'000, 13'000'000}) {
        const auto draw = [&](Studio& studio) {
            studio.scene().animate(0, time);
            return studio.draw({studio.scene().camera(0), time, demo::light, demo::background});
        };
        const Picture expected = draw(ample);
        CHECK(ample.stats().triangles > 1000);
        CHECK(ample.stats().redrawn_tiles == 0);
        for (Studio* studio : {&tight, &least}) {
            CHECK(mismatch("demo-" + std::to_string(time), draw(*studio), expected) == "");
            CHECK(studio->stats().redrawn_tiles > 0);
        }
    }
}

}  // namespace
}  // namespace multum::test
