// What posing vertices needs of a rig; a back end does it in lanes.
// Equal vertices give equal results, whatever cluster or level they are in.
#pragma once

#include "deform/bound_cluster.hpp"
#include "deform/pose.hpp"
#include "raster/wide_vector.hpp"

namespace multum {

/// From morphed coordinates to posed ones.
struct SlotMatrix {
    /// Factors with `pose_factor_bits` after the point, and an offset. The sums are modulo 2^32.
    std::array<std::array<std::int32_t, 4>, 3> rows;
    std::array<std::array<std::int32_t, 4>, 3> turn;  // of normals, within +-2^14; the last column is spare
};

/// The coordinates of a cluster's vertices, by axis.
struct PosedVertices {
    using Planes = std::array<std::array<std::int32_t, max_cluster_vertices>, 3>;
    Planes points;
    Planes normals;
};

class VertexPoser {
public:
    /// Fills `palette`, which has an entry for each slot up to the rig's last.
    VertexPoser(const Deformations& tables, const Rig& rig, const Pose& pose, std::span<SlotMatrix> palette);

    /// Whether most joints turn the mesh inside out.
    [[nodiscard]] bool mirrors() const { return mirrors_; }

    [[nodiscard]] std::span<const SlotMatrix> palette() const { return palette_; }
    /// Of the pose's bounds, in mesh coordinates.
    [[nodiscard]] const Narrow3& half_sides() const { return half_sides_; }

    using Bindings = std::array<const Binding*, max_cluster_vertices>;

    /// Fills all of `bindings`, and takes vertices at rest to morphed coordinates, and normals of up to 15 bits.
    /// A damaged cluster may name a binding, slot or target that does not exist, which then counts for nothing.
    void bind_and_morph(const BoundCluster& cluster, Bindings& bindings, PosedVertices& vertices) const;

private:
    void morph(const Binding& binding, std::size_t vertex, PosedVertices& vertices) const;

    const Deformations& tables_;
    const Rig& rig_;
    std::span<const SlotMatrix> palette_;
    Narrow3 half_sides_{};
    int morph_shift_;
    bool mirrors_ = false;
};

/// Leaves the points on the posed grid within the pose's bounds, and the normals at a length of 127.
using PoseVertices = void (*)(const VertexPoser& poser, const BoundCluster& cluster, PosedVertices& vertices);

}  // namespace multum
