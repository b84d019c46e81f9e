// Level 0 of a mesh whose other levels were not made from it step by step, for measuring them against.
#pragma once

#include "bake/drafts.hpp"
#include "bake/silhouette.hpp"

namespace multum {

class Reference {
public:
    /// `geometries` outlive it.
    Reference(const Geometries& geometries, std::span<const PlacedGeometry> finest, const Grid& grid,
              const Extent& frame);

    [[nodiscard]] const Silhouette& silhouette() const { return silhouette_; }
    /// About coordinate 0, in mesh coordinates.
    [[nodiscard]] double radius() const { return radius_; }
    /// 19 of 20 points on level 0 lie within this many mesh coordinates of the level; the radius for an empty one.
    [[nodiscard]] double distance_to(const Primitives& level) const;

private:
    [[nodiscard]] std::vector<source::Float3> on_grid(const PlacedGeometry& placed) const;

    const Geometries& geometries_;
    Grid grid_;
    Silhouette silhouette_;
    double radius_ = 0;
    std::vector<source::Double3> samples_;  // spread evenly by area
};

}  // namespace multum
