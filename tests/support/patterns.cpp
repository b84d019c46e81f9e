#include "support/patterns.hpp"

#include "support/random.hpp"

namespace multum::test {

source::Image patchwork(std::uint32_t width, std::uint32_t height, std::uint32_t seed) {
    Random random(seed);
    std::array<Argb, 251> colours{};
    for (Argb& colour : colours) colour = random.bits();
    source::Image image{width, height, {}};
    for (std::uint32_t y = 0; y < height; ++y) {
        for (std::uint32_t x = 0; x < width; ++x) {
            const auto square = [&](std::uint32_t side) {
                return colours[((x / side) + (37 * (y / side)) + side) % colours.size()];
            };
            image.texels.push_back((square(1) & 0x7f3f3f3f) + (square(3) & 0x7f7f7f7f) + (square(16) & 0x00414141));
        }
    }
    return image;
}

}  // namespace multum::test
