// The lie of the land. The valley runs along Z, with the village at its -Z end.
#pragma once

#include <array>

#include "demo/noise.hpp"

namespace multum::demo {

/// The detailed ground reaches this far from the origin along X and Z.
inline constexpr float valley_reach = 100;

inline constexpr float road_half_width = 3.2F;
inline constexpr float road_end = -46;  // z; it starts at `valley_reach`

inline constexpr Vec church_site{0, 0, -57};
inline constexpr Vec windmill_site{43, 0, 14};

/// The water's surface is at y = 0.
inline constexpr Vec lake_centre{-41, 0, 26};
inline constexpr Vec lake_radii{25, 0, 36};

/// A rectangle of crops. Its rows run along its own Z.
struct Field {
    Vec centre;
    float half_width = 0;
    float half_length = 0;
    float turns = 0;

    [[nodiscard]] Vec to_world(Vec local) const { return centre + turned(local, heading); }
    [[nodiscard]] Vec to_local(Vec world) const { return turned(world - centre, {-heading.x, 0, heading.z}); }
    /// Distance from the nearest edge; negative outside.
    [[nodiscard]] float depth(Vec world) const;

    Vec heading = compass(turns);
};

struct Farm {
    Field lavender{{17, 0, 54}, 14, 19, -0.035F};
    Field wheat{{33, 0, 17}, 19, 13, -0.035F};
    Field stubble{{56, 0, 56}, 19, 18, -0.035F};
};

/// The road's centre line.
Vec road_at(float z);
/// Level distance from the road's centre line, roughly.
float road_distance(Vec point);
/// 0 at the lake's centre, about 1 at its shore.
float lake_distance(Vec point);
/// 1 in the village, falling to 0 around it.
float village_share(Vec point);

class Land {
public:
    explicit Land(Noise noise) : noise_(noise) {}

    /// The point of the ground above or below `point`, out to the mountains.
    [[nodiscard]] Vec on_ground(Vec point) const;
    /// The meadows' colour before light and fine detail.
    [[nodiscard]] Colour meadow(Vec point) const;

private:
    [[nodiscard]] float valley_height(Vec point) const;
    [[nodiscard]] float mountain_height(Vec point) const;

    Noise noise_;
};

/// How much sun a surface catches: 1 on level ground.
float sun_on(Vec normal);

}  // namespace multum::demo
