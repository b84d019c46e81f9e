// From floating-point geometry to surfaces on a mesh's grid.
#pragma once

#include <compare>
#include <limits>

#include "bake/source.hpp"
#include "bake/surface.hpp"

namespace multum {

/// Positions are `centre + c * 2^exponent`, where c is a multiple of 2^shift. The centre is a multiple of that step
/// too, so meshes with one step round a shared point alike.
struct Grid {
    source::Double3 centre{};
    int exponent = 0;
    int shift = 0;

    friend auto operator<=>(const Grid&, const Grid&) = default;
};

/// What choosing a grid needs to know of a geometry.
struct Survey {
    static constexpr double far = std::numeric_limits<double>::max();

    source::Double3 low{far, far, far};  // it starts inverted, and so holds nothing
    source::Double3 high{-far, -far, -far};
    double triangle_size = 0;  // the median of the longest sides of the triangles' boxes
    std::size_t triangles = 0;

    void include(const Survey& part);
    [[nodiscard]] double longest_side() const;
};

/// Its box holds each morph target at a weight of 1, so that the offsets fit the grid.
Survey survey(const source::Geometry& geometry);

/// 24 bits across the mesh, or as few as 21 if that lets most clusters hold 16-bit offsets.
Grid choose_grid(std::span<const Survey> parts);

/// Identical vertices are welded. A missing normal is zero.
Surface quantise(const source::Geometry& geometry, const Grid& grid, bool with_uvs, const Motion* motion);

}  // namespace multum
