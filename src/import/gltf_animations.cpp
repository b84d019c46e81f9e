#include "import/gltf_animations.hpp"

#include "import/gltf_accessor.hpp"

namespace multum::gltf {
namespace {

struct AnimationChannel {
    JsonValue sampler_reference;
    JsonValue node_reference;
    std::optional<Property> property;  // std::nullopt if the target path is not supported
};

std::optional<Property> parse_target_path(std::string_view path) {
    if (path == "translation") return Property::translation;
    if (path == "rotation") return Property::rotation;
    if (path == "scale") return Property::scale;
    if (path == "weights") return Property::weight;
    return std::nullopt;
}

/// Omits channels without a target node, which glTF says to ignore.
std::vector<AnimationChannel> read_channels(const JsonValue& animation) {
    std::vector<AnimationChannel> channels;
    for (const JsonValue& channel : animation["channels"].get_elements()) {
        const JsonValue target = channel["target"].get_object();
        if (target["node"].is_present())
            channels.push_back({channel["sampler"], target["node"], parse_target_path(target["path"].get_string())});
    }
    return channels;
}

Interpolation read_interpolation(const JsonValue& interpolation) {
    const std::string_view name = interpolation.get_string("LINEAR");
    if (name == "STEP") return Interpolation::step;
    if (name == "CUBICSPLINE") return Interpolation::cubic;
    if (name != "LINEAR") interpolation.throw_unexpected_value("LINEAR, STEP or CUBICSPLINE");
    return Interpolation::linear;
}

std::vector<float> read_keyframe_data(Document& document, const JsonValue& reference, std::size_t component_count) {
    const Accessor accessor(document, read_accessor_id(document, reference), component_count, component_count);
    document.reserve_bytes(std::uint64_t{accessor.get_element_count()} * component_count * sizeof(float));
    return accessor.read_all_components();
}

source::Animation read_animation(Document& document, const JsonValue& animation,
                                 std::span<const std::uint32_t> node_remap, std::span<const source::Node> nodes) {
    source::Animation result{read_name(animation), {}};
    for (const auto& [sampler_reference, node_reference, property] : read_channels(animation)) {
        if (!property) {
            document.add_warning("only translation, rotation, scale and morph weights are animated");
            continue;
        }
        const std::uint32_t node = node_remap[node_reference.get_index(document["nodes"], "node")];
        if (node == none || (property == Property::weight && nodes[node].weights.empty())) continue;
        const JsonValue sampler = sampler_reference.get_referenced_element(animation["samplers"], "sampler");
        result.tracks.push_back({node, *property, read_interpolation(sampler["interpolation"]),
                                 read_keyframe_data(document, sampler["input"], 1),
                                 read_keyframe_data(document, sampler["output"], values_in(*property))});
    }
    return result;
}

}  // namespace

std::set<int> find_nodes_with_animated_weights(const Document& document) {
    std::set<int> node_indices;
    for (const JsonValue& animation : document["animations"].get_elements()) {
        for (const AnimationChannel& channel : read_channels(animation)) {
            if (channel.property == Property::weight)
                node_indices.insert(channel.node_reference.get_index(document["nodes"], "node"));
        }
    }
    return node_indices;
}

std::vector<source::Animation> read_animations(Document& document, std::span<const std::uint32_t> node_remap,
                                               std::span<const source::Node> nodes) {
    std::vector<source::Animation> animations;
    for (const JsonValue& animation : document["animations"].get_elements()) {
        animations.push_back(run_with_element_context("animation", std::ssize(animations), [&] {
            return read_animation(document, animation, node_remap, nodes);
        }));
    }
    return animations;
}

}  // namespace multum::gltf
