// One object as one camera sees it, scaled by a power of two so that the kernels work in 32 bits.
//
// Clip space is (x, y, w): w is the distance along the view axis, y points down, and |x| = w is the edge of the guard
// band, `guard_band` pixels from the centre. An orthographic view divides by a constant in place of w.
#pragma once

#include <array>
#include <cstdint>

#include <multum/assets.hpp>
#include <multum/camera.hpp>

namespace multum {

inline constexpr int guard_band_bits = 12;
inline constexpr int subpixel_bits = 8;

/// World to clip space: row i is `rows[i] * 2^exponents[i]`, applied to a point less `eye`.
struct CameraView {
    Vec3 eye;
    std::array<Direction, 3> rows;
    std::array<int, 3> exponents;
    Lens lens;

    /// `height` is the target's, in pixels.
    CameraView(const Camera& camera, std::uint32_t height);
};

/// Groups of four values, so that lanes can gather the views of different objects.
struct MeshView {
    /// Clip coordinate i is the sum of `rows[i][j] * p[j] / 2^30`, plus `rows[i][3]`; below 2^30 for any mesh point.
    std::array<std::array<std::int32_t, 4>, 3> rows;

    std::int32_t near;  // w is clipped to these
    std::int32_t far;
    /// Depth is 2^30 at the near plane and falls with distance: as near / w, or linearly for an orthographic view.
    std::int32_t depth_factor;
    std::int32_t depth_exponent;

    std::int32_t fixed_divisor;  // 0 for a perspective view
    std::int32_t w_exponent;     // one unit of w is 2^this scene units
    std::uint32_t object;        // counted through all the instances of its model
    std::uint16_t model;
    std::uint16_t mirrored;  // 1 if the node's transform reverses winding
};

/// Leaves `object`, `model` and `mirrored` at 0.
MeshView view_mesh(const CameraView& camera, const Affine& world, const Mesh& mesh);

bool reverses_winding(const Linear& linear);

/// The eye in box units. One further than 2^22 units, or at infinity, is brought in to that distance.
std::array<std::int32_t, 3> eye_in_mesh(const MeshView& view);

/// The inverse transpose, up to a positive factor; at most 15 bits.
std::array<std::array<std::int32_t, 3>, 3> world_from_normal(const Linear& world);

/// How a mesh's normals meet the sun.
struct SunInMesh {
    /// If the transform keeps angles, `direction` is all that is needed.
    bool keeps_angles;
    Direction direction;  // in mesh space if the transform keeps angles, else in the world; of unit length
    std::array<std::array<std::int32_t, 3>, 3> world_from_normal;  // only if it does not
};

/// `sun` has unit length.
SunInMesh sun_in_mesh(const Linear& world, const Direction& sun);

}  // namespace multum
