#include <doctest/doctest.h>

#include <random>

#include <multum/convert.hpp>

#include "cli/bench_report.hpp"
#include "cli/framing.hpp"
#include "cli/values.hpp"

namespace multum::cli::cli_test {
namespace {

using source::Double3;

/// How far out the corners of `box` appear, where 1 is the picture's edge. Infinite if one is behind the near plane.
double outermost_corner(const Box& box, const Sightline& line, double half_height, double aspect) {
    const auto camera = Camera::look_at(to_vec3(line.eye), to_vec3(line.target), Lens{});
    REQUIRE(static_cast<bool>(camera));
    const auto along = [&](const Direction& axis, const Double3& point) {
        double sum = 0;
        for (std::size_t i = 0; i < 3; ++i) sum += from_q30(axis[i]) * (point[i] - line.eye[i]);
        return sum;
    };
    const double near = -along(camera->back, line.target) / 100;
    double outermost = 0;
    for (unsigned corner = 0; corner < 8; ++corner) {
        Double3 point{};
        for (std::size_t i = 0; i < 3; ++i) point[i] = from_q32(((corner >> i) & 1) != 0 ? box.high[i] : box.low[i]);
        const double depth = -along(camera->back, point);
        if (depth <= near) return INFINITY;
        const double offset =
            std::max(std::abs(along(camera->right, point)) / aspect, std::abs(along(camera->up, point)));
        outermost = std::max(outermost, offset / (depth * half_height));
    }
    return outermost;
}

TEST_CASE("framing fits a box of any size, place and shape into a picture of any shape") {
    std::mt19937 random(1);
    const auto power_of_ten = [&](double least, double most) {
        return std::pow(10, std::uniform_real_distribution(least, most)(random));
    };
    for (int trial = 0; trial < 300; ++trial) {
        const double scale = power_of_ten(-4, 5);
        Box box;
        for (std::size_t i = 0; i < 3; ++i) {
            box.low[i] = to_q32(power_of_ten(-2, 5));
            box.high[i] = box.low[i] + to_q32(scale * power_of_ten(-2, 0));
        }
        const double aspect = power_of_ten(-1, 1);
        const double half_height = power_of_ten(-2, -0.3);
        const double outermost = outermost_corner(box, frame_box(box, half_height, aspect), half_height, aspect);
        CHECK(outermost < 1);
        CHECK(outermost > 0.8);

        const Double3 target = from_vec3(box.low);
        const Sightline aimed = frame_box_around(target, box, half_height, aspect);
        CHECK(aimed.target == target);
        CHECK(outermost_corner(box, aimed, half_height, aspect) < 1);
    }
}

TEST_CASE("framing an empty scene gives a camera in front and above") {
    const Sightline line = frame_box(Box{}, 0.4, 1);
    CHECK(to_q32(line.eye[2]) > 100);
    CHECK(line.eye[1] > 0);
}

TEST_CASE("flag values are read as typed") {
    CHECK(parse_size("4096x1") == Size{4096, 1});
    CHECK(parse_tile("4x128") == Size{4, 128});
    CHECK(parse_count("010", 1, 20) == 10);
    CHECK(parse_point("-.5,1e3,2") == Double3{-0.5, 1000, 2});
    CHECK(parse_direction("0,1e-30,0") == Direction{0, q30_one, 0});
    CHECK(parse_colour("00Ff80") == 0xff00ff80);
    CHECK(parse_format("rgb565") == Format::rgb565);
    CHECK(parse_preset("small") == demo::Preset::small);
    CHECK(parse_filter("bilinear") == Filter::bilinear);
    CHECK(parse_filter("nearest-mip") == Filter::nearest_mip);
    CHECK(parse_filter("bilinear-mip") == Filter::bilinear_mip);
    CHECK(parse_filter("nearest-mip-linear") == Filter::nearest_mip_linear);
}

TEST_CASE("bad flag values are refused") {
    const auto refuses = [](auto parse, std::initializer_list<std::string_view> texts) {
        for (const std::string_view text : texts) {
            CAPTURE(std::string(text));
            CHECK_THROWS_AS(parse(text), UsageError);
        }
    };
    refuses([](std::string_view text) { parse_number(text, 0, 1); }, {"", "nan", "inf", "-0.1", "1.1", "0.5s", "0,5"});
    refuses([](std::string_view text) { parse_count(text, 0, 9); }, {"", "-1", "10", "1.5", "4294967297"});
    refuses(parse_size, {"", "64", "0x64", "64x", "64x4097", "-1x4", "4x4x4"});
    refuses(parse_tile, {"2x8", "8x256", "24x8"});
    refuses(parse_direction, {"0,-0,0", "1,2", "1,2,3,4", "1,,3", "1,nan,3", "1,2,1e10"});
    refuses(parse_colour, {"fff", "-00000", "ffffffff", "gggggg"});
    refuses(parse_png_path, {"", "model.glb"});
}

TEST_CASE("the bench report summarises frame times, and survives any path") {
    BenchReport report{.facts = {.scene = "caf\xe9.glb"}, .log = FrameLog(98, {.milliseconds = 2}), .hashes = {0xabc}};
    report.log.insert(report.log.begin(), {{.milliseconds = 32}, {.milliseconds = 42}});
    const std::string json = to_json({}, report);
    for (const char* text : {R"("mean_ms": 2.7,)", R"("stddev_ms": 4.9507)", R"("p99_ms": 32.0,)",
                             R"("0000000000000abc")", "caf\xef\xbf\xbd.glb"}) {
        CAPTURE(json);
        CHECK(json.find(text) != std::string::npos);
    }
}

}  // namespace
}  // namespace multum::cli::cli_test
