// Textures, surfaces and poses from integers. Lengths are in tenths of a scene unit.
#pragma once

#include "support/surfaces.hpp"

namespace multum::test {

using Tenths = std::array<std::int32_t, 3>;

Vec3 at(const Tenths& place);

/// About the unit axis (2, 3, 6) / 7, by the angle whose quarter has the tangent `eighths / 8`.
Quaternion turn(std::int64_t eighths);

Camera looking(const Tenths& eye, const Tenths& target, const Lens& lens = {});

std::uint32_t add_patchwork(BakedAssets& assets, std::uint32_t width, std::uint32_t height);

/// A parallelogram of one cell, facing along `across` x `up`, with texture coordinates from `first_uv` to `last_uv`.
Surface panel(const Tenths& corner, const Tenths& across, const Tenths& up, std::int32_t first_uv = 0,
              std::int32_t last_uv = repeat);

/// A sphere of radius 1 unit, with `12 * cells * cells` triangles, smooth normals and vertex colours.
Surface ball(std::int32_t cells);

}  // namespace multum::test
