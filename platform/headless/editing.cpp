#include "headless/editing.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "display/compose.hpp"

namespace multum::headless {
namespace {

/// `pixel` is R, G, B and perhaps A.
std::uint32_t largest_gap(std::span<const std::uint8_t> pixel, Argb colour) {
    constexpr std::array shifts{16, 8, 0, 24};
    int gap = 0;
    for (std::size_t i = 0; i < pixel.size(); ++i)
        gap = std::max(gap, std::abs(pixel[i] - static_cast<std::uint8_t>(colour >> shifts[i])));
    return gap;
}

Argb dim_grey(std::uint32_t green) { return 0xff000000 | (green / 3 * 0x010101); }

}  // namespace

void stretch(std::span<const std::byte> frame, std::uint32_t width, std::uint32_t height, Picture& to) {
    const Target target{to.target().pixels, to.width() * bytes_per_pixel(to.format())};
    display::Compositor().compose(std::array{display::Layer{frame, width, height}}, {},
                                  {target, to.width(), to.height(), to.format()});
}

Difference difference(const Picture& actual, std::span<const Argb> expected, std::uint32_t width,
                      std::uint32_t tolerance) {
    constexpr Argb red = 0xffff0000;
    constexpr Argb yellow = 0xffc0a000;
    Difference result{.picture = Picture(actual.width(), actual.height(), Format::xrgb8888)};
    const std::vector<std::uint8_t> channels = actual.channels();
    const std::size_t count = has_alpha(actual.format()) ? 4 : 3;
    std::size_t shared_pixels = 0;
    for (std::size_t i = 0; i < channels.size() / count; ++i) {
        const std::size_t x = i % actual.width();
        const std::size_t place = (i / actual.width() * width) + x;
        Argb shown = red;
        if (x < width && place < expected.size()) {
            ++shared_pixels;
            const std::uint32_t gap = largest_gap({&channels[count * i], count}, expected[place]);
            result.largest = std::max(result.largest, gap);
            if (gap <= tolerance) shown = gap == 0 ? dim_grey(channels[(count * i) + 1]) : yellow;
        }
        if (shown == red) ++result.pixels;
        std::memcpy(&result.picture.target().pixels[i * sizeof shown], &shown, sizeof shown);
    }
    result.pixels += expected.size() - shared_pixels;
    return result;
}

}  // namespace multum::headless
