// Operations on how a surface's triangles share vertices.
#pragma once

#include <functional>
#include <span>

#include "bake/surface.hpp"

namespace multum {

/// The triangles of `indices` over the surface's vertices, with identical vertices merged and unused ones dropped.
Surface welded(const Surface& surface, std::vector<std::uint32_t> indices);

inline void weld(Surface& surface) { surface = welded(surface, std::move(surface.indices)); }

/// Drops triangles with two corners in one place in every pose. They draw nothing, but the simplifier needs them: at
/// the pole of a textured sphere they are what keeps each edge from being a seam.
void drop_collapsed_triangles(Surface& surface);

/// For each vertex, the first one that triangles use in the same place.
std::vector<std::uint32_t> first_in_place(const Surface& surface);

/// Gives each corner whose normal is zero the normal of its triangle.
void fill_missing_normals(Surface& surface);

/// Positions as meshoptimizer takes them. They are exact, since the baker's grids have at most 24 bits.
std::vector<std::array<float, 3>> float_positions(const Surface& surface);

/// Some neighbouring triangles of a surface, with their own vertices.
struct Patch {
    Surface surface;
    std::vector<std::uint32_t> origins;  // the whole surface's number for each vertex
};

/// Visits the surface in patches of at most `most_triangles`, found by halving space.
void for_each_patch(const Surface& surface, std::size_t most_triangles, const std::function<void(Patch)>& visit);

}  // namespace multum
