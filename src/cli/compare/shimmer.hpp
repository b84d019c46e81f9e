// The arithmetic of shimmer, which docs/compare.md defines.
#pragma once

#include <span>
#include <vector>

#include "cli/options.hpp"

namespace multum::cli {

struct Supersampling {
    Size size;                 // of the frames that are judged
    std::uint32_t factor = 0;  // the reference is this many times as wide and high
};

/// Up to 4 times. A size too large to be doubled is halved.
Supersampling supersampling_for(Size size);

/// Averages squares of `factor` pixels a side in linear light. Both sides have three sRGB values a pixel, 0 to 255.
std::vector<float> averaged(std::span<const std::uint8_t> rgb, const Supersampling& sampling);

/// Two pictures of one size, a moment apart.
template <class Channel>
using PicturePair = std::array<std::vector<Channel>, 2>;

/// The mean, over all channels, of the squared change in the frames' error.
double mean_square_change(const PicturePair<std::uint8_t>& frames, const PicturePair<float>& references);

}  // namespace multum::cli
