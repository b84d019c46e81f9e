#include "scene/track.hpp"

#include "fixed/vector.hpp"

namespace multum {
namespace {

using Value = std::array<Q32, 4>;

class Keys {
public:
    /// The three sets of a cubic key.
    enum Set : std::uint8_t { in_tangent, value, out_tangent };

    Keys(const Assets& assets, const Track& track)
        : values_(assets.key_values.subspan(track.first_value)),
          width_(values_in(track.property)),
          cubic_(track.interpolation == Interpolation::cubic) {}

    [[nodiscard]] Value at(std::size_t key, Set set = value) const {
        Value result{};
        std::ranges::copy(values_.subspan((cubic_ ? (3 * key) + set : key) * width_, width_), result.begin());
        return result;
    }

private:
    std::span<const Packed<Q32>> values_;
    std::size_t width_;
    bool cubic_;
};

Q30 product(Q30 a, Q30 b) { return static_cast<Q30>(scaled_rounding(std::int64_t{a} * b, -30)); }

Value weighted(const Value& first, Q30 first_weight, const Value& second, Q30 second_weight) {
    Value result{};
    for (std::size_t i = 0; i < result.size(); ++i) {
        result[i] = ProductSum().add(first[i], first_weight).add(second[i], second_weight).rounded(-30);
    }
    return result;
}

Value hermite(const Keys& keys, std::size_t key, Q30 t, Micros duration) {
    const Q30 rest = q30_one - t;
    const Q30 out_weight = product(product(t, rest), rest);  // t^3 - 2t^2 + t
    const Q30 in_weight = -product(product(t, rest), t);     // t^3 - t^2
    const Q30 end_weight = product(t, t) - (2 * in_weight);  // 3t^2 - 2t^3
    const Value slope =
        weighted(keys.at(key, Keys::out_tangent), out_weight, keys.at(key + 1, Keys::in_tangent), in_weight);
    const Q32 seconds = divide_q32(duration, 1'000'000);
    Value result = weighted(keys.at(key), q30_one - end_weight, keys.at(key + 1), end_weight);
    for (std::size_t i = 0; i < result.size(); ++i) result[i] = saturated(result[i] + multiply_q32(slope[i], seconds));
    return result;
}

Value sample(const Assets& assets, const Track& track, Micros time) {
    const Keys keys(assets, track);
    const auto times = assets.key_times.subspan(track.first_time, track.key_count);
    const auto passed =
        static_cast<std::size_t>(std::ranges::upper_bound(times, time, {}, &Packed<Micros>::get) - times.begin());
    if (passed == 0) return keys.at(0);
    const std::size_t key = passed - 1;
    if (passed == times.size() || track.interpolation == Interpolation::step) return keys.at(key);

    const Micros start = saturated(times[key]);
    const Micros duration = std::max<Micros>(saturated(times[passed]) - start, 1);
    const auto t = static_cast<Q30>(std::min(divide_q32(saturated(time) - start, duration), q32_one) >> 2);
    if (track.interpolation == Interpolation::cubic) return hermite(keys, key, t, duration);
    if (track.property != Property::rotation) return weighted(keys.at(key), q30_one - t, keys.at(passed), t);
    const Quaternion turned = slerp(normalised_rotation(keys.at(key)), normalised_rotation(keys.at(passed)), t);
    return {turned[0], turned[1], turned[2], turned[3]};
}

}  // namespace

void apply_track(const Assets& assets, const Track& track, Micros time, Node& node) {
    if (track.property == Property::weight) return;
    const Value value = sample(assets, track, time);
    if (track.property == Property::rotation) {
        node.rotation = normalised_rotation(value);
    } else {
        auto& destination = track.property == Property::scale ? node.scale : node.translation;
        destination = {value[0], value[1], value[2]};
    }
}

Q32 sample_weight(const Assets& assets, const Track& track, Micros time) { return sample(assets, track, time)[0]; }

}  // namespace multum
