// Patches of curved triangles. Lanes take different anchors, which may belong to different triangles.
#pragma once

#include <span>

#include "raster/kernels/triangle_attributes.hpp"
#include "raster/weight_planes.hpp"

MULTUM_KERNELS_BEGIN

class CurvedTriangles {
public:
    static constexpr std::size_t capacity = 32;

    /// x + 2^8 y in half pixels of the cell, plus 2^16 times the triangle's index.
    using Anchor = std::uint32_t;
    /// Set in the anchor of a block that is too much for one patch.
    static constexpr Anchor steep = 0x80000000;

    /// Takes on from one to `capacity` triangles. A vector's room follows their tags.
    MULTUM_NOINLINE void set_up(const ShownCluster& surface, std::span<std::uint8_t> tags,
                                const ClusterVertices& vertices, const CornerAttributes& source, const Tile& tile) {
        CornerList corners;
        find_corner_rows(surface, tags, corners);
        const MeshView view = *surface.view;
        std::array<WeightPlanes, capacity> planes;
        for (std::size_t index = 0; index < tags.size(); ++index) {
            const auto corner = [&](std::size_t i) MULTUM_LAMBDA {
                const std::size_t vertex = corners[i][index] % max_cluster_vertices;
                return Narrow3{vertices.clip[0][vertex], vertices.clip[1][vertex],
                               view.fixed_divisor != 0 ? view.fixed_divisor : vertices.clip[2][vertex]};
            };
            find_weight_planes({corner(0), corner(1), corner(2)},
                               ((tags[index] & tag_back) != 0) != (view.mirrored != 0), tile, planes[index]);
        }
        for (std::size_t first = 0; first < tags.size(); first += lanes) {
            std::array<const Row*, lanes> rows;
            MULTUM_UNROLL
            for (std::size_t lane = 0; lane < lanes; ++lane)
                rows[lane] = reinterpret_cast<const Row*>(&planes[std::min(first + lane, tags.size() - 1)]);
            const auto gather = [&](std::size_t i) MULTUM_LAMBDA {
                return gather_rows([&](std::size_t lane) MULTUM_LAMBDA { return rows[lane] + i; });
            };
            std::array<I32, 3> points;
            keep(first, {gather(0), gather(1)}, gather(2), gather_attributes(source.rows(), corners, first, points));
        }
    }

    /// Gives the blocks of one triangle their anchors: the centres of the 4x4, 8x4 or 8x8 pixels that share a patch.
    class Anchoring {
    public:
        MULTUM_INLINE Anchoring(const CurvedTriangles& triangles, std::size_t index)
            : divisor_{splat(triangles.weights_.divisor.origin[index]), splat(triangles.weights_.divisor.dx[index]),
                       splat(triangles.weights_.divisor.dy[index])},
              for_4x4_(splat(triangles.limits_.for_4x4[index])),
              for_8x4_(splat(triangles.limits_.for_8x4[index])),
              for_8x8_(splat(triangles.limits_.for_8x8[index])),
              first_(splat(static_cast<std::int32_t>(index << 16) + 0x303)) {}

        MULTUM_INLINE I32 operator()(I32 blocks) const {
            const I32 x = left<3>(blocks);
            const I32 y = right<2>(blocks);
            const auto centre_of_8 = [](I32 place) MULTUM_LAMBDA { return select_bits(splat(0xf0), place, splat(7)); };
            const I32 divisor = right<limit_shift>(value_at(divisor_, centre_of_8(x), centre_of_8(y)));
            const I32 merged =
                IfThenElse(divisor > for_8x8_, splat(0xc0c), IfThenElseZero(divisor > for_8x4_, splat(0xc)));
            const I32 own = first_ | (select_bits(splat(0xff), x, left<6>(blocks)) & splat(0xf8f8));
            return OrAnd(select_bits(merged, splat(0x404), own), divisor - for_4x4_, hn::SignBit(d32));
        }

    private:
        PlaneOf<I32> divisor_;
        I32 for_4x4_;
        I32 for_8x4_;
        I32 for_8x8_;
        I32 first_;
    };

    /// Whether 2x2 pixels may share a patch, in the block whose centre is this anchor.
    [[nodiscard]] MULTUM_INLINE bool allows_quads(Anchor anchor) const {
        const std::size_t index = anchor >> 16;
        const PlaneOf<Column>& divisor = weights_.divisor;
        const auto x = static_cast<std::int32_t>(anchor & 255);
        const auto y = static_cast<std::int32_t>((anchor >> 8) & 255);
        return (divisor.origin[index] + (divisor.dx[index] * x) + (divisor.dy[index] * y)) >> limit_shift >=
               limits_.for_2x2[index];
    }

    /// Makes a patch for each anchor, from patch `start` on. The anchors are in order of triangle, and a vector of
    /// copies of the last follows them.
    template <bool usual>
    MULTUM_NOINLINE void make(std::span<const Anchor> anchors, const LaneSampling& sampling, Patches& patches,
                              std::size_t start) const {
        for (std::size_t first = 0; first < anchors.size();) {
            // One load and one shuffle give each lane its triangle's term, if the triangles are close enough.
            const I32 anchor = load(&anchors[first]);
            const std::size_t least = anchors[first] >> 16;
            const I32 further = right<16>(anchor) - splat(static_cast<std::int32_t>(least));
            const Mask within = further < splat(lanes);
            const auto order = hn::IndicesFromVec(d32, IfThenElseZero(within, further));
            const auto pick = [&](const Column& column)
                                  MULTUM_LAMBDA { return TableLookupLanes(load(&column[least]), order); };
            const auto plane = [&](const PlaneOf<Column>& of)
                                   MULTUM_LAMBDA { return PlaneOf<I32>{pick(of.origin), pick(of.dx), pick(of.dy)}; };
            const auto coordinate = [&](const AttributesOf<Column>::Coordinate& of) MULTUM_LAMBDA {
                return Attributes::Coordinate{pick(of.base), pick(of.fraction), {pick(of.rises[0]), pick(of.rises[1])}};
            };
            const auto& [corners, divisor, exponent] = weights_;
            const auto& [uv, uv_shift, colours, unused] = attributes_;
            patches.make<true, usual>(
                start + first,
                perspective_weights({plane(corners[0].numerator), plane(corners[1].numerator)}, plane(divisor),
                                    pick(exponent), anchor & splat(255), right<8>(anchor) & splat(255)),
                {{coordinate(uv[0]), coordinate(uv[1])},
                 pick(uv_shift),
                 {pick(colours[0]), pick(colours[1]), pick(colours[2])},
                 {pick(corners[0].reference), pick(corners[1].reference)}},
                sampling);
            first += hn::CountTrue(d32, within);
        }
    }

private:
    using Column = std::array<std::int32_t, capacity + lanes>;

    /// The least divisors, over 2^`limit_shift`, at which so many pixels across and down can share a tangent plane.
    struct Limits {
        Column for_2x2;
        Column for_4x4;
        Column for_8x4;
        Column for_8x8;
    };
    static constexpr int limit_shift = 2;

    /// Stores a vector of triangles. `corners` and `divisor` are the rows of their `WeightPlanes`.
    MULTUM_INLINE void keep(std::size_t first, const std::array<Columns, 2>& corners, const Columns& divisor,
                            const Attributes& attributes) {
        const auto put = [&](I32 values, Column& column) MULTUM_LAMBDA { store(values, &column[first]); };
        const auto put_plane = [&](const Columns& plane, PlaneOf<Column>& to) MULTUM_LAMBDA {
            put(plane[0] - left<cell_bits>(plane[1] + plane[2]), to.origin);
            put(plane[1], to.dx);
            put(plane[2], to.dy);
        };
        put_plane(divisor, weights_.divisor);
        put(divisor[3], weights_.exponent);
        put(attributes.uv_shift, attributes_.uv_shift);
        MULTUM_UNROLL
        for (std::size_t i = 0; i < 3; ++i) put(attributes.colours[i], attributes_.colours[i]);
        MULTUM_UNROLL
        for (std::size_t i = 0; i < 2; ++i) {
            put_plane(corners[i], weights_.corners[i].numerator);
            put(corners[i][3], weights_.corners[i].reference);
            I32 base = attributes.uv[i].base;
            I32 fraction = splat(0);
            MULTUM_UNROLL
            for (std::size_t k = 0; k < 2; ++k) {
                put(attributes.uv[i].rises[k], attributes_.uv[i].rises[k]);
                const I32 rise = scale(attributes.uv[i].rises[k], Neg(attributes.uv_shift));
                base += mul_q31(rise, left<31 - reference_bits>(corners[k][3]));
                fraction += (rise * corners[k][3]) & splat((1 << reference_bits) - 1);
            }
            put(base, attributes_.uv[i].base);
            put(fraction, attributes_.uv[i].fraction);
        }

        // In a triangle thinner than a quarter of a pixel, snapping leaves covered pixels well outside it.
        const I32 fastest = Max(Abs(corners[0][1]) + Abs(corners[0][2]), Abs(corners[1][1]) + Abs(corners[1][2]));
        const I32 thin = Max(scale(fastest, Min(divisor[3] - splat(1 + limit_shift), headroom(fastest))), splat(1));
        // At an offset r from its anchor, a tangent plane is off by |r| * (the divisor's relative change over r)
        // pixels. These distances from the triangle's horizon, in pixels across and down, keep that to an eighth.
        const auto limit = [&](std::int32_t across, std::int32_t down) MULTUM_LAMBDA {
            const I32 distance = (Abs(divisor[1]) * splat(across)) + (Abs(divisor[2]) * splat(down));
            return Max(right<limit_shift - 1>(distance), thin);
        };
        put(limit(11, 11), limits_.for_2x2);
        put(limit(26, 26), limits_.for_4x4);
        put(limit(76, 34), limits_.for_8x4);
        put(limit(100, 100), limits_.for_8x8);
    }

    WeightPlanesOf<Column> weights_;  // over half pixels from the cell's first
    AttributesOf<Column> attributes_;
    Limits limits_;
};

MULTUM_KERNELS_END
