// Culls triangles and sorts them by size, in 16-bit lanes. Each size has its own cheapest way to its pixels:
// tiny ones lie within 4x4 pixels, small ones within 4x4 blocks, and the rest are wide.
#pragma once

#include "raster/kernels/grid_cover.hpp"
#include "raster/kernels/selection.hpp"

MULTUM_KERNELS_BEGIN

/// What is known of each selected triangle, by its slot: its place in the selection.
struct SizedTriangles {
    /// Flags in `places`. A large triangle is wide, and too large for lanes or in need of clipping.
    static constexpr std::uint16_t is_wide = 1 << 14;
    static constexpr std::uint16_t is_large = 1 << 13;
    static constexpr int end_row_shift = 6;

    /// The first of its pixels in the tile, as y * 128 + x, if it is tiny, and else the number of its first block.
    PerTriangle<std::uint16_t> places;
    /// From there on, the 4x4 pixels that it covers or the 4x4 blocks that it may touch, as in `Piece`. For a wide
    /// one, the column and row of blocks at which it ends.
    PerTriangle<std::uint16_t> covered;
    TriangleList tiny;     // slots
    TriangleList scanned;  // the small and the wide
};

/// The bounds of a vector of triangles. Pairs are across and down.
class PixelBounds {
public:
    /// `clipped` is 128 for a triangle that needs clipping, and else 0. `tile` has `point_margin` added.
    MULTUM_INLINE PixelBounds(const NarrowTriangles& triangles, I16 clipped, const std::array<I16, 4>& tile)
        : span_(clipped), extents_(as_u16(hn::ShiftLeft<8>(clipped))), reach_(splat16(0)) {
        MULTUM_UNROLL
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const std::array<I16, 3>& along = axis == 0 ? triangles.x : triangles.y;
            const U16 low = Min(Min(as_u16(along[0]), as_u16(along[1])), as_u16(along[2]));
            const U16 high = Max(Max(as_u16(along[0]), as_u16(along[1])), as_u16(along[2]));
            const I16 first = as_i16(hn::ShiftRight<subpixel_bits>(low));
            const I16 end = as_i16(hn::ShiftRight<subpixel_bits>(high));
            // The whole bounds decide the size, so that the tile does not.
            span_ = Max(span_, end - first);
            extents_ |= high - low;
            reach_ = Max(reach_, end - (first & splat16(~3)));
            first_[axis] = Max(first, tile[axis]);
            end_[axis] = Min(end, tile[axis + 2]);
        }
    }

    /// In pixels, either way.
    [[nodiscard]] MULTUM_INLINE I16 span() const { return span_; }
    [[nodiscard]] MULTUM_INLINE Mask16 large() const {
        return as_i16(hn::ShiftRight<6 + subpixel_bits>(extents_)) > splat16(0);
    }
    [[nodiscard]] MULTUM_INLINE Mask16 wide() const { return Or(large(), reach_ > splat16(16)); }

    /// Gives `SizedTriangles::covered` and `places` for the lanes in `tiny`, and covers nothing in the others.
    MULTUM_INLINE I16 cover_pixels(const NarrowTriangles& triangles, Mask16 tiny, I16& place) const {
        place = first_[0] + (first_[1] * splat16(cell_size)) - splat16(point_margin * (cell_size + 1));
        return grid_bits(triangles.edges<0>({centre_of(first_[0]), centre_of(first_[1])}, splat16(1)),
                         {IfThenElseZero(tiny, end_[0] - first_[0]), IfThenElseZero(tiny, end_[1] - first_[1])});
    }

    /// The same for the lanes in `scanned` too.
    MULTUM_INLINE I16 cover(const NarrowTriangles& triangles, Mask16 tiny, Mask16 scanned, I16& place) const {
        const auto choose = [&](I16 if_tiny, I16 otherwise)
                                MULTUM_LAMBDA { return IfThenElse(tiny, if_tiny, otherwise); };
        const Mask16 on_grid = Or(tiny, AndNot(wide(), scanned));
        std::array<I16, 2> origin;
        std::array<I16, 2> start;  // in pixels or blocks of the cell
        std::array<I16, 2> stop;
        MULTUM_UNROLL
        for (std::size_t axis = 0; axis < 2; ++axis) {
            origin[axis] = centre_of(first_[axis] & choose(splat16(-1), splat16(~3)));
            start[axis] = first_[axis] - splat16(point_margin);
            stop[axis] = end_[axis] - splat16(point_margin);
            start[axis] = choose(start[axis], hn::ShiftRight<2>(start[axis]));
            stop[axis] = choose(stop[axis], hn::ShiftRight<2>(stop[axis] + splat16(3)));
        }
        std::array<GridEdge, 3> edges = triangles.edges<4>(origin, choose(splat16(16), splat16(4)));
        const I16 three_quarters = IfThenZeroElse(tiny, splat16(24576));
        const I16 room = IfThenZeroElse(tiny, splat16(10));
        MULTUM_UNROLL
        for (GridEdge& edge : edges)  // for a block, at its best pixel, with room for the rounded slopes
            edge.value += MulFixedPoint15(Max(edge.dx, splat16(0)) + Max(edge.dy, splat16(0)), three_quarters) + room;
        const I16 covered = grid_bits(
            edges, {IfThenElseZero(on_grid, stop[0] - start[0]), IfThenElseZero(on_grid, stop[1] - start[1])});
        place = start[0] + (start[1] * choose(splat16(cell_size), splat16(cell_blocks)));
        place = IfThenElse(large(), splat16(SizedTriangles::is_large), place) |
                IfThenElseZero(wide(), splat16(SizedTriangles::is_wide));
        return IfThenElse(And(wide(), scanned), stop[0] + hn::ShiftLeft<SizedTriangles::end_row_shift>(stop[1]),
                          covered);
    }

private:
    /// As in a `PackedPoint`.
    static MULTUM_INLINE I16 centre_of(I16 pixel) { return hn::ShiftLeft<subpixel_bits>(pixel) | splat16(255); }

    std::array<I16, 2> first_;  // their pixels in the tile, plus `point_margin`
    std::array<I16, 2> end_;
    I16 span_;
    U16 extents_;  // in subpixels, or-ed
    I16 reach_;    // the span from the start of the first block
};

/// `points` are the corners of the selected triangles, whose fronts run clockwise. `tag_back` in `selected` says that
/// a triangle needs clipping; afterwards, if it is not large, that it shows its back. Without `allow_tiny`, tiny
/// triangles count as small.
MULTUM_NOINLINE inline void size_triangles(TriangleList& selected,
                                           const std::array<PerTriangle<PackedPoint>, 3>& points, const Rect& area,
                                           bool two_sided, bool allow_tiny, SizedTriangles& sized) {
    const Rect moved = area.moved(point_margin, point_margin);
    const std::array tile{splat16(moved.left), splat16(moved.top), splat16(moved.right), splat16(moved.bottom)};
    const I16 tiny_limit = splat16(allow_tiny ? 5 : 0);
    std::uint8_t* tiny_end = sized.tiny.items.data();
    std::uint8_t* scanned_end = sized.scanned.items.data();
    const std::size_t count = selected.count;
    I16 remaining = splat16(static_cast<std::int32_t>(count)) - hn::Iota(d16, 0);
    for (std::size_t slot = 0; slot < count; slot += 2 * lanes) {
        NarrowTriangles triangles = NarrowTriangles::load(points, slot);
        const hn::Rebind<std::uint8_t, decltype(d16)> bytes;
        const I16 listed = hn::PromoteTo(d16, hn::LoadU(bytes, &selected.items[slot]));
        const I16 clipped = listed & splat16(tag_back);
        if (two_sided) {
            const Mask16 back = triangles.turn() < splat16(0);
            triangles.reverse(back);
            const I16 tag = (listed ^ clipped) | IfThenElseZero(back, splat16(tag_back));
            hn::StoreU(hn::DemoteTo(bytes, tag), bytes, &selected.items[slot]);
        }
        const Mask16 real = remaining > splat16(0);
        remaining -= splat16(2 * lanes);
        const PixelBounds bounds(triangles, clipped, tile);
        const Mask16 tiny = And(real, bounds.span() < tiny_limit);  // one that faces away covers nothing
        I16 place;
        I16 covered;
        if (hn::AllFalse(d16, Xor(real, tiny))) {
            covered = bounds.cover_pixels(triangles, tiny, place);
        } else {
            const Mask16 drawn = And(real, Or(bounds.large(), triangles.turn() > splat16(0)));
            if (hn::AllFalse(d16, drawn)) continue;
            const Mask16 scanned = AndNot(tiny, drawn);
            covered = bounds.cover(triangles, tiny, scanned, place);
            const Mask16 shown = And(scanned, Or(bounds.large(), covered != splat16(0)));
            scanned_end = append_set_bytes<2 * lanes>(bits_of(d16, shown), slot, scanned_end);
        }
        tiny_end = append_set_bytes<2 * lanes>(bits_of(d16, And(tiny, covered != splat16(0))), slot, tiny_end);
        hn::StoreU(as_u16(place), du16, &sized.places[slot]);
        hn::StoreU(as_u16(covered), du16, &sized.covered[slot]);
    }
    sized.tiny.close(tiny_end);
    sized.scanned.close(scanned_end);
}

MULTUM_KERNELS_END
