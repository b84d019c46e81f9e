#pragma once

#include <multum/camera.hpp>

#include "bake/source.hpp"

namespace multum::cli {

struct Sightline {
    source::Double3 eye;
    source::Double3 target;
};

/// A view's right, up and back, in the world.
using Axes = std::array<source::Double3, 3>;

/// Those of an eye that has gone from +Z toward +X by `turn` and then up by `rise`, in radians, facing the origin.
Axes level_axes(double turn, double rise);

/// `origin`, moved by `steps` along the axes.
source::Double3 moved(source::Double3 origin, const Axes& axes, const source::Double3& steps);

source::Double3 centre_of(const Box& box);

/// A three-quarter view, from the front (+Z) and a little above, that just holds all of `box`.
/// `half_height` is tan(fov / 2), and `aspect` is the width over the height.
Sightline frame_box(const Box& box, double half_height, double aspect);

/// The same, aimed at `target`.
Sightline frame_box_around(const source::Double3& target, const Box& box, double half_height, double aspect);

/// A sun over the shoulder of that view, which gives each side of a box that it sees another brightness.
Direction framing_sun();

}  // namespace multum::cli
