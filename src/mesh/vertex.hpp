// A quantised vertex, before it is packed into a cluster.
#pragma once

#include <array>
#include <cstdint>

namespace multum {

using Point = std::array<std::int32_t, 3>;

/// Has no padding, so vertices compare as bytes.
struct Vertex {
    /// Mesh coordinates, strictly within +-2^29. A cluster spans fewer than 2^24 steps of the largest power of two
    /// that divides its offsets; multiples of 64 always do.
    Point position{};
    std::array<std::int32_t, 2> uv{};                        // in 2^(uv_coarseness - 18) repeats, within +-2^30
    std::array<std::int8_t, 4> normal{0, 0, 127, 0};         // x, y, z of length 127, then 1 if posing renews it
    std::array<std::uint8_t, 4> colour{255, 255, 255, 255};  // as in ClusterLayout::colours
    std::uint32_t binding = 0;                               // if the surface has a motion
};
static_assert(sizeof(Vertex) == 32);

}  // namespace multum
