// Bounding boxes and normal cones, across lanes.
#pragma once

#include <multum/assets.hpp>

#include "fixed/scalar.hpp"
#include "raster/cell.hpp"
#include "raster/kernels/projection.hpp"

MULTUM_KERNELS_BEGIN

/// `PlacedBox` in each lane.
struct PlacedBoxes {
    Columns pixels;  // left, top, right, bottom
    I32 nearest;
    I32 middle;
    I32 back;
    Mask in_view;
};

/// `axis` is the view axis, in half pixels from the centre of pixel 0; the results are cut to `area`.
/// `margin` is in subpixels.
MULTUM_INLINE PlacedBoxes place_boxes(const Views& views, const Point& centre, const Point& half,
                                      const std::array<std::int32_t, 2>& axis, const Rect& area, std::int32_t margin) {
    constexpr int doubling = box_unit_bits + 1;
    const Point middle =
        views.to_clip({left<doubling>(centre[0]), left<doubling>(centre[1]), left<doubling>(centre[2])});
    Point reach;
    MULTUM_UNROLL
    for (std::size_t i = 0; i < 3; ++i) {
        reach[i] = splat(16);  // for the rounding of boxes, vertices and clipping
        MULTUM_UNROLL
        for (std::size_t j = 0; j < 3; ++j) reach[i] += mul_q31(left<doubling>(half[j]), Abs(views.rows[i][j]));
    }
    const I32 front = Max(middle[2] - reach[2], views.near);
    const I32 back = Min(middle[2] + reach[2], views.far);
    const I32 small = views.divisor(front);
    const I32 large = views.divisor(Max(back, front));
    const Inverse over_small = invert(small);
    const Inverse over_large = invert(large);

    // The most that coordinate / divisor can be, with the margin and 2 subpixels to spare.
    const auto furthest = [&](I32 coordinate) MULTUM_LAMBDA {
        const Mask positive = coordinate > splat(0);
        const Inverse inverse{IfThenElse(positive, over_small.shift, over_large.shift),
                              IfThenElse(positive, over_small.mantissa, over_large.mantissa)};
        return inverse.subpixels(clamp(coordinate, Neg(large), small)) + splat(margin + 2);
    };
    const std::array<std::int32_t, 4> limits{area.left, area.top, area.right, area.bottom};
    PlacedBoxes placed{.pixels = {}, .nearest = {}, .middle = middle[2], .back = back, .in_view = Not(back < front)};
    MULTUM_UNROLL
    for (std::size_t i = 0; i < 2; ++i) {
        const I32 on_axis = splat(axis[i] * 128);
        placed.pixels[i] = Max(first_pixel_from(on_axis - furthest(reach[i] - middle[i])), splat(limits[i]));
        placed.pixels[i + 2] = Min(first_pixel_from(on_axis + furthest(middle[i] + reach[i])), splat(limits[i + 2]));
        placed.in_view = And(placed.in_view, placed.pixels[i] < placed.pixels[i + 2]);
    }
    const I32 nearest = depth_at(views, front, over_small);
    placed.nearest = nearest + right<8>(nearest) + splat(2 * depth_slack(0));  // twice `depth_slack`
    return placed;
}

/// The eye in a mesh's box units, and a shift that brings its distance to any box below 2^13.
struct ConeEye {
    std::array<std::int32_t, 3> position;
    int shift;

    explicit ConeEye(const MeshView& view)
        : position(eye_in_mesh(view)), shift(magnitude_bits(position[0], position[1], position[2], 1 << 14) - 12) {}
};

/// Lanes whose triangles all face away from the eye, wherever they are in their box.
MULTUM_INLINE Mask facing_away(const Branch& branch, std::size_t first, const Point& centre, const Point& half,
                               const ConeEye& eye) {
    I32 along = splat(0);          // the least dot(d, axis), in 127ths
    I32 square_length = splat(0);  // the largest dot(d, d)
    MULTUM_UNROLL
    for (std::size_t j = 0; j < 3; ++j) {
        const I32 offset = ShiftRightSame(centre[j] - splat(eye.position[j]), eye.shift);
        const I32 slack = ShiftRightSame(half[j], eye.shift) + splat(2);
        const I32 axis = load(&branch.cone_axis[j][first]);
        along += (offset * axis) - (slack * Abs(axis));
        square_length += (Abs(offset) + slack) * (Abs(offset) + slack);
    }
    along = Max(right<7>(along), splat(0));
    const I32 cutoff = load(&branch.cone_cutoff[first]);
    return And(cutoff<splat(127), along * along>(right<14>(square_length) + splat(1)) * cutoff * cutoff);
}

MULTUM_KERNELS_END
