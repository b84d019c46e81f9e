// From a geometry's joints, weights and morph targets to the bindings of its vertices.
#pragma once

#include <map>

#include "bake/bake.hpp"
#include "bake/quantise.hpp"

namespace multum {

/// Whether any of its geometries has joints or morph targets.
bool is_deformed(const source::Scene& scene, const source::Mesh& mesh);

class Motion {
public:
    /// Appends to the tables of bindings and offsets, which outlive it. Vertices that move alike share a binding.
    Motion(BakedAssets& assets, const source::Geometry& geometry, const Grid& grid);

    /// Of one of the geometry's vertices.
    [[nodiscard]] std::uint32_t binding(std::size_t vertex) const { return bindings_[vertex]; }

    /// Its mesh coordinates in a pose that bends every joint and applies every target. Simplifying that shape, and not
    /// the rest pose, keeps the vertices that a straight limb or a flat sheet needs when it moves.
    [[nodiscard]] source::Float3 in_trial_pose(const Vertex& vertex) const;

private:
    struct Middle {
        source::Double3 sum{};
        double weight = 0;
    };

    const BakedAssets* assets_;
    std::vector<std::uint32_t> bindings_;
    std::map<std::uint16_t, Middle> middles_;  // of the vertices of each slot
};

}  // namespace multum
