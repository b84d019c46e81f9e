// The view that shows all of a box.
#pragma once

#include <multum/fixed.hpp>

namespace multum {

/// Right, up and back for an eye that has gone 30 degrees from +Z toward +X, and then 20 degrees up.
inline constexpr std::array<Direction, 3> framing_axes{{{929'887'697, 0, -536'870'912},
                                                        {-183'620'666, 1'008'987'269, -318'040'323},
                                                        {504'493'634, 367'241'333, 873'808'607}}};
/// 30 degrees. A wider lens would stand so near that it distorts.
inline constexpr Q32 framing_half_height = 1'150'833'018;

/// How far back from `target` the eye stands to see all of `box`. `aspect` is the width over the height.
Q32 framing_distance(const Vec3& target, const Box& box, Q32 half_height, Q32 aspect);

}  // namespace multum
