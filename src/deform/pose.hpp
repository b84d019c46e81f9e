// Where a deformed object lies in a pose, found from the boxes of its joints and targets without touching a vertex.
#pragma once

#include <multum/assets.hpp>

#include "fixed/scalar.hpp"

namespace multum {

/// A posed coordinate is the sum of products of morphed ones and factors with this many bits after the point.
inline constexpr int pose_factor_bits = 26;

struct Pose {
    Mesh mesh;            // the object's own, with the grid and bounds of this pose
    Linear widest;        // the joint that stretches it most
    int morph_shift = 0;  // brings morphed coordinates back within +-2^29
};

/// A deformer with the transforms and weights of a scene.
class Rig {
public:
    Rig(const Assets& assets, const Deformer& deformer, std::span<const Affine> world, std::span<const Q32> weights)
        : assets_(assets), deformer_(deformer), world_(world), weights_(weights.subspan(deformer.first_weight)) {}

    [[nodiscard]] const Mesh& rest_mesh() const { return assets_.meshes[assets_.objects[deformer_.object].mesh]; }
    [[nodiscard]] std::span<const Reach> slots() const {
        return assets_.deformations.reaches.subspan(deformer_.first_reach, deformer_.slot_reaches);
    }
    [[nodiscard]] Affine transform(std::uint32_t slot) const;

    /// `offset` times the weight of `target`.
    [[nodiscard]] std::int64_t weighted(std::uint32_t target, std::int32_t offset) const {
        return ((weights_[target] >> 12) * offset) >> 20;
    }
    [[nodiscard]] bool is_active(std::uint32_t target) const {
        return target < weights_.size() && weights_[target] != 0;
    }

    [[nodiscard]] Pose pose() const;

private:
    [[nodiscard]] Box morph_box() const;

    const Assets& assets_;
    const Deformer& deformer_;
    std::span<const Affine> world_;
    std::span<const Q32> weights_;  // within +-`max_morph_weight`
};

}  // namespace multum
