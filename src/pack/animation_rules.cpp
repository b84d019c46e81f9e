#include "pack/rules.hpp"

namespace multum {
namespace {

bool are_wide(std::span<const Packed<Q32>> values) {
    return std::ranges::all_of(values, [](Q32 value) { return is_wide(value); });
}

const char* fault_of(const Track& track, const Assets& assets) {
    if (track.property > Property::weight || track.interpolation > Interpolation::cubic)
        return "a track has an unknown property or interpolation";
    if (!holds(assets.nodes, track.node) ||
        (track.property == Property::weight && !holds(assets.deformations.weights, track.weight)))
        return "a track's node or morph weight does not exist";
    const std::uint64_t sets = track.interpolation == Interpolation::cubic ? 3 : 1;
    if (track.key_count == 0 || !holds(assets.key_times, track.first_time, track.key_count) ||
        !holds(assets.key_values, track.first_value, sets * values_in(track.property) * track.key_count))
        return "a track's keys do not exist";
    return nullptr;
}

}  // namespace

const char* animation_fault(const Assets& assets, References& references) {
    if (!are_wide(assets.key_times) || !are_wide(assets.key_values) || !are_wide(assets.deformations.weights))
        return "a key or a morph weight is out of range";
    std::span<const Packed<Micros>> checked;  // the weights of one node share their times
    for (const Track& track : assets.tracks) {
        if (const char* fault = fault_of(track, assets)) return fault;
        const std::span times = assets.key_times.subspan(track.first_time, track.key_count);
        if (times.data() == checked.data() && times.size() == checked.size()) continue;
        if (!references.add(times.size())) return References::too_many;
        if (!std::ranges::is_sorted(times, {}, &Packed<Micros>::get)) return "a track's times fall";
        checked = times;
    }
    for (const Animation& animation : assets.animations) {
        if (!holds(assets.tracks, animation.first_track, animation.track_count) || !holds(assets.names, animation.name))
            return "an animation's tracks or name do not exist";
        if (animation.duration < 0 || !is_wide(animation.duration)) return "an animation's duration is out of range";
        if (!references.add(animation.track_count)) return References::too_many;
        if (!std::ranges::is_sorted(assets.tracks.subspan(animation.first_track, animation.track_count), {},
                                    &Track::node))
            return "an animation's tracks are not sorted by node";
    }
    return nullptr;
}

}  // namespace multum
