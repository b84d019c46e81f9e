// Moves a cluster's vertices by their joints, one vertex a lane.
#pragma once

#include "deform/vertex_poser.hpp"
#include "raster/kernels/directions.hpp"
#include "raster/kernels/vertices.hpp"

MULTUM_KERNELS_BEGIN

/// Positions end within mesh space, whatever the bytes say.
MULTUM_INLINE void load_at_rest(const BoundCluster& cluster, PosedVertices& vertices) {
    const Cluster header = cluster.header();
    const ClusterLayout layout = cluster.layout();
    const auto* low = reinterpret_cast<const std::uint16_t*>(cluster.bytes() + layout.positions);
    const std::uint8_t* high = cluster.bytes() + layout.positions_high;
    const auto* normals = reinterpret_cast<const std::int8_t*>(cluster.bytes() + layout.normals);
    const I32 limit = splat(1 << mesh_coordinate_bits);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (std::size_t first = 0; first < layout.vertices; first += lanes) {
            const std::size_t at = (axis * layout.vertices) + first;
            const I32 offsets =
                header.has(Cluster::wide_positions) ? load_offsets<true>(low + at, high + at, 0) : load(low + at);
            store(clamp(splat(header.origin[axis]) + ShiftLeftSame(offsets, header.position_shift), Neg(limit), limit),
                  &vertices.points[axis][first]);
            store(load(normals + at), &vertices.normals[axis][first]);
        }
    }
}

/// Adds one joint's share of the posed points and normals. `weights` are negated, in 2^-31.
MULTUM_INLINE void add_joint(const SlotMatrix& joint, I32 weights, const Point& doubled, const Point& normal,
                             Point& place, Point& direction) {
    MULTUM_UNROLL
    for (std::size_t i = 0; i < 3; ++i) {
        const Columns row = same_row(joint.rows[i]);
        const I32 moved = mul_q31(row[0], doubled[0]) + mul_q31(row[1], doubled[1]) + mul_q31(row[2], doubled[2]);
        // The lowest bit is below the posed grid, and keeps the product from the one case that overflows.
        place[i] -= mul_q31((left<30 - pose_factor_bits>(moved) + row[3]) | splat(1), weights);
        const Columns turn = same_row(joint.turn[i]);
        direction[i] -= mul_q31((turn[0] * normal[0]) + (turn[1] * normal[1]) + (turn[2] * normal[2]), weights);
    }
}

inline void pose_vertices(const VertexPoser& poser, const BoundCluster& cluster, PosedVertices& vertices) {
    load_at_rest(cluster, vertices);
    VertexPoser::Bindings bindings;
    poser.bind_and_morph(cluster, bindings, vertices);
    const std::span<const SlotMatrix> palette = poser.palette();
    for (std::size_t first = 0; first < cluster.header().vertex_count; first += lanes) {
        const auto [first_slots, last_slots, first_weights, last_weights] =
            gather_rows([&](std::size_t lane) MULTUM_LAMBDA { return bindings[first + lane]; });
        Point doubled;
        Point normal;
        MULTUM_UNROLL
        for (std::size_t i = 0; i < 3; ++i) {
            doubled[i] = left<1>(load(&vertices.points[i][first]));
            normal[i] = load(&vertices.normals[i][first]);
        }
        Point place{splat(0), splat(0), splat(0)};
        Point direction = place;
        // Neighbours share their few joints, so each is applied to all lanes in turn, from the least slot up.
        const auto halves = [](I32 low, I32 high) MULTUM_LAMBDA {
            return Columns{low & splat(0xffff), right_unsigned<16>(low), high & splat(0xffff),
                           right_unsigned<16>(high)};
        };
        const Columns weights = halves(first_weights, last_weights);
        Columns slots = halves(first_slots, last_slots);
        const I32 done = splat(1 << 16);
        MULTUM_UNROLL
        for (std::size_t k = 0; k < 4; ++k) slots[k] = IfThenElse(weights[k] == splat(0), done, slots[k]);
        while (true) {
            const std::int32_t slot = least_lane(Min(Min(slots[0], slots[1]), Min(slots[2], slots[3])));
            if (slot >= std::min<std::ptrdiff_t>(std::ssize(palette), 1 << 16)) break;
            I32 weight = splat(0);
            MULTUM_UNROLL
            for (std::size_t k = 0; k < 4; ++k) {
                const Mask here = slots[k] == splat(slot);
                weight -= IfThenElseZero(here, weights[k]);
                slots[k] = IfThenElse(here, done, slots[k]);
            }
            add_joint(palette[slot], left<31 - Binding::weight_bits>(weight), doubled, normal, place, direction);
        }
        const Point unit = normalise(direction).direction;
        const Mask vanished = Or3(direction[0], direction[1], direction[2]) == splat(0);
        MULTUM_UNROLL
        for (std::size_t i = 0; i < 3; ++i) {
            constexpr int grid = BoundCluster::posed_shift;
            const I32 half = splat(poser.half_sides()[i]);
            store(left<grid>(right_rounded<grid>(clamp(place[i], Neg(half), half))), &vertices.points[i][first]);
            store(IfThenElse(vanished, splat(i == 2 ? 127 : 0), right_rounded<14>(unit[i] * splat(127))),
                  &vertices.normals[i][first]);
        }
    }
}

MULTUM_KERNELS_END
