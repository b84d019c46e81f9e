#include "scene/placed_bounds.hpp"

#include "deform/pose.hpp"

namespace multum {
namespace {

/// Covers the rounding of the few steps that lead to a bound.
constexpr Q32 margin = 2;

Stretch mesh_stretch(const Mesh& mesh, const Linear& linear) {
    Stretch stretch = largest_stretch(linear);
    stretch.exponent += mesh.exponent + 32;
    return stretch;
}

}  // namespace

void include(std::optional<Box>& all, const Box& box) {
    if (!all) all = box;
    for (std::size_t i = 0; i < 3; ++i) {
        all->low[i] = std::min(all->low[i], box.low[i]);
        all->high[i] = std::max(all->high[i], box.high[i]);
    }
}

PlacedBounds::PlacedBounds(const Mesh& mesh, const Affine& world)
    : stretch(mesh_stretch(mesh, world.linear)),
      centre(world * mesh.centre),
      radius(saturated(stretch.of(mesh.radius) + margin)) {
    std::array<std::int64_t, 3> middles{};
    const int shift = world.linear.exponent + mesh.exponent + box_unit_bits + 32;
    for (std::size_t i = 0; i < 3; ++i) {
        std::int64_t& middle = middles[i];
        std::int64_t reach = 0;
        for (std::size_t j = 0; j < 3; ++j) {
            const std::int64_t entry = world.linear.rows[i][j];
            middle += entry * mesh.bounds.centre[j];
            reach += static_cast<std::int64_t>(magnitude(entry)) * mesh.bounds.half[j];
        }
        // A turned box has corners outside the sphere, where the mesh has nothing.
        box.low[i] = saturated(centre[i] + std::max(scaled_saturating(middle - reach, shift) - margin, -radius));
        box.high[i] = saturated(centre[i] + std::min(scaled_saturating(middle + reach, shift) + margin, radius));
    }
    // A piece of a larger mesh lies off to one side of their grid's centre, and the sphere around its box is smaller.
    std::uint64_t corner = 0;  // squared, in box units
    for (const std::int64_t half : mesh.bounds.half) corner += half * half;
    const std::uint64_t whole = mesh.radius >> box_unit_bits;
    if (corner >= whole * whole) return;
    for (std::size_t i = 0; i < 3; ++i) centre[i] = saturated(centre[i] + scaled_saturating(middles[i], shift));
    radius = saturated(stretch.of(std::int64_t{square_root(corner) + 1} << box_unit_bits) + (2 * margin));
}

PlacedBounds::PlacedBounds(const Scene& scene, const Object& object, const Affine& world)
    : PlacedBounds(scene.mesh(object), world) {
    if (object.deformer == none) return;
    stretch = mesh_stretch(scene.assets().meshes[object.mesh], world.linear * scene.pose(object.deformer).widest);
}

Q32 PlacedBounds::distance_from(const Vec3& point) const {
    Vec3 nearest{};
    for (std::size_t i = 0; i < 3; ++i) nearest[i] = std::min(std::max(point[i], box.low[i]), box.high[i]);
    return std::max(length(difference(point, nearest)), length(difference(point, centre)) - radius);
}

}  // namespace multum
