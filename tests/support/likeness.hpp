// How close a drawn picture is to the reference.
#pragma once

#include "support/pictures.hpp"
#include "support/reference.hpp"

namespace multum::test {

/// A pixel is right if each channel is within `levels` of the range that the reference takes under these errors.
struct Tolerance {
    double levels = 2;   // of 255
    double shift = 0.1;  // pixels, along each axis
    double lod = 0.1;    // mip levels
};

struct Likeness {
    Picture expected;
    std::size_t covered = 0;  // pixels where the reference differs from the background
    std::size_t wrong = 0;    // counted up to 16, since each takes long
    double bias = 0;          // how much lighter the covered pixels are drawn, in levels, counting at most 3 for each
};

Likeness compare(const Picture& drawn, const source::Scene& scene, const Frame& frame, const Tolerance& tolerance);

}  // namespace multum::test
