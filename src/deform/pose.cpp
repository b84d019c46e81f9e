#include "deform/pose.hpp"

#include "fixed/linear.hpp"

namespace multum {
namespace {

constexpr Box no_box{{wide_limit, wide_limit, wide_limit}, {-wide_limit, -wide_limit, -wide_limit}};

/// Covers the rounding of the few steps that lead to a bound.
constexpr Q32 pose_margin = 4;

int bits_of(const Box& box) {
    return magnitude_bits(box.low[0], box.low[1], box.low[2], box.high[0], box.high[1], box.high[2]);
}

/// Widens `all` to hold `box`, which is in mesh coordinates, once the joint has moved it.
void include_moved(Box& all, const Box& box, const Mesh& mesh, const Affine& joint) {
    const Vec3 centre = joint * mesh.centre;
    const int shift = joint.linear.exponent + mesh.exponent + 32;
    for (std::size_t i = 0; i < 3; ++i) {
        const auto& row = joint.linear.rows[i];
        Vec3 least = box.low;
        Vec3 most = box.high;
        for (std::size_t j = 0; j < 3; ++j) {
            if (row[j] < 0) std::swap(least[j], most[j]);
        }
        all.low[i] = std::min(all.low[i], saturated(centre[i] + dot(least, row, shift) - pose_margin));
        all.high[i] = std::max(all.high[i], saturated(centre[i] + dot(most, row, shift) + pose_margin));
    }
}

/// Centres the mesh on the box, with the finest exponent from `least_exponent` on that leaves room for rounding.
void fit(Mesh& mesh, const Box& box, int least_exponent) {
    Vec3 centre{};
    Vec3 half{};
    for (std::size_t i = 0; i < 3; ++i) {
        centre[i] = (box.low[i] + box.high[i]) >> 1;
        half[i] = box.high[i] - centre[i];
    }
    mesh.centre = centre;
    const Q32 largest = std::ranges::max(half);
    mesh.exponent = std::max(magnitude_bits(largest + (largest >> 8) + 1) - 32 - mesh_coordinate_bits, least_exponent);
    mesh.bounds = {};
    for (std::size_t i = 0; i < 3; ++i) {
        mesh.bounds.half[i] = static_cast<std::int16_t>(scaled(half[i], -32 - mesh.exponent - box_unit_bits) + 2);
        half[i] = Q32{mesh.bounds.half[i]} << box_unit_bits;
    }
    mesh.radius = static_cast<std::uint32_t>(length(half) + pose_margin);
}

}  // namespace

Affine Rig::transform(std::uint32_t slot) const {
    if (slot == 0) return {};
    const Joint& joint = assets_.deformations.joints[deformer_.first_joint + slot - 1];
    return world_[joint.node] * joint.inverse_bind;
}

/// Holds the sum of any vertex's weighted offsets, in mesh coordinates.
Box Rig::morph_box() const {
    Box box;
    for (const Reach& target : assets_.deformations.reaches.subspan(deformer_.first_reach + deformer_.slot_reaches,
                                                                    deformer_.target_reaches)) {
        for (std::size_t i = 0; i < 3; ++i) {
            const std::int64_t one_end = weighted(target.index, target.low[i]);
            const std::int64_t other_end = weighted(target.index, target.high[i]);
            box.low[i] += std::min(one_end, other_end);
            box.high[i] += std::max(one_end, other_end);
        }
    }
    return box;
}

// A vertex is a weighted mean of points that each lie in one joint's moved box, so a box around those holds it.
Pose Rig::pose() const {
    Pose pose{.mesh = rest_mesh(), .widest = {.rows = {}}};
    const Box morph = morph_box();
    Box all = no_box;
    Stretch most{0, -max_linear_exponent};
    int exponent = -max_linear_exponent;
    for (const Reach& slot : slots()) {
        Box box = morph;
        for (std::size_t i = 0; i < 3; ++i) {
            box.low[i] += slot.low[i];
            box.high[i] += slot.high[i];
        }
        pose.morph_shift = std::max(pose.morph_shift, bits_of(box) - mesh_coordinate_bits);
        const Affine joint = transform(slot.index);
        include_moved(all, box, pose.mesh, joint);

        const Stretch stretch = largest_stretch(joint.linear);
        if (stretch.mantissa == 0) continue;
        exponent = std::max(exponent, joint.linear.exponent);
        if (stretch.of(1, -most.exponent) <= most.mantissa) continue;
        most = stretch;
        pose.widest = joint.linear;
    }
    fit(pose.mesh, all, exponent + pose.mesh.exponent + pose.morph_shift + pose_factor_bits);
    return pose;
}

}  // namespace multum
