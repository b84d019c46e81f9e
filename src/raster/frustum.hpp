// A quick, cautious test of instances and objects against the view.
#pragma once

#include <multum/assets.hpp>

#include "fixed/identity.hpp"
#include "fixed/vector.hpp"
#include "raster/wide_vector.hpp"

namespace multum {

class Frustum {
public:
    /// The size is the target's. The sides lie a few pixels outside it, which covers lines and points.
    Frustum(const Camera& camera, std::uint32_t width, std::uint32_t height) : eye_(camera.eye) {
        const bool perspective = camera.lens.projection == Projection::perspective;
        for (std::size_t side = 0; side < 4; ++side) {
            const Q32 half = multiply_q32(camera.lens.half_height, divide_q32((side < 2 ? width : height) + 8, height));
            const Direction& axis = side < 2 ? camera.right : camera.up;
            Vec3 normal{};
            for (std::size_t i = 0; i < 3; ++i) {
                normal[i] = (Q32{axis[i]} * (side % 2 == 0 ? 4 : -4)) +
                            (perspective ? multiply_scaled(half, camera.back[i], -30) : 0);
            }
            planes_[side] = {normalised(normal).value_or(Direction{}), perspective ? 0 : half + 1};
        }
        const Direction& back = camera.back;
        planes_[4] = {{-back[0], -back[1], -back[2]},
                      perspective && camera.lens.far == 0 ? 2 * wide_limit : saturated(camera.lens.far)};
    }

    /// True only if nothing within `reach` of a transform's origin is in view.
    [[nodiscard]] bool misses(const Affine& world, Q32 reach) const {
        // No matrix stretches by more than 3 times its largest entry.
        return misses(world.translation, 3 * (scaled_saturating(reach, world.linear.exponent + 30) + 1));
    }

    /// True only if none of the mesh is. It spares the product of a matrix and the mesh's centre.
    [[nodiscard]] bool misses(const Affine& world, const Mesh& mesh) const {
        const Vec3 centre = mesh.centre;
        const Q32 radius = scaled_saturating(mesh.radius, mesh.exponent + 32) + 1;
        if (is_identity(world.linear)) return misses(sum(world.translation, centre), radius + (radius >> 20));
        const std::uint64_t away = magnitude(centre[0]) + magnitude(centre[1]) + magnitude(centre[2]);
        return misses(world, static_cast<Q32>(std::min<std::uint64_t>(away + radius, wide_limit)));
    }

private:
    struct Plane {
        Direction outward;
        Q32 distance;  // from the eye
    };

    /// `point` is within +-`wide_limit`, as every translation is.
    [[nodiscard]] bool misses(const Vec3& point, Q32 radius) const {
        constexpr std::int64_t rounding = 64;
        const Vec3 offset{point[0] - eye_[0], point[1] - eye_[1], point[2] - eye_[2]};
        const int bits = magnitude_bits(offset[0], offset[1], offset[2], radius);
        if (bits > 61) return false;
        const int shift = std::max(bits - 30, 0);
        const auto narrow = [shift](Q32 value) { return static_cast<std::int32_t>(value >> shift); };
        const Narrow3 centre{narrow(offset[0]), narrow(offset[1]), narrow(offset[2])};
        const std::int64_t margin = narrow(radius) + rounding;
        for (const Plane& plane : planes_) {  // NOLINT(readability-use-anyofallof): that compiles to more
            if ((dot(plane.outward, centre) >> 30) - margin > plane.distance >> shift) return true;
        }
        return false;
    }

    Vec3 eye_;
    std::array<Plane, 5> planes_;
};

}  // namespace multum
