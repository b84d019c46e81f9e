#include "headless/picture.hpp"

#include <cstring>
#include <span>

namespace multum::headless {
namespace {

std::uint8_t widen(std::uint32_t word, int bits) {
    const std::uint32_t channel = word & ((1U << bits) - 1);
    return static_cast<std::uint8_t>(channel << (8 - bits) | channel >> (2 * bits - 8));
}

/// Gives R, G and B, and with 4 `channels` A.
template <std::size_t pixel_bytes, std::size_t channels>
std::vector<std::uint8_t> unpack(std::span<const std::byte> pixels, const FormatLayout layout) {
    constexpr int outer_bits = pixel_bytes == 2 ? 5 : 8;
    constexpr int green_bits = pixel_bytes == 2 ? 6 : 8;
    std::vector<std::uint8_t> unpacked(pixels.size() / pixel_bytes * channels);
    std::uint8_t* to = unpacked.data();
    for (std::size_t i = 0; i < pixels.size(); i += pixel_bytes, to += channels) {
        std::uint32_t word = 0;
        std::memcpy(&word, &pixels[i], pixel_bytes);
        if (layout.big_endian) word = word >> 8 | word << 8;
        to[layout.red_low ? 0 : 2] = widen(word, outer_bits);
        to[1] = widen(word >> outer_bits, green_bits);
        to[layout.red_low ? 2 : 0] = widen(word >> (outer_bits + green_bits), outer_bits);
        if constexpr (channels == 4) to[3] = static_cast<std::uint8_t>(word >> 24);
    }
    return unpacked;
}

}  // namespace

Picture::Picture(std::uint32_t width, std::uint32_t height, Format format)
    : width_(width), height_(height), format_(format), pixels_(bytes_per_pixel(format) * width * height) {}

Sink Picture::sink() {
    const auto copy = [](void* self, const Region& region) {
        Picture& picture = *static_cast<Picture*>(self);
        const std::size_t bytes = bytes_per_pixel(picture.format_);
        for (std::size_t y = 0; y < region.height; ++y) {
            std::memcpy(&picture.pixels_[(((region.y + y) * picture.width_) + region.x) * bytes],
                        region.pixels + (y * region.stride), region.width * bytes);
        }
    };
    return {copy, this};
}

std::vector<std::uint8_t> Picture::rgb() const {
    const FormatLayout& layout = layout_of(format_);
    if (layout.bytes == 2) return unpack<2, 3>(pixels_, layout);
    return layout.bytes == 3 ? unpack<3, 3>(pixels_, layout) : unpack<4, 3>(pixels_, layout);
}

std::vector<std::uint8_t> Picture::channels() const {
    if (!has_alpha(format_)) return rgb();
    std::vector<std::uint8_t> rgba = unpack<4, 4>(pixels_, layout_of(format_));
    if (layout_of(format_).alpha == FormatLayout::Alpha::straight) return rgba;
    for (std::size_t i = 0; i < rgba.size(); ++i) {
        const unsigned alpha = rgba[i | 3];
        if (i % 4 != 3 && alpha != 0) rgba[i] = static_cast<std::uint8_t>(((rgba[i] * 255U) + (alpha / 2)) / alpha);
    }
    return rgba;
}

std::uint64_t Picture::hash() const {
    constexpr std::uint64_t fnv_offset_basis = 0xcbf29ce484222325;
    constexpr std::uint64_t fnv_prime = 0x100000001b3;
    std::uint64_t hash = fnv_offset_basis;
    for (const std::uint8_t byte : channels()) hash = (hash ^ byte) * fnv_prime;
    return hash;
}

}  // namespace multum::headless
