// The space in which lamps meet one object's vertices: from the eye, with x to the right, y down and z ahead, in units
// of a power of two that keep the vertices below 2^29.
#pragma once

#include <multum/renderer.hpp>

#include "fixed/linear.hpp"
#include "raster/mesh_view.hpp"
#include "raster/wide_vector.hpp"

namespace multum {

class EyeSpace {
public:
    struct Source {
        Lamp::Kind kind;
        std::array<Unorm16, 3> colour;
        Direction backward;  // against the way that it shines
        /// In units of 2^-`position_shift` of the space's, as are the next two; `position_shift` is not positive.
        Narrow3 position;
        int position_shift;
        Stretch intensity;       // a mantissa of 0, or of 31 bits
        Stretch square_range;    // likewise
        std::int32_t cos_outer;  // in 2^-14
        std::int32_t cos_span;   // from there to the inner cone; positive
    };

    /// From clip space: x and y are `coordinate * side_factor / 2^31 * 2^side_shift`, and z is `w * 2^w_shift`.
    std::int32_t side_factor;
    int side_shift;
    int w_shift;
    std::array<Narrow3, 3> from_normal;  // up to a positive factor; at most 15 bits

    /// `height` is the target's, in pixels. `back` reverses the normals.
    EyeSpace(const Camera& camera, std::int32_t height, const MeshView& view, const Linear& world, bool back);

    /// `strength` is in 2^-14.
    [[nodiscard]] Source sun(const Direction& toward, std::int32_t strength) const;
    [[nodiscard]] Source lamp(const Lamp& lamp, const Affine& world, Q32 exposure) const;

private:
    [[nodiscard]] Direction turned(const Direction& direction) const;

    Vec3 eye_;
    std::array<Direction, 3> axes_;
    int unit_exponent_;
};

}  // namespace multum
