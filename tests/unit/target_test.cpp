// Pixel formats, rotation, strips and changed rectangles.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstring>

#include "golden/scenes.hpp"
#include "support/pictures.hpp"
#include "support/random.hpp"

namespace multum::test::target_test {
namespace {

using Bytes = std::vector<std::uint8_t>;

Bytes bytes_of(Picture picture) {
    const std::span<const std::byte> pixels = picture.target().pixels;
    const auto* first = reinterpret_cast<const std::uint8_t*>(pixels.data());
    return {first, first + pixels.size()};
}

Picture turned_clockwise(Picture picture) {
    Picture turned(picture.height(), picture.width(), picture.format());
    const std::size_t bytes = bytes_per_pixel(picture.format());
    for (std::size_t y = 0; y < picture.height(); ++y) {
        for (std::size_t x = 0; x < picture.width(); ++x) {
            std::memcpy(&turned.target().pixels[((x * picture.height()) + picture.height() - 1 - y) * bytes],
                        &picture.target().pixels[((y * picture.width()) + x) * bytes], bytes);
        }
    }
    return turned;
}

/// A display with memory of its own, which keeps a list of what it was sent.
struct Receiver {
    Picture picture;
    std::vector<Region> regions;

    Sink sink() {
        const auto take = [](void* self, const Region& region) {
            Receiver& receiver = *static_cast<Receiver*>(self);
            REQUIRE(region.width * region.height != 0);
            REQUIRE(region.x + region.width <= receiver.picture.width());
            REQUIRE(region.y + region.height <= receiver.picture.height());
            receiver.picture.sink().take(&receiver.picture, region);
            receiver.regions.push_back(region);
        };
        return {take, this};
    }

    /// Draws a frame, and returns how many pixels came.
    std::size_t receive(Studio& studio, const Frame& frame, std::span<std::byte> buffer, bool resend = false) {
        regions.clear();
        accepted(studio.renderer().draw(studio.scene(), frame, {.pixels = buffer, .sink = sink(), .resend = resend}));
        std::size_t pixels = 0;
        for (const Region& region : regions) pixels += std::size_t{region.width} * region.height;
        return pixels;
    }
};

TEST_CASE("each format has the bytes that its comment states") {
    const BakedAssets nothing;
    // Red, green and blue are 31/31, 21/63 and 0, which no dither moves.
    const std::array<Bytes, format_layouts.size()> expected{{{0, 0x55, 0xff, 0xff},
                                                             {0xa0, 0xfa},
                                                             {0xfa, 0xa0},
                                                             {0xbf, 0x02},
                                                             {0x02, 0xbf},
                                                             {0xff, 0x55, 0},
                                                             {0, 0x55, 0xff},
                                                             {0xff, 0x55, 0, 0xff},
                                                             {0, 0x55, 0xff, 0x33},
                                                             {0, 0x11, 0x33, 0x33}}};
    for (const std::string_view simd : simd_back_ends()) {
        for (std::size_t format = 0; format < expected.size(); ++format) {
            for (const bool track_changes : {false, true}) {  // which takes an empty tile the long way
                Studio studio(nothing, {.width = 37,
                                        .height = 3,
                                        .format = static_cast<Format>(format),
                                        .simd = simd,
                                        .track_changes = track_changes});
                Bytes all;
                for (int i = 0; i < 37 * 3; ++i)
                    all.insert(all.end(), expected[format].begin(), expected[format].end());
                CHECK_MESSAGE(bytes_of(studio.draw({.background = 0x33ff5500})) == all, format_layouts[format].name);
            }
        }
    }
}

TEST_CASE("formats of one depth show the same picture") {
    const GoldenScene scene = golden_scenes()[3];
    const auto draw = [&](std::size_t format) {
        return Studio(scene.assets, {scene.width, scene.height, static_cast<Format>(format)})
            .draw(scene.frames[0])
            .rgb();
    };
    const std::array plain{draw(0), draw(1)};
    CHECK(plain[0] != plain[1]);
    for (std::size_t format = 2; format < format_layouts.size(); ++format)
        CHECK_MESSAGE((draw(format) == plain[format_layouts[format].bytes == 2 ? 1 : 0]), format_layouts[format].name);
}

TEST_CASE("a transparent picture, laid over a colour, is the picture drawn over that colour") {
    constexpr std::array<int, 3> under{0x20, 0xc0, 0x70};
    std::array<std::size_t, 3> alphas{};  // clear, partial, solid
    for (const GoldenScene& scene : golden_scenes()) {
        Frame frame = scene.frames[0];
        if (frame.view != View::shaded) continue;
        const auto draw = [&](Format format, Argb alpha) {
            frame.background = alpha | 0x20c070;
            Studio studio(
                scene.assets,
                {.width = scene.width, .height = scene.height, .format = format, .supersample = scene.supersample});
            return studio.draw(frame).channels();
        };
        const Bytes expected = draw(Format::xrgb8888, 0xff000000);
        for (const Format format : {Format::argb8888, Format::argb8888_premultiplied}) {
            const Bytes rgba = draw(format, 0);
            int worst = 0;
            for (std::size_t i = 0; i < expected.size(); ++i) {
                const int alpha = rgba[(i / 3 * 4) + 3];
                const int over = ((rgba[i + (i / 3)] * alpha) + (under[i % 3] * (255 - alpha)) + 127) / 255;
                worst = std::max(worst, std::abs(over - expected[i]));
                ++alphas[(alpha + 253) / 254];
            }
            CHECK_MESSAGE(worst <= 2, scene.name);
        }
    }
    CHECK(std::ranges::min(alphas) > 1000);
}

TEST_CASE("a target may have any alignment and stride, and only its pixels are written") {
    constexpr std::byte untouched{0x5a};
    constexpr std::size_t height = 6;
    const GoldenScene scene = golden_scenes()[0];
    for (const std::string_view simd : simd_back_ends()) {
        for (const Format format : {Format::xrgb8888, Format::rgb565, Format::rgb888}) {
            for (const std::uint32_t width : {1U, 7U, 32U, 33U, 1366U}) {
                Studio studio(scene.assets, {.width = width, .height = height, .format = format, .simd = simd});
                Picture packed = studio.draw(scene.frames[0]);
                const std::size_t row = width * bytes_per_pixel(format);
                for (const auto& [offset, gap] : {std::pair{1U, 0U}, {2U, 1U}, {67U, 20U}}) {
                    const std::size_t size = (height * (row + gap)) - gap;
                    std::vector<std::byte> drawn(offset + size + 128, untouched);
                    std::vector<std::byte> expected = drawn;
                    for (std::size_t y = 0; y < height; ++y) {
                        std::ranges::copy(packed.target().pixels.subspan(y * row, row),
                                          &expected[offset + (y * (row + gap))]);
                    }
                    const Target target{std::span(drawn).subspan(offset, size), row + gap};
                    accepted(studio.renderer().draw(studio.scene(), scene.frames[0], target));
                    INFO(std::string(simd), ", ", row, " bytes a row, gap ", gap);
                    CHECK((drawn == expected));
                }
            }
        }
    }
}

TEST_CASE("a frame large enough to pass by the cache is the same at any alignment") {
    const GoldenScene scene = golden_scenes()[0];
    Studio studio(scene.assets, {.width = 1060, .height = 500});
    const Bytes expected = bytes_of(studio.draw(scene.frames[0]));
    for (const std::size_t offset : {4, 8, 12, 16}) {
        Bytes drawn(offset + expected.size());
        const std::span pixels = std::span(drawn).subspan(offset);
        accepted(studio.renderer().draw(studio.scene(), scene.frames[0], {std::as_writable_bytes(pixels)}));
        CHECK(std::ranges::equal(pixels, expected));
    }
}

TEST_CASE("strips and changed rectangles, turned any way, add up to the whole frames") {
    const std::vector<GoldenScene> scenes = golden_scenes();
    const SimdBackEnds back_ends = simd_back_ends();
    Random random(6);
    for (std::size_t round = 0; round < 64; ++round) {
        const GoldenScene& scene = scenes[random.below(static_cast<std::uint32_t>(scenes.size()))];
        const RendererConfig whole{.width = 1 + random.below(170),
                                   .height = 1 + random.below(150),
                                   .format = static_cast<Format>(random.below(format_layouts.size())),
                                   .supersample = random.one_in(5)};
        RendererConfig config = whole;
        config.threads = 1 + random.below(3);
        config.tile_width = random.pick<std::uint32_t, 4>({0, 0, 8, 32});
        config.tile_height = random.pick<std::uint32_t, 4>({0, 0, 4, 32});
        config.simd = back_ends.names[round / 4 % back_ends.count];
        config.rotation = static_cast<Rotation>(round % 4);
        config.strip_rows = random.pick<std::uint32_t, 8>({0, 0, 1, 7, 16, 24, 50, 200});
        config.track_changes = random.one_in(2);
        INFO("round ", round);

        Studio plain(scene.assets, whole);
        Studio studio(scene.assets, config);
        const bool sideways = is_sideways(config.rotation);
        Receiver receiver{{sideways ? whole.height : whole.width, sideways ? whole.width : whole.height, whole.format}};
        const std::uint32_t rows = config.strip_rows != 0 ? config.strip_rows : receiver.picture.height();
        std::vector<std::byte> buffer(bytes_per_pixel(whole.format) * receiver.picture.width() * rows);
        for (std::size_t i = 0; i < 3; ++i) {
            Frame frame = scene.frames[i == 0 ? 0 : 1 % scene.frames.size()];
            const std::array marks{Mark{.x = static_cast<std::int16_t>(random.below(whole.width)),
                                        .y = static_cast<std::int16_t>(random.below(whole.height)),
                                        .width = static_cast<std::uint16_t>(1 + random.below(40)),
                                        .height = 1,
                                        .colour = random.bits()}};
            frame.overlay = marks;
            frame.width = frame.height = 0;
            frame.background &= 0x40ffffff;
            Picture expected = plain.draw(frame);
            for (std::size_t turn = 0; turn < round % 4; ++turn) expected = turned_clockwise(expected);
            std::ranges::fill(buffer, std::byte{0x5a});
            CHECK(receiver.receive(studio, frame, buffer) <= std::size_t{whole.width} * whole.height);
            CHECK_MESSAGE((bytes_of(receiver.picture) == bytes_of(expected)),
                          mismatch("turned", receiver.picture, expected));
        }
    }
}

TEST_CASE("only the squares that changed are handed over") {
    const GoldenScene scene = golden_scenes()[0];
    Studio studio(scene.assets, {.width = 200, .height = 150, .track_changes = true});
    Receiver receiver{{200, 150, Format::xrgb8888}};
    Picture buffer = receiver.picture;
    Frame frame = scene.frames[0];
    const auto receive = [&](bool resend = false) {
        return receiver.receive(studio, frame, buffer.target().pixels, resend);
    };
    CHECK(receive() == 200 * 150);
    CHECK(receiver.regions.size() == 1);
    CHECK(receive() == 0);

    const std::array marks{Mark{.x = 127, .y = 127, .width = 2, .height = 2, .colour = 0xff123456}};
    frame.overlay = marks;
    CHECK(receive() == 32 * 32);
    REQUIRE(receiver.regions.size() == 1);
    CHECK(receiver.regions[0].x == 112);
    CHECK(receiver.regions[0].y == 112);
    CHECK(receive(true) == 200 * 150);
    frame.height = 100;
    CHECK(receive() == 200 * 100);
}

TEST_CASE("strips take turns in a target that holds several, and need a sink and room for one") {
    const BakedAssets nothing;
    Studio studio(nothing, {.width = 8, .height = 10, .format = Format::rgb565, .strip_rows = 4});
    Receiver receiver{{8, 10, Format::rgb565}};
    constexpr std::size_t strip_bytes = 64;
    std::vector<std::byte> buffer(2 * strip_bytes);
    std::vector<std::ptrdiff_t> places;
    for (int frame = 0; frame < 2; ++frame) {
        CHECK(receiver.receive(studio, {}, buffer) == 80);
        for (const Region& region : receiver.regions) places.push_back(region.pixels - buffer.data());
    }
    CHECK(places == std::vector<std::ptrdiff_t>{0, 64, 0, 64, 0, 64});

    for (const Target& target :
         {Target{.pixels = buffer}, Target{.pixels = {buffer.data(), strip_bytes - 1}, .sink = receiver.sink()}}) {
        const Result<FrameStats> refused = studio.renderer().draw(studio.scene(), {}, target);
        REQUIRE_FALSE(refused);
        CHECK(refused.error().code == Error::Code::bad_target);
    }
}

}  // namespace
}  // namespace multum::test::target_test
