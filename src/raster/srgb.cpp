#include "raster/srgb.hpp"

namespace multum {
namespace {

/// Runs in the compiler only: the library holds the table, and no floating point.
consteval double to_linear(double encoded) {
    if (encoded <= 0.04045) return encoded / 12.92;
    const double base = (encoded + 0.055) / 1.055;
    const double square = base * base;
    double fifth_root = 1;
    for (int step = 0; step < 16; ++step) {
        fifth_root = ((4 * fifth_root) + (square / (fifth_root * fifth_root * fifth_root * fifth_root))) / 5;
    }
    return square * fifth_root;
}

consteval auto make_table() {
    std::array<std::uint8_t, (1 << linear_light_bits) + 1> table{};
    std::size_t linear = 0;
    for (int byte = 0; byte < 256; ++byte) {
        const double next = to_linear((byte + 0.5) / 255) * (1 << linear_light_bits);
        while (linear < table.size() && static_cast<double>(linear) < next)
            table[linear++] = static_cast<std::uint8_t>(byte);
    }
    return table;
}

}  // namespace

constexpr std::array<std::uint8_t, (1 << linear_light_bits) + 1> srgb_from_linear = make_table();

}  // namespace multum
