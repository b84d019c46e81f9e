#include <algorithm>
#include <cmath>

#include <multum/convert.hpp>

#include "bake/stages.hpp"
#include "bake/tables.hpp"

namespace multum {
namespace {

Lens to_lens(const source::Lens& lens) {
    const Q32 near = std::max<Q32>(to_q32(lens.near), lens.near > 0 ? 1 : std::numeric_limits<Q32>::min());
    const bool endless = lens.projection == Projection::perspective && (lens.far == 0 || lens.far >= 0x1p29);
    return {to_q32(lens.half_height), near, endless ? 0 : to_q32(lens.far), lens.projection};
}

Lamp to_lamp(const source::Lamp& lamp, std::uint32_t node) {
    const auto cosine = [](double angle) { return static_cast<Q30>(to_q32(std::cos(angle)) / 4); };
    const auto [red, green, blue] = lamp.colour;
    return {to_q32(lamp.intensity),
            to_q32(lamp.range),
            node,
            cosine(lamp.inner_angle),
            cosine(lamp.outer_angle),
            {to_unorm16(red), to_unorm16(green), to_unorm16(blue)},
            lamp.kind};
}

}  // namespace

void bake_nodes(BakedAssets& assets, const source::Scene& scene) {
    assets.nodes.reserve(checked_size(scene.nodes.size(), "nodes"));
    for (const source::Node& node : scene.nodes) {
        const auto index = static_cast<std::uint32_t>(assets.nodes.size());
        const std::uint32_t name = add_name(assets, node.name);
        assets.nodes.push_back({to_vec3(node.translation), to_vec3(node.scale), to_quaternion(node.rotation),
                                to_linear(node.matrix), node.parent, name});
        if (node.lens) assets.cameras.push_back({to_lens(*node.lens), index, name});
        if (node.lamp) assets.lamps.push_back(to_lamp(*node.lamp, index));
    }
}

void bake_animations(BakedAssets& assets, const source::Scene& scene, std::span<const std::uint32_t> first_weights) {
    for (const source::Animation& animation : scene.animations) {
        Animation baked{.first_track = checked_size(assets.tracks.size(), "tracks"),
                        .name = add_name(assets, animation.name)};
        for (const source::Track& track : animation.tracks) {
            const std::uint32_t first_time = checked_size(assets.key_times.size(), "keys");
            for (const float seconds : track.seconds) assets.key_times.emplace_back(to_micros(seconds));
            baked.duration = std::max<Micros>(baked.duration, assets.key_times.back());
            // Each morph weight gets a track of its own.
            const std::size_t count = track.property == Property::weight ? scene.nodes[track.node].weights.size() : 1;
            for (std::uint32_t index = 0; index < count; ++index) {
                assets.tracks.push_back(
                    {.node = track.node,
                     .first_time = first_time,
                     .first_value = checked_size(assets.key_values.size(), "key values"),
                     .key_count = checked_size(track.seconds.size(), "keys"),
                     .property = track.property,
                     .interpolation = track.interpolation,
                     .weight = track.property == Property::weight ? first_weights[track.node] + index : 0});
                for (std::size_t at = index; at < track.values.size(); at += count)
                    assets.key_values.emplace_back(to_q32(track.values[at]));
            }
        }
        baked.track_count = checked_size(assets.tracks.size(), "tracks") - baked.first_track;
        std::ranges::sort(std::span(assets.tracks).subspan(baked.first_track), {},
                          [](const Track& track) { return std::pair(track.node, track.first_value); });
        assets.animations.push_back(baked);
    }
}

}  // namespace multum
