// Making, comparing and saving pictures.
#pragma once

#include <functional>
#include <string>

#include "headless/picture.hpp"

namespace multum::test {

using headless::Picture;

using Painter = std::function<Argb(std::uint32_t x, std::uint32_t y)>;

Picture paint(std::uint32_t width, std::uint32_t height, const Painter& colour_at);

/// Reads a copy of the picture's pixels, as 0x00RRGGBB.
Painter pixels_of(const Picture& picture);

/// The largest difference in red, green or blue.
int colour_distance(Argb a, Argb b);

/// The pixels whose colours are further apart than `tolerance`, in pictures of one size.
std::size_t count_differing(const Picture& a, const Picture& b, int tolerance = 0);

/// Writes tests/pictures/NAME.png in the build folder, and returns its path.
std::string save(const std::string& name, const Picture& picture);

/// Saves both pictures and their difference, and returns a sentence that says where.
std::string save_mismatch(const std::string& name, const Picture& drawn, const Picture& expected);

/// Empty if the pictures are the same; otherwise saves them and says how they differ.
std::string mismatch(const std::string& name, const Picture& drawn, const Picture& expected);

}  // namespace multum::test
