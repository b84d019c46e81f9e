#include "deform/vertex_poser.hpp"

#include "fixed/linear.hpp"
#include "raster/mesh_view.hpp"

namespace multum {
namespace {

/// The inverse transpose, of one size for every joint so that blends follow the weights alone.
std::array<Narrow3, 3> normal_turn(const Linear& linear, bool mirrors) {
    std::array<Narrow3, 3> turn = cofactors(linear.rows);
    const Q32 size = length({length({turn[0][0], turn[0][1], turn[0][2]}), length({turn[1][0], turn[1][1], turn[1][2]}),
                             length({turn[2][0], turn[2][1], turn[2][2]})});
    const auto divisor = static_cast<std::int32_t>((size >> 14) + 1);
    for (Narrow3& row : turn) {
        for (std::int32_t& entry : row) entry /= mirrors ? -divisor : divisor;
    }
    return turn;
}

}  // namespace

VertexPoser::VertexPoser(const Deformations& tables, const Rig& rig, const Pose& pose, std::span<SlotMatrix> palette)
    : tables_(tables), rig_(rig), palette_(palette), morph_shift_(pose.morph_shift) {
    const Mesh& rest = rig.rest_mesh();
    const int shift = rest.exponent + morph_shift_ + pose_factor_bits - pose.mesh.exponent;
    std::size_t mirrored = 0;
    for (const Reach& reach : rig.slots()) {
        const Affine joint = rig.transform(reach.index);
        const Vec3 offset = difference(joint * rest.centre, pose.mesh.centre);
        const bool reverses = reverses_winding(joint.linear);
        const std::array<Narrow3, 3> turn = normal_turn(joint.linear, reverses);
        SlotMatrix& slot = palette[reach.index];
        for (std::size_t i = 0; i < 3; ++i) {
            const auto [x, y, z] = joint.linear.rows[i];
            const Narrow3 factors = narrowed({x, y, z}, joint.linear.exponent + shift);
            slot.rows[i] = {factors[0], factors[1], factors[2],
                            static_cast<std::int32_t>(scaled_saturating(offset[i], -32 - pose.mesh.exponent))};
            slot.turn[i] = {turn[i][0], turn[i][1], turn[i][2]};
        }
        mirrored += reverses ? 1 : 0;
    }
    mirrors_ = 2 * mirrored > rig.slots().size();
    for (std::size_t i = 0; i < 3; ++i) half_sides_[i] = pose.mesh.bounds.half[i] << box_unit_bits;
}

void VertexPoser::bind_and_morph(const BoundCluster& cluster, Bindings& bindings, PosedVertices& vertices) const {
    static constexpr Binding missing{.weights{}};
    const std::span<const Binding> known = tables_.bindings;
    const std::size_t count = cluster.header().vertex_count;
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        const std::uint32_t index = cluster.binding(vertex);
        const Binding& binding = index < known.size() ? known[index] : missing;
        bindings[vertex] = &binding;
        if (binding.offset_count != 0 || morph_shift_ != 0) morph(binding, vertex, vertices);
    }
    std::fill(bindings.begin() + static_cast<std::ptrdiff_t>(count), bindings.end(), &missing);
}

void VertexPoser::morph(const Binding& binding, std::size_t vertex, PosedVertices& vertices) const {
    auto& [points, normals] = vertices;
    Wide3 point{points[0][vertex], points[1][vertex], points[2][vertex]};
    Wide3 direction{normals[0][vertex] << MorphOffset::normal_bits, normals[1][vertex] << MorphOffset::normal_bits,
                    normals[2][vertex] << MorphOffset::normal_bits};
    for (const MorphOffset& offset : tables_.offsets.subspan(binding.first_offset, binding.offset_count)) {
        if (!rig_.is_active(offset.target)) continue;
#pragma GCC unroll 3
        for (std::size_t i = 0; i < 3; ++i) {
            point[i] += rig_.weighted(offset.target, offset.position[i]);
            direction[i] += rig_.weighted(offset.target, 127 * offset.normal[i]);
        }
    }
    const int excess = std::max(magnitude_bits(direction[0], direction[1], direction[2]) - 15, 0);
#pragma GCC unroll 3
    for (std::size_t i = 0; i < 3; ++i) {
        points[i][vertex] = static_cast<std::int32_t>(scaled(point[i], -morph_shift_));
        normals[i][vertex] = static_cast<std::int32_t>(direction[i] >> excess);
    }
}

}  // namespace multum
