#include "demo/canvas.hpp"

namespace multum::demo {
namespace {

Argb packed(const Paint& value) {
    const auto byte = [](float channel) { return static_cast<Argb>(whole((saturate(channel) * 255) + 0.5F)); };
    return (byte(value.alpha) << 24U) | (byte(value.colour.x) << 16U) | (byte(value.colour.y) << 8U) |
           byte(value.colour.z);
}

}  // namespace

source::Image paint(Size size, const Painter& painter) {
    source::Image image{static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height), {}};
    image.texels.reserve(std::size_t{image.width} * image.height);
    for (int row = 0; row < size.height; ++row) {
        const float v = ratio((2 * row) + 1, 2 * size.height);
        for (int column = 0; column < size.width; ++column) {
            image.texels.push_back(packed(painter(ratio((2 * column) + 1, 2 * size.width), v)));
        }
    }
    return image;
}

void stamp(source::Image& image, const Dab& dab) {
    const auto side = static_cast<int>(image.width);
    const auto texel = [side](float coordinate) { return whole(coordinate * static_cast<float>(side)); };
    const Vec heading = compass(dab.turns);
    for (int row = texel(dab.v - dab.half_length); row <= texel(dab.v + dab.half_length); ++row) {
        for (int column = texel(dab.u - dab.half_length); column <= texel(dab.u + dab.half_length); ++column) {
            const Vec offset = turned({ratio(column, side) - dab.u, 0, ratio(row, side) - dab.v}, heading);
            const float along = offset.z / dab.half_length;
            if (std::abs(offset.x) < dab.half_width * (1 - (along * along))) {
                const float shade = (offset.x > 0 ? 1.0F : 0.9F) + (0.08F * along);
                const int index = (((row + side) % side) * side) + ((column + side) % side);
                image.texels[index] = packed({dab.colour * shade});
            }
        }
    }
}

}  // namespace multum::demo
