// The tables of skins and morph targets. docs/animation.md says how they are used.
#pragma once

#include <span>

#include <multum/fixed.hpp>
#include <multum/packed.hpp>

namespace multum {

inline constexpr std::uint32_t max_joints = 65535;
inline constexpr std::uint32_t max_morph_targets = 65535;
/// Morph weights saturate at +- this.
inline constexpr Q32 max_morph_weight = 256 * q32_one;

struct Joint {
    Packed<Affine> inverse_bind;
    std::uint32_t node = 0;
};

/// How one target moves one vertex at a weight of 1.
struct MorphOffset {
    static constexpr int normal_bits = 12;

    std::array<std::int32_t, 3> position{};  // mesh coordinates, within +-2^30
    std::array<std::int16_t, 3> normal{};    // with `normal_bits` after the point
    std::uint16_t target = 0;

    friend auto operator<=>(const MorphOffset&, const MorphOffset&) = default;
};

/// What moves a vertex. Slot 0 holds it still, and slot i + 1 is joint i of the skin.
struct Binding {
    static constexpr int weight_bits = 15;

    std::array<std::uint16_t, 4> slots{};
    std::array<std::uint16_t, 4> weights{1 << weight_bits};  // add up to 2^weight_bits; zeros come last
    std::uint32_t first_offset = 0;
    std::uint32_t offset_count = 0;

    friend auto operator<=>(const Binding&, const Binding&) = default;
};

/// A box in mesh coordinates: around the vertices of a slot, or around zero and the offsets of a target.
struct Reach {
    std::array<std::int32_t, 3> low{};
    std::array<std::int32_t, 3> high{};
    std::uint32_t index = 0;  // the slot or target
};

/// Entries in the tables of posed geometry.
struct PosedSize {
    std::uint32_t words = 0;
    std::uint32_t branches = 0;
    std::uint32_t parts = 0;
};

/// The skin and morph weights of one object. Its joints take it into the space of its node.
struct Deformer {
    std::uint32_t object = 0;
    std::uint32_t first_joint = 0;
    std::uint32_t first_weight = 0;
    std::uint32_t first_reach = 0;   // those of slots, rising, then those of targets
    std::uint32_t slot_reaches = 0;  // at least 1
    std::uint32_t target_reaches = 0;
    PosedSize room;  // holds any two levels
};

struct Deformations {
    std::span<const Deformer> deformers;
    std::span<const Joint> joints;
    std::span<const Packed<Q32>> weights;  // at rest
    std::span<const Reach> reaches;
    std::span<const Binding> bindings;
    std::span<const MorphOffset> offsets;
};

}  // namespace multum
