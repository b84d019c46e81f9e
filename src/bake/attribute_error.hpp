#pragma once

#include <span>

#include "bake/surface.hpp"

namespace multum {

/// How far texture and vertex colours shift when the triangles `coarse`, over the same vertices, replace the surface's
/// own: a root mean square over its vertices, in mesh coordinates. The simplifier sees only positions, and would
/// call a painted plane reduced to two triangles exact.
double attribute_error(const Surface& surface, std::span<const std::uint32_t> coarse);

}  // namespace multum
