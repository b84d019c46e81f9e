#pragma once

#include <multum/scene.hpp>

#include "fixed/linear.hpp"

namespace multum {

/// From a node to its parent.
inline Affine local_transform(const Node& node) {
    return {rotation_and_scale(node.rotation, node.scale) * node.matrix, node.translation};
}

/// Widens `all` to hold `box`.
void include(std::optional<Box>& all, const Box& box);

/// A mesh's bounding sphere and box in the world. Both hold all of it.
struct PlacedBounds {
    Stretch stretch;  // takes a length in mesh coordinates to the longest `Q32` that it can become
    Vec3 centre;
    Q32 radius;
    Box box;

    PlacedBounds(const Mesh& mesh, const Affine& world);
    /// In the scene's pose. `stretch` still takes the coordinates of the mesh at rest, which its levels' errors are in.
    PlacedBounds(const Scene& scene, const Object& object) : PlacedBounds(scene, object, scene.world()[object.node]) {}
    /// The same, with the object's node somewhere else.
    PlacedBounds(const Scene& scene, const Object& object, const Affine& world);

    /// No point of the mesh is nearer to `point`. 0 inside the bounds.
    [[nodiscard]] Q32 distance_from(const Vec3& point) const;
};

}  // namespace multum
