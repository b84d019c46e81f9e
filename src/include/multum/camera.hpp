#pragma once

#include <multum/fixed.hpp>
#include <multum/result.hpp>

namespace multum {

enum class Projection : std::uint32_t { perspective, orthographic };

struct Lens {
    /// Half the view's height: at distance 1 for perspective, which is tan(fov / 2), else in scene units.
    /// The width follows from the target's aspect ratio.
    Q32 half_height = 1'779'033'704;  // 45 degrees
    Q32 near = q32_one / 10;          // above 0 for perspective
    Q32 far = 0;                      // 0: none, for perspective only
    Projection projection = Projection::perspective;
    std::uint32_t reserved = 0;  // packs hold lenses, and have no padding

    friend bool operator==(const Lens&, const Lens&) = default;
};

/// `Lens::half_height` for a vertical field of view between 0 and 180 degrees; for any other 0, which drawing refuses.
Q32 half_height_of(Q32 degrees);

struct Camera {
    Vec3 eye{};
    /// Orthonormal; the camera looks along -back.
    Direction right{q30_one, 0, 0};
    Direction up{0, q30_one, 0};
    Direction back{0, 0, q30_one};
    Lens lens;

    /// Keeps +Y up, or -Z when looking straight up or down. Refuses a target at the eye.
    static Result<Camera> look_at(const Vec3& eye, const Vec3& target, const Lens& lens);
    /// The camera of a glTF node: it looks along the transform's -Z. Scale is dropped.
    static Camera placed(const Affine& world, const Lens& lens);
    /// A three-quarter view, from the front (+Z) and a little above, that just holds `box` in a picture of this size.
    static Camera framing(const Box& box, std::uint32_t width, std::uint32_t height);
};

}  // namespace multum
