#include "texture/srgb_curve.hpp"

namespace multum {
namespace {

/// x^2.4 is x^2 times its fifth root, found here bit by bit in 2.30 fixed point.
consteval std::uint16_t light_at(std::uint64_t half_codes) {
    if (half_codes <= 20) return static_cast<std::uint16_t>(((half_codes * 6553500) + 329460) / (510 * 1292));
    const auto times = [](std::uint64_t a, std::uint64_t b) { return (a * b) >> 30; };
    const std::uint64_t x = (((half_codes * 1000) + (55 * 510)) << 30) / (1055 * 510);
    const std::uint64_t square = times(x, x);
    std::uint64_t root = 0;
    for (std::uint64_t bit = 1 << 29; bit != 0; bit >>= 1) {
        const std::uint64_t tried = root | bit;
        const std::uint64_t squared = times(tried, tried);
        if (times(times(squared, squared), tried) <= square) root = tried;
    }
    return static_cast<std::uint16_t>(((times(square, root) * 65535) + (1 << 29)) >> 30);
}

consteval SrgbCurve make_curve() {
    SrgbCurve curve{};
    std::uint32_t step = 0;
    for (std::uint32_t code = 0; code < 256; ++code) {
        curve.light[code] = light_at(2 * code);
        curve.greatest[code] = code == 255 ? 65535 : static_cast<std::uint16_t>(light_at((2 * code) + 1) - 1);
        for (; 16 * step <= curve.greatest[code]; ++step) curve.code[step] = static_cast<std::uint8_t>(code);
    }
    return curve;
}

}  // namespace

constexpr SrgbCurve srgb_curve = make_curve();

}  // namespace multum
