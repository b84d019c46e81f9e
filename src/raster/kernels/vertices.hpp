// A cluster's vertices on the screen.
#pragma once

#include <utility>

#include "raster/cell.hpp"
#include "raster/clip.hpp"
#include "raster/coverage.hpp"
#include "raster/kernels/hairlines.hpp"
#include "raster/kernels/projection.hpp"
#include "raster/large_triangle.hpp"
#include "simd/narrow.hpp"
#include "simd/tables.hpp"

MULTUM_KERNELS_BEGIN

template <class T>
using PerVertex = Aligned<T, max_cluster_vertices>;

/// The first (0) or last (1) half of `2 * lanes` offsets of a cluster, with their high bytes if they are `wide`.
template <bool wide>
MULTUM_INLINE I32 load_offsets(const std::uint16_t* low, const std::uint8_t* high, std::size_t half) {
    return wide ? load_24_bits(low, high, half) : load(low + (half * lanes));
}

class ClusterVertices {
public:
    /// Flags in `outside`, above those for the four sides of the tile.
    static constexpr std::uint8_t before_near = 16;
    static constexpr std::uint8_t beyond_far = 32;
    static constexpr std::uint8_t needs_clipping = 128;

    std::array<PerVertex<std::int32_t>, 3> clip;
    // These three mean nothing for a vertex before the near plane or beyond the far one.
    std::array<PerVertex<std::int32_t>, 2> screen;  // x and y plus `point_bias`, in the unit of `Inverse::fine`
    WordTable points;                               // of `PackedPoint`s
    WordTable depths;
    /// The high bytes of the points, clamped to the tile.
    std::array<PerVertex<std::uint8_t>, 2> next_pixel;
    bool any_needs_clipping;          // at the near or far plane
    PerVertex<std::uint8_t> outside;  // only if so

    /// Fills `clip`.
    MULTUM_NOINLINE void transform(const ShownCluster& surface) {
        if (std::exchange(transformed_, surface) == surface) return;
        surface.cluster->has(Cluster::wide_positions) ? transform_as<true>(surface) : transform_as<false>(surface);
        if (surface.material->stroke != Stroke::filled) open_hairlines(surface, clip);
    }

    /// Fills `screen`, and the words of `points` and `depths`, from the first `count` of `clip`.
    MULTUM_NOINLINE void project(const MeshView& view, std::size_t count, const Tile& tile) {
        view.fixed_divisor == 0 ? project_as<true>(view, count, tile) : project_as<false>(view, count, tile);
    }

    /// Fills the rest, but does not seal the tables.
    MULTUM_NOINLINE void index(const MeshView& view, std::size_t count, const Tile& tile) {
        const auto limit = [](std::int32_t pixel)
                               MULTUM_LAMBDA { return hn::Set(du8, static_cast<std::uint8_t>(pixel + point_margin)); };
        const std::array limits{limit(tile.area.left), limit(tile.area.top), limit(tile.area.right),
                                limit(tile.area.bottom)};
        MULTUM_UNROLL
        for (std::size_t first = 0; first < max_cluster_vertices; first += 4 * lanes) {
            std::array<U8, 4> bytes;
            hn::LoadInterleaved4(du8, reinterpret_cast<const std::uint8_t*>(&points.words[first]), bytes[0], bytes[1],
                                 bytes[2], bytes[3]);
            MULTUM_UNROLL
            for (std::size_t axis = 0; axis < 2; ++axis)
                hn::Store(Min(Max(bytes[(2 * axis) + 1], limits[axis]), limits[axis + 2]), du8,
                          &next_pixel[axis][first]);
        }
        if (any_needs_clipping) classify(view, count, tile);
    }

    [[nodiscard]] Narrow3 clip_point(std::size_t vertex) const {
        return {clip[0][vertex], clip[1][vertex], clip[2][vertex]};
    }

    [[nodiscard]] std::array<Narrow3, 3> clip_triangle(const Corners& corners, std::size_t number) const {
        return {clip_point(corners.planes[0][number]), clip_point(corners.planes[1][number]),
                clip_point(corners.planes[2][number])};
    }

    /// For a vertex inside the guard band and between the near and far planes.
    [[nodiscard]] ScreenPoint on_screen(std::size_t vertex) const {
        return screen_point(screen[0][vertex], screen[1][vertex], static_cast<std::int32_t>(depths.words[vertex]));
    }

    /// Gives the same points as `on_screen` for corners that clipping left alone.
    static MULTUM_NOINLINE void project_clipped(const Polygon& polygon, const MeshView& view, const Tile& tile,
                                                std::array<ScreenPoint, Polygon::capacity>& points) {
        const Views views = same_view(view, view.fixed_divisor == 0);
        Aligned<Row, Polygon::capacity> rows;
        for (std::size_t i = 0; i < Polygon::capacity; ++i)
            rows[i] = {polygon.corners[i][0], polygon.corners[i][1], polygon.corners[i][2], 0};
        for (std::size_t first = 0; first < polygon.count; first += lanes) {
            const Columns point = gather_rows([&](std::size_t lane) { return &rows[first + lane]; });
            // Cutting at one side of the guard band can round a corner just past another.
            const I32 divisor = views.divisor(point[2]);
            const auto [x, y, depth] = to_screen(
                views, {clamp(point[0], Neg(divisor), divisor), clamp(point[1], Neg(divisor), divisor), point[2]},
                tile);
            store_rows({x, y, depth, depth}, &rows[first]);
        }
        for (std::size_t i = 0; i < polygon.count; ++i) points[i] = screen_point(rows[i][0], rows[i][1], rows[i][2]);
    }

private:
    /// Vectors in one round. The chains of multiplications are long, so an in-order core needs two to overlap.
    static constexpr std::size_t together = MULTUM_NEON_A64 ? 2 : 1;

    template <bool wide>
    MULTUM_INLINE void transform_as(const ShownCluster surface) {
        const Cluster& cluster = *surface.cluster;
        const ClusterLayout layout(cluster);
        const Views views = same_view(*surface.view, true);
        const I32 step = splat(2 << cluster.position_shift);
        const Point origin{splat(2 * cluster.origin[0]), splat(2 * cluster.origin[1]), splat(2 * cluster.origin[2])};
        for (std::size_t first = 0; first < layout.vertices; first += together * lanes) {
            const std::uint16_t* low = surface.plane<std::uint16_t>(layout.positions) + first;
            const std::uint8_t* high = surface.plane<std::uint8_t>(layout.positions_high) + first;
            std::array<Point, together> doubled;
            MULTUM_UNROLL
            for (std::size_t i = 0; i < 3 * together; ++i) {
                const std::size_t j = i / together;
                const I32 offsets =
                    load_offsets<wide>(low + (j * layout.vertices), high + (j * layout.vertices), i % together);
                doubled[i % together][j] = origin[j] + (offsets * step);
            }
            MULTUM_UNROLL
            for (std::size_t k = 0; k < together; ++k) doubled[k] = views.to_clip(doubled[k]);
            MULTUM_UNROLL
            for (std::size_t i = 0; i < 3 * together; ++i)
                store(doubled[i % together][i / together], &clip[i / together][first + (i % together * lanes)]);
        }
    }

    template <bool perspective>
    MULTUM_INLINE void project_as(const MeshView& view, std::size_t count, const Tile tile) {
        const Views views = same_view(view, perspective);
        I32 most_w = views.near;
        I32 least_w = views.far;
        for (std::size_t first = 0; first < count; first += together * lanes) {
            std::array<Point, together> made;
            MULTUM_UNROLL
            for (std::size_t k = 0; k < together; ++k) {
                const Point point = load_clip(first + (k * lanes));
                most_w = Max(most_w, point[2]);
                least_w = Min(least_w, point[2]);
                made[k] = to_screen(views, point, tile);
            }
            MULTUM_UNROLL
            for (std::size_t k = 0; k < together; ++k) {
                const std::size_t at = first + (k * lanes);
                store(made[k][0], &screen[0][at]);
                store(made[k][1], &screen[1][at]);
                store(clamped_halves<Inverse::fine_bits>(made[k][0], made[k][1]), &points.words[at]);
                store(made[k][2], &depths.words[at]);
            }
        }
        any_needs_clipping = any(Or(views.near > least_w, most_w > views.far));
    }

    /// The values of `screen`, and depth.
    static MULTUM_INLINE Point to_screen(const Views& views, const Point& point, const Tile& tile) {
        const I32 divisor = views.divisor(point[2]);
        const Inverse inverse = invert(divisor);
        const auto axis = [](std::int32_t centre)
                              MULTUM_LAMBDA { return splat(((centre * 128) + point_bias) << Inverse::fine_bits); };
        return {inverse.fine(point[0], divisor) + axis(tile.centre_x),
                inverse.fine(point[1], divisor) + axis(tile.centre_y), depth_at(views, point[2], inverse)};
    }

    static ScreenPoint screen_point(std::int32_t x, std::int32_t y, std::int32_t depth) {
        constexpr std::int32_t offset = (1 << Inverse::fine_bits >> 1) - (point_bias << Inverse::fine_bits);
        return {(x + offset) >> Inverse::fine_bits, (y + offset) >> Inverse::fine_bits, depth};
    }

    [[nodiscard]] MULTUM_INLINE Point load_clip(std::size_t first) const {
        return {load(&clip[0][first]), load(&clip[1][first]), load(&clip[2][first])};
    }

    /// Tests against the planes through the eye and the tile's sides, which also works behind the eye.
    MULTUM_NOINLINE void classify(const MeshView& view, std::size_t count, const Tile& tile) {
        const Views views = same_view(view, view.fixed_divisor == 0);
        const auto slope = [](std::int32_t pixel, std::int32_t centre) {
            return ((2 * pixel) - centre) << (30 - guard_band_bits);
        };
        const std::array<std::int32_t, 4> sides{
            slope(tile.area.left - 1, tile.centre_x), slope(tile.area.top - 1, tile.centre_y),
            slope(tile.area.right, tile.centre_x), slope(tile.area.bottom, tile.centre_y)};
        const I32 rounding = splat(16);
        for (std::size_t first = 0; first < count; first += lanes) {
            const Point point = load_clip(first);
            const I32 divisor = views.divisor(point[2]);
            I32 flags = IfThenElseZero(point[2] < views.near, splat(before_near | needs_clipping)) |
                        IfThenElseZero(point[2] > views.far, splat(beyond_far | needs_clipping));
            MULTUM_UNROLL
            for (std::size_t i = 0; i < 2; ++i) {
                flags |= IfThenElseZero(point[i] < mul_q31(divisor, splat(sides[i])) - rounding, splat(1 << i));
                flags |= IfThenElseZero(point[i] > mul_q31(divisor, splat(sides[i + 2])) + rounding, splat(4 << i));
            }
            store(flags, &outside[first]);
        }
    }

    ShownCluster transformed_{};
};

MULTUM_KERNELS_END
