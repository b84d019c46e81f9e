// Quantised triangles, before they are packed into clusters.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "mesh/vertex.hpp"

namespace multum {

class Motion;

struct Surface {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;  // three for each triangle, counter-clockwise from the front
    bool has_uvs = false;
    bool has_colours = false;
    int uv_coarseness = 0;           // 0 to 15
    const Motion* motion = nullptr;  // if a skin or morph targets move it

    [[nodiscard]] std::size_t triangle_count() const { return indices.size() / 3; }
    [[nodiscard]] const Vertex& corner(std::size_t index) const { return vertices[indices[index]]; }
};

/// Splits a surface's triangles into runs that become clusters: the triangle at which each run ends.
using Grouping = std::vector<std::uint32_t>;

}  // namespace multum
