// A debug view of the distances at which objects change level.
#pragma once

#include <vector>

#include "cli/options.hpp"

namespace multum::cli {

/// Wire spheres for `Frame::overlay`, around the `count` objects with levels that are nearest to the line of sight.
/// An object takes level i when the eye enters the solid sphere of colour `level_colours[i]`, and gives it up when
/// the eye leaves the dashed one. An orthographic camera has no switch distances.
std::vector<Mark> switch_spheres(const Scene& scene, const Frame& frame, Size size, std::uint32_t count);

}  // namespace multum::cli
