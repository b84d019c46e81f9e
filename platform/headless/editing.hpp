// Pictures made from other pictures.
#pragma once

#include <span>

#include "headless/picture.hpp"

namespace multum::headless {

/// Fills `to` from the nearest pixels of a packed frame of `width` by `height` in the same format.
void stretch(std::span<const std::byte> frame, std::uint32_t width, std::uint32_t height, Picture& to);

struct Difference {
    std::size_t pixels = 0;     // with a channel that differs by more than the tolerance
    std::uint32_t largest = 0;  // in any channel, 0 to 255
    /// The picture in dim grey, with those pixels red and the ones that differ within the tolerance yellow.
    Picture picture;
};

/// `expected` is rows of `width` pixels, whose alpha counts if `actual` has one. Top left corners are aligned, and a
/// pixel that only one side has differs beyond any tolerance. The difference picture has the size of `actual`.
Difference difference(const Picture& actual, std::span<const Argb> expected, std::uint32_t width,
                      std::uint32_t tolerance);

}  // namespace multum::headless
