// Fog that thickens evenly with distance, from each pixel's depth.
#pragma once

#include "raster/fog_ramp.hpp"
#include "raster/kernels/compose.hpp"
#include "raster/kernels/projection.hpp"

MULTUM_KERNELS_BEGIN

/// A `FogRamp` in lanes. Shares need few bits, so they are found in the high halves.
class Fogger {
public:
    explicit MULTUM_INLINE Fogger(const FogRamp& ramp)
        : ramp_(ramp), span_shift_(spare_bits(splat(ramp.span))), span_(as_i16(left(splat(ramp.span), span_shift_))) {}

    /// Keeps alpha, and leaves pixels without depth alone.
    MULTUM_INLINE I32 operator()(I32 colours, I32 depth) const {
        const I32 least = splat(ramp_.least_depth);
        const I32 near_enough = Max(depth - splat(depth_floor), least);
        const I32 past_start = splat(ramp_.start) - ShiftRightSame(near_enough, ramp_.shift);
        const Mask foggy = And(depth > splat(0), past_start > splat(0));
        if (!any(foggy)) return colours;
        I16 share = span_.share(as_i16(left(Min(past_start, splat(ramp_.span)), span_shift_)));
        if (ramp_.perspective) {
            const I32 shift = spare_bits(near_enough);
            share = MulFixedPoint15(share,
                                    NarrowDivisor(as_i16(left(near_enough, shift))).share(as_i16(left(least, shift))));
        }
        const I32 weight = IfThenElseZero(foggy, right<16>(as_i32(MulFixedPoint15(share, splat16(255)))));
        return select_bits(splat(0xffffff), mix(colours, splat(static_cast<std::int32_t>(ramp_.colour)), weight),
                           colours);
    }

private:
    FogRamp ramp_;
    I32 span_shift_;
    NarrowDivisor span_;
};

inline void fog_blocks(const Rect& blocks, TilePixels<std::int32_t> depths, TilePixels<Argb> colours,
                       const FogRamp& ramp) {
    colours.change(blocks, [depths, fogger = Fogger(ramp)](I32 colour, std::size_t pixel)
                               MULTUM_LAMBDA { return fogger(colour, load(depths.at(pixel))); });
}

MULTUM_KERNELS_END
