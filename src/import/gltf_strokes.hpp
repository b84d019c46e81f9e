// Points and lines, as the quads that `Stroke` describes.
#pragma once

#include <span>
#include <vector>

#include "bake/source.hpp"

namespace multum::gltf {

/// The values of a glTF primitive's "mode".
namespace primitive_mode {
inline constexpr int points = 0;
inline constexpr int lines = 1;
inline constexpr int line_loop = 2;
inline constexpr int line_strip = 3;
inline constexpr int triangles = 4;
inline constexpr int triangle_strip = 5;
inline constexpr int triangle_fan = 6;
}  // namespace primitive_mode

Stroke get_primitive_type(int mode);

/// The source vertex index of each of the four vertices of each quad. `mode` is a point or line mode.
std::vector<std::uint32_t> quad_corners(std::span<const std::uint32_t> indices, int mode);

/// Adds the triangles of those quads, and stores the direction in which each vertex is expanded as its normal.
void join_quads(source::Geometry& geometry, Stroke stroke);

}  // namespace multum::gltf
