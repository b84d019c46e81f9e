// Smooth surfaces, made so that they simplify well: connected, and with at most one texture seam.
#pragma once

#include <functional>

#include "bake/source.hpp"
#include "demo/canvas.hpp"

namespace multum::demo {

struct Vertex {
    Vec position;
    source::Float2 uv{};
    Colour colour = white;
};

/// Maps the unit square to a surface. Seen from its front, u runs to the right and v upward.
using Surface = std::function<Vertex(float u, float v)>;

constexpr source::Float3 to_floats(Vec a) { return {a.x, a.y, a.z}; }
constexpr Vec to_vec(const source::Float3& a) { return {a[0], a[1], a[2]}; }
source::Float4 to_linear(Colour colour);

/// Adds a grid of `cells` quads, with smooth normals.
void add_sheet(source::Geometry& geometry, Size cells, const Surface& surface);

/// Adds a closed surface with no seam, about 4 * rings^2 triangles. `vertex` gets a unit direction, and texture
/// coordinates that give the angle from `pole` in radians; they are distorted most opposite the pole.
void add_ball(source::Geometry& geometry, int rings, Vec pole,
              const std::function<Vertex(Vec, source::Float2)>& vertex);

/// Adds the four walls of a box that stands on `foot`. Each gets whole repeats of a texture about `tile_width` wide,
/// from v = 0 at the top to `bottom_v`.
void add_walls(source::Geometry& geometry, Vec foot, Vec size, float tile_width, float bottom_v);

/// Adds a closed box that stands on `foot`, with one texture repeat every `tile` metres.
void add_box(source::Geometry& geometry, Vec foot, Vec size, float tile);

/// Two unit vectors at right angles to each other and to the unit vector `axis`; their cross product is `axis`.
std::array<Vec, 2> tangents(Vec axis);

}  // namespace multum::demo
