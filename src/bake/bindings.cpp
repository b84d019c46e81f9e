#include "bake/bindings.hpp"

#include <cmath>

#include "bake/tables.hpp"
#include "bake/transform.hpp"

namespace multum {
namespace {

using source::Double3;
using Offsets = std::vector<MorphOffset>;

Binding skin_binding(const source::Influences& influences) {
    std::array<std::pair<float, std::uint16_t>, 4> order;
    double total = 0;
    for (std::size_t k = 0; k < order.size(); ++k) {
        order[k] = {influences.weights[k], influences.joints[k]};
        total += influences.weights[k];
    }
    Binding binding;
    if (total == 0) return binding;
    std::ranges::sort(order, std::greater{});
    binding.slots[0] = static_cast<std::uint16_t>(order[0].second + 1);
    // The largest weight takes up the rounding of the others.
    for (std::size_t k = 1; k < order.size(); ++k) {
        const auto part =
            static_cast<std::uint16_t>(std::lround(std::ldexp(order[k].first / total, Binding::weight_bits)));
        if (part == 0) break;
        binding.slots[k] = static_cast<std::uint16_t>(order[k].second + 1);
        binding.weights[k] = part;
        binding.weights[0] -= part;
    }
    return binding;
}

template <class Integer>
std::array<Integer, 3> rounded(std::span<const source::Float3> vectors, std::size_t vertex, double scale,
                               double limit) {
    std::array<Integer, 3> result{};
    for (std::size_t axis = 0; !vectors.empty() && axis < 3; ++axis) {
        result[axis] = static_cast<Integer>(std::lround(std::clamp(vectors[vertex][axis] * scale, -limit, limit)));
    }
    return result;
}

Offsets offsets_of(const source::Geometry& geometry, std::size_t vertex, const Grid& grid) {
    const double to_grid = std::ldexp(1, -grid.exponent);
    Offsets offsets;
    for (std::size_t index = 0; index < geometry.targets.size(); ++index) {
        const source::MorphTarget& target = geometry.targets[index];
        MorphOffset offset{rounded<std::int32_t>(target.positions, vertex, to_grid, 0x1p30),
                           rounded<std::int16_t>(target.normals, vertex, 1 << MorphOffset::normal_bits, 32767)};
        if (offset == MorphOffset{}) continue;
        offset.target = static_cast<std::uint16_t>(index);
        offsets.push_back(offset);
    }
    return offsets;
}

/// About -1 to 1, and unrelated to those of nearby numbers.
double scatter(std::uint32_t number) {
    std::uint32_t mixed = (number + 1) * 0x9e3779b9;
    mixed = (mixed ^ (mixed >> 15)) * 0x85ebca6b;
    return (mixed * 0x1p-31) - 1;
}

double share(const Binding& binding, std::size_t k) { return std::ldexp(binding.weights[k], -Binding::weight_bits); }

}  // namespace

bool is_deformed(const source::Scene& scene, const source::Mesh& mesh) {
    return std::ranges::any_of(mesh.primitives, [&](const source::Primitive& primitive) {
        const source::Geometry& geometry = scene.geometries[primitive.geometry];
        return !geometry.influences.empty() || !geometry.targets.empty();
    });
}

Motion::Motion(BakedAssets& assets, const source::Geometry& geometry, const Grid& grid) : assets_(&assets) {
    std::map<Offsets, std::uint32_t> known_offsets;
    std::map<Binding, std::uint32_t> known_bindings;
    for (std::size_t vertex = 0; vertex < geometry.positions.size(); ++vertex) {
        Binding binding = geometry.influences.empty() ? Binding{} : skin_binding(geometry.influences[vertex]);
        const auto [run, is_new_run] = known_offsets.try_emplace(offsets_of(geometry, vertex, grid),
                                                                 checked_size(assets.offsets.size(), "morph offsets"));
        if (is_new_run) assets.offsets.insert(assets.offsets.end(), run->first.begin(), run->first.end());
        binding.first_offset = run->second;
        binding.offset_count = static_cast<std::uint32_t>(run->first.size());
        const auto [known, is_new] =
            known_bindings.try_emplace(binding, checked_size(assets.bindings.size(), "bindings"));
        if (is_new) assets.bindings.push_back(binding);
        bindings_.push_back(known->second);

        const Double3 place = source::minus(source::widened(geometry.positions[vertex]), grid.centre);
        for (std::size_t k = 0; k < binding.slots.size() && binding.slots[k] != 0; ++k) {
            Middle& middle = middles_[binding.slots[k]];
            middle.sum = source::plus(middle.sum, place, std::ldexp(share(binding, k), -grid.exponent));
            middle.weight += share(binding, k);
        }
    }
}

// Each joint turns some 20 degrees about the middle of its vertices, and each target has a weight of 0.4 to 0.8.
source::Float3 Motion::in_trial_pose(const Vertex& vertex) const {
    const auto widened = [](const Point& point) { return Double3{1.0 * point[0], 1.0 * point[1], 1.0 * point[2]}; };
    const Binding& binding = assets_->bindings[vertex.binding];
    const Double3 rest = widened(vertex.position);
    Double3 place = rest;
    for (std::size_t k = 0; k < binding.slots.size() && binding.slots[k] != 0; ++k) {
        const Middle& middle = middles_.at(binding.slots[k]);
        const std::uint32_t seed = 3U * binding.slots[k];
        const Double3 axis{scatter(seed), scatter(seed + 1), scatter(seed + 2)};
        const Double3 arm = source::plus(rest, middle.sum, -1 / middle.weight);
        place = source::plus(place, source::cross(axis, arm), 0.35 * share(binding, k));
    }
    for (const MorphOffset& offset : std::span(assets_->offsets).subspan(binding.first_offset, binding.offset_count)) {
        place = source::plus(place, widened(offset.position), 0.6 + (0.2 * scatter(offset.target)));
    }
    return source::narrowed(place);
}

}  // namespace multum
