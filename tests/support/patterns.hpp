#pragma once

#include "bake/source.hpp"

namespace multum::test {

/// Squares of random colour and alpha at three scales, so that every mip level has contrast. Uses integers only.
source::Image patchwork(std::uint32_t width, std::uint32_t height, std::uint32_t seed);

}  // namespace multum::test
