#pragma once

#include <multum/renderer.hpp>

namespace multum {

/// Fog in terms of depth. Its share is `(start - depth / 2^shift) / span`, times `least_depth / depth` in perspective.
struct FogRamp {
    std::int32_t start;
    std::int32_t span;  // 0: no fog
    int shift;
    std::int32_t least_depth;  // where the fog is complete, or the far end of depth
    bool perspective;
    Argb colour;
};

/// The frame's camera and fog have been checked.
FogRamp fog_ramp(const Frame& frame);

}  // namespace multum
