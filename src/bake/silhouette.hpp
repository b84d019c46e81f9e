// Outlines from fixed directions, which say how much of a mesh's shape a level loses.
#pragma once

#include <span>

#include "bake/extent.hpp"
#include "bake/source.hpp"

namespace multum {

/// The largest step in silhouette loss between two generated levels, in permille.
inline constexpr std::uint32_t max_pop = 60;

constexpr std::uint32_t loss_step(std::uint32_t finer, std::uint32_t coarser) {
    return std::max(finer, coarser) - std::min(finer, coarser);
}

/// The pixels that triangles cover, front or back, in eight orthographic views of 64x64. Each view is stretched to
/// hold a frame, which changes no ratio of areas. Only silhouettes in one frame can be compared.
class Silhouette {
public:
    /// Positions are mesh coordinates, as is the frame.
    void add(const Extent& frame, std::span<const source::Float3> positions, std::span<const std::uint32_t> indices);
    Silhouette& operator|=(const Silhouette& other);

    /// Pixels that differ from `finest`, in permille of those it covers, averaged over the views that show it.
    /// Gaps of up to four pixels are filled in both, so that leaves count by the outline of their crown.
    [[nodiscard]] std::uint32_t loss_from(const Silhouette& finest) const;

private:
    static constexpr std::size_t views = 8;
    static constexpr std::size_t side = 64;

    std::vector<std::uint64_t> rows_;  // view after view; none until something is added
};

}  // namespace multum
