#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <multum/renderer.hpp>

namespace multum::headless {

/// A frame in memory, with packed rows. It starts black.
class Picture {
public:
    /// Each side is at most `max_target_size`.
    Picture(std::uint32_t width, std::uint32_t height, Format format);

    [[nodiscard]] std::uint32_t width() const { return width_; }
    [[nodiscard]] std::uint32_t height() const { return height_; }
    [[nodiscard]] Format format() const { return format_; }
    [[nodiscard]] Target target() { return {.pixels = pixels_}; }
    /// Copies strips or changed rectangles into the picture, which must stay where it is.
    [[nodiscard]] Sink sink();

    /// Three bytes a pixel, top row first. RGB565 channels are widened by repeating their top bits.
    [[nodiscard]] std::vector<std::uint8_t> rgb() const;
    /// The same, or for a format with alpha four bytes a pixel: R, G, B and straight alpha.
    [[nodiscard]] std::vector<std::uint8_t> channels() const;
    /// 64-bit FNV-1a of `channels()`, and so the same on every CPU.
    [[nodiscard]] std::uint64_t hash() const;

private:
    std::uint32_t width_;
    std::uint32_t height_;
    Format format_;
    std::vector<std::byte> pixels_;
};

}  // namespace multum::headless
