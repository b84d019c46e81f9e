#pragma once

#include <cstdint>

namespace multum {

/// A `Mark` pattern that uses the top left 5 columns and 8 rows; the last row is for descenders.
/// A box for anything but printable ASCII.
std::uint64_t glyph(char character);

}  // namespace multum
