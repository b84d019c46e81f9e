#include "support/pictures.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "headless/png.hpp"

namespace multum::test {

Picture paint(std::uint32_t width, std::uint32_t height, const Painter& colour_at) {
    Picture picture(width, height, Format::xrgb8888);
    for (std::uint32_t i = 0; i < width * height; ++i) {
        const Argb colour = colour_at(i % width, i / width);
        std::memcpy(&picture.target().pixels[i * sizeof colour], &colour, sizeof colour);
    }
    return picture;
}

Painter pixels_of(const Picture& picture) {
    return [rgb = picture.rgb(), width = picture.width()](std::uint32_t x, std::uint32_t y) {
        const std::size_t first = std::size_t{3} * ((y * width) + x);
        return (Argb{rgb[first]} << 16) | (Argb{rgb[first + 1]} << 8) | rgb[first + 2];
    };
}

int colour_distance(Argb a, Argb b) {
    const auto in = [&](int shift) { return std::abs(static_cast<int>(((a >> shift) & 255) - ((b >> shift) & 255))); };
    return std::max({in(0), in(8), in(16)});
}

std::size_t count_differing(const Picture& a, const Picture& b, int tolerance) {
    const Painter first = pixels_of(a);
    const Painter second = pixels_of(b);
    std::size_t count = 0;
    for (std::uint32_t y = 0; y < a.height(); ++y) {
        for (std::uint32_t x = 0; x < a.width(); ++x) {
            if (colour_distance(first(x, y), second(x, y)) > tolerance) ++count;
        }
    }
    return count;
}

std::string save(const std::string& name, const Picture& picture) {
    const std::filesystem::path folder = MULTUM_TEST_PICTURES;
    std::filesystem::create_directories(folder);
    const std::filesystem::path path = folder / (name + ".png");
    headless::write_png(path, picture);
    return path.string();
}

std::string save_mismatch(const std::string& name, const Picture& drawn, const Picture& expected) {
    constexpr int gain = 8;
    const Painter first = pixels_of(drawn);
    const Painter second = pixels_of(expected);
    save(name + "-expected", expected);
    save(name + "-difference", paint(drawn.width(), drawn.height(), [&](std::uint32_t x, std::uint32_t y) {
             return static_cast<Argb>(std::min(gain * colour_distance(first(x, y), second(x, y)), 255)) * 0x010101;
         }));
    return "see " + save(name + "-drawn", drawn) + ", and -expected and -difference beside it";
}

std::string mismatch(const std::string& name, const Picture& drawn, const Picture& expected) {
    if (drawn.rgb() == expected.rgb()) return {};
    return std::to_string(count_differing(drawn, expected)) + " pixels differ; " + save_mismatch(name, drawn, expected);
}

}  // namespace multum::test
