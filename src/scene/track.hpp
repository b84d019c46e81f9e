#pragma once

#include <multum/assets.hpp>

namespace multum {

/// Sets the track's property of `node` to its value at `time`, as glTF defines it. A weight is not in the node.
void apply_track(const Assets& assets, const Track& track, Micros time, Node& node);

Q32 sample_weight(const Assets& assets, const Track& track, Micros time);

}  // namespace multum
