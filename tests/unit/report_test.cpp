#include <doctest/doctest.h>

#include <fstream>
#include <random>
#include <set>

#include "bake/bake.hpp"
#include "cli/compare/contest.hpp"
#include "cli/compare/schedule.hpp"
#include "cli/report/text.hpp"
#include "headless/editing.hpp"

namespace multum::cli::report_test {
namespace {

namespace fs = std::filesystem;

TEST_CASE("names stay plain text") {
    CHECK(printable("caf\xc3\xa9 \xe9\x1b[2J\n\xc2\x9b\xc2\xa0\xc2") ==
          "caf\u00e9 \uFFFD\uFFFD[2J\uFFFD\uFFFD\u00a0\uFFFD");
    CHECK(html_text("<a b='c'>&\"") == "&#60;a b=&#39;c&#39;&#62;&#38;&#34;");
    CHECK(csv_text("a,\"b\"-c\\") == "\"a,\"\"b\"\"-c\\\"");
    CHECK(csv_text("") == "\"\"");
    CHECK(csv_text("\t=1") == "\"\uFFFD=1\"");
    for (const std::string formula : {"=1", "+1", "-1", "@A1", "  =1"})
        CHECK(csv_text(formula) == "\"'" + formula + '"');
}

TEST_CASE("over four rounds, each mode takes every place and follows every other") {
    std::set<std::pair<std::size_t, std::size_t>> places;
    std::set<std::pair<std::size_t, std::size_t>> successions;
    for (std::size_t round = 5; round < 9; ++round) {
        const auto order = turn_order(round);
        for (std::size_t place = 0; place < order.size(); ++place) places.emplace(order[place], place);
        for (std::size_t place = 1; place < order.size(); ++place) successions.emplace(order[place - 1], order[place]);
    }
    CHECK(places.size() == 16);
    CHECK(successions.size() == 12);
    for (const Mode& mode : modes) CHECK(mode_of(mode.applied_to(Frame{})).name == mode.name);
    CHECK(modes.back().applied_to(Frame{.filter = Filter::nearest_mip}).filter == Filter::nearest);
}

TEST_CASE("shimmer is the change of the error against a picture averaged in linear light") {
    const std::vector<std::uint8_t> rgb{0, 9, 255, 255, 9, 255, 255, 9, 255, 0, 9, 255};
    const std::vector<float> mean = averaged(rgb, {.size = {1, 1}, .factor = 2});
    CHECK(mean[0] == doctest::Approx(187.516));
    CHECK(mean[1] == doctest::Approx(9));
    CHECK(mean[2] == doctest::Approx(255));
    // A steady error, a true change, and a flicker of 6.
    CHECK(mean_square_change({{{50, 10, 6}, {50, 90, 0}}}, {{{0, 10, 3}, {0, 90, 3}}}) == 12);

    CHECK(supersampling_for({1024, 16}).factor == 4);
    CHECK(supersampling_for({16, 1280}).factor == 3);
    CHECK(supersampling_for({2048, 2048}).size == Size{2048, 2048});
    CHECK(supersampling_for({4096, 1}).size == Size{2048, 1});
    CHECK(supersampling_for({4096, 1}).factor == 2);
}

/// A square of fine noise that faces +Z, and a camera in front of it.
source::Scene noisy_square(Projection projection) {
    source::Scene scene;
    scene.images.emplace_back([] {
        source::Image image{128, 128, std::vector<Argb>(std::size_t{128} * 128)};
        std::minstd_rand random(1);
        for (Argb& texel : image.texels) texel = 0xff000000 | static_cast<Argb>(random());
        return image;
    });
    scene.materials.push_back({.image = 0});
    scene.geometries.push_back({.positions{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                                .uvs{{0, 0}, {3, 0}, {3, 3}, {0, 3}},
                                .indices{0, 1, 2, 0, 2, 3}});
    scene.meshes.emplace_back().primitives.emplace_back();
    scene.nodes.push_back({.mesh = 0});
    scene.nodes.push_back({.translation{0, 0, 1},
                           .lens = source::Lens{.projection = projection, .half_height = 0.5, .near = 0.1, .far = 9}});
    // The square slides by a few hundredths of a texel in half a millisecond.
    scene.animations.push_back({.tracks{{.node = 0, .seconds{0, 0.6F}, .values{0, 0, 0, 0.2F, 0, 0}}}});
    return scene;
}

TEST_CASE("mipmaps lower the texture bytes and shimmer of fine noise, from a camera that pans") {
    for (const Projection projection : {Projection::perspective, Projection::orthographic}) {
        const LoadedScene assets = bake(noisy_square(projection), {});
        posix::ThreadPool pool(1);
        Contest contest({.size = {24, 24}}, assets.view(), pool);
        const Comparison comparison = contest.run(12, 1, 2);
        const auto& [both, mip, lod, neither] = comparison.results;
        CHECK(comparison.path == "a pan from the scene's camera");
        CHECK(neither.log.back().time == 18'333'333);
        CHECK(both.texture_bytes > 0);
        CHECK(both.texture_bytes == mip.texture_bytes);
        CHECK(4 * both.texture_bytes < neither.texture_bytes);
        CHECK(lod.shimmer == neither.shimmer);
        CHECK(2 * both.shimmer < neither.shimmer);
    }
}

TEST_CASE("a stretched frame repeats its pixels, and a difference counts those past the tolerance") {
    const std::array<Argb, 2> small{0xff000010, 0xff200000};
    headless::Picture picture(4, 2, Format::xrgb8888);
    headless::stretch(std::as_bytes(std::span(small)), 2, 1, picture);
    std::vector<Argb> expected{0x10, 0x10, 0x200000, 0x200000, 0x10, 0x10, 0x200000, 0x200000};
    CHECK(headless::difference(picture, expected, 4, 0).pixels == 0);
    CHECK(headless::difference(picture, expected, 8, 255).pixels == 8);
    expected[1] = 0x0d;
    expected[7] = 0x200400;
    const headless::Difference difference = headless::difference(picture, expected, 4, 3);
    CHECK(difference.pixels == 1);
    CHECK(difference.largest == 4);
    CHECK(difference.picture.rgb() ==
          std::vector<std::uint8_t>{0, 0, 0, 192, 160, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 0, 0});
}

TEST_CASE("the machine's facts are what its files tell, and unknown without them") {
    const fs::path root = fs::temp_directory_path() / ("multum-machine-" + std::to_string(std::random_device()()));
    const auto put = [&](const char* name, const std::string& text) {
        fs::create_directories((root / name).parent_path());
        std::ofstream(root / name) << text;
    };
    CHECK(!posix::is_emulated(root).has_value());
    CHECK(!posix::ThermalWatch(root).peak_celsius().has_value());
    CHECK(!posix::ThermalWatch(root).throttled().has_value());

    put("sys/firmware/devicetree/base/model", std::string("A board") + '\0');
    CHECK(posix::cpu_name(root) == "A board");
    put("proc/cpuinfo", "model\t\t: 2\nmodel name\t: A chip\n");
    CHECK(posix::cpu_name(root) == "A chip");

    fs::create_directories(root / "proc/self");
    fs::create_symlink("/bin/multum", root / "proc/self/exe");
    fs::create_symlink("self", root / "proc/thread-self");
    CHECK(posix::is_emulated(root) == false);
    put("proc/sys/kernel/arch", "vax\n");
    CHECK(posix::is_emulated(root) == true);

    put("sys/class/thermal/thermal_zone0/temp", "41000\n");
    put("sys/class/thermal/thermal_zone1/temp", "52500\n");
    put("sys/class/thermal/cooling_device0/type", "pwm-fan\n");
    put("sys/class/thermal/cooling_device0/cur_state", "2\n");
    const char* const firmware = "sys/devices/platform/soc/soc:firmware/get_throttled";
    const char* const events = "sys/devices/system/cpu/cpu0/thermal_throttle/package_throttle_count";
    put(firmware, "e0000\n");  // only in the past
    put(events, "7\n");
    const posix::ThermalWatch cool(root);
    CHECK(cool.throttled() == false);
    put("sys/class/thermal/thermal_zone0/temp", "83000\n");
    for (const auto& [name, hot, before] :
         {std::tuple{firmware, "e0008", "0"}, std::tuple{events, "8", "7"},
          std::tuple{"sys/class/thermal/cooling_device0/type", "cpufreq-cpu0", "fan"}}) {
        posix::ThermalWatch watch = cool;
        for (const char* text : {hot, before}) {
            put(name, text);
            watch.read();
        }
        CHECK(watch.throttled() == true);
        CHECK(watch.first_celsius() == 52.5);
        CHECK(watch.peak_celsius() == 83);
    }
    fs::remove_all(root);
}

}  // namespace
}  // namespace multum::cli::report_test
