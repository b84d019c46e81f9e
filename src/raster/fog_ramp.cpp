#include "raster/fog_ramp.hpp"

#include "fixed/scalar.hpp"

namespace multum {
namespace {

/// numerator / divisor * 2^30, within +-2^40, for a positive divisor.
std::int64_t share_of_depth(std::int64_t numerator, std::int64_t divisor) {
    const int numerator_shift = 61 - magnitude_bits(numerator);
    const int divisor_shift = 31 - magnitude_bits(divisor);
    const std::int64_t quotient = scaled(numerator, numerator_shift) / scaled(divisor, divisor_shift);
    constexpr std::int64_t limit = std::int64_t{1} << 40;
    return std::clamp(scaled_saturating(quotient, 30 + divisor_shift - numerator_shift), -limit, limit);
}

}  // namespace

FogRamp fog_ramp(const Frame& frame) {
    if (!frame.fog || frame.view != View::shaded) return {};
    const Lens& lens = frame.camera.lens;
    const bool perspective = lens.projection == Projection::perspective;
    const auto depth_at = [&](Q32 distance) {
        return perspective ? share_of_depth(lens.near, std::max<Q32>(distance, 1))
                           : share_of_depth(lens.far - distance, lens.far - lens.near);
    };
    const std::int64_t start = depth_at(frame.fog->start);
    const std::int64_t end = depth_at(frame.fog->end);
    const int shift = std::max(magnitude_bits(start, end) - 29, 0);
    return {.start = static_cast<std::int32_t>(start >> shift),
            .span = static_cast<std::int32_t>(std::max<std::int64_t>((start - end) >> shift, 1)),
            .shift = shift,
            .least_depth = static_cast<std::int32_t>(std::clamp<std::int64_t>(end, 1, (1 << 30) + (1 << 20))),
            .perspective = perspective,
            .colour = frame.fog->colour.value_or(frame.background)};
}

}  // namespace multum
