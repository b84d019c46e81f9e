// Level selection along a camera path, with no pixels drawn.
#pragma once

#include "cli/loaded_scene.hpp"

namespace multum::cli {

struct PathCounts {
    std::uint64_t switches = 0;
    std::uint64_t reversals = 0;  // switches that go against the object's one before
    double triangles = 0;         // the mean of the frames
};

struct PathReport {
    bool is_dolly = false;  // the camera does not move, so it was pulled far back and returned, shaking by 2%
    std::uint32_t frames = 0;
    PathCounts with_hysteresis;
    PathCounts without_hysteresis;
    PathCounts finest;
};

/// Without `frames`, the path runs from the options' time to the animation's end.
PathReport follow_path(const Options& options, const LoadedAssets& assets, posix::ThreadPool& pool, double fps,
                       std::optional<std::uint32_t> frames);

}  // namespace multum::cli
