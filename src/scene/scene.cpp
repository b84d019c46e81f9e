#include <multum/scene.hpp>

#include "deform/pose.hpp"
#include "fixed/arena.hpp"
#include "fixed/linear.hpp"
#include "scene/placed_bounds.hpp"
#include "scene/track.hpp"

namespace multum {
namespace {

std::span<const Track> tracks_of(const Assets& assets, std::uint32_t animation) {
    if (animation >= assets.animations.size()) return {};
    return assets.tracks.subspan(assets.animations[animation].first_track, assets.animations[animation].track_count);
}

}  // namespace

struct Scene::Links {
    std::uint32_t first_child = none;
    std::uint32_t next_sibling = none;
    std::uint32_t waiting_track = none;  // the node's first track, until `move_nodes` has reached the node
};

Scene::TableSizes Scene::get_table_sizes(const Assets& assets) {
    return {assets.nodes.size(), assets.deformations.weights.size(), assets.deformations.deformers.size()};
}

Scene::Scene(const Assets& assets, const TableSizes& sizes, Arena& arena)
    : assets_(assets),
      world_(arena.take<Affine>(sizes.node_count)),
      links_(arena.take<Links>(sizes.node_count)),
      moved_(arena.take<bool>(sizes.node_count)),
      weights_(arena.take<Q32>(sizes.weight_count)),
      poses_(arena.take<Pose>(sizes.deformer_count)),
      moment_(arena.take<Moment>(1)) {}

std::size_t Scene::get_required_memory_size(const TableSizes& sizes) {
    Arena counter;
    const Scene measured({}, sizes, counter);
    return counter.bytes_needed();
}

std::size_t Scene::memory_needed(const Assets& assets) { return get_required_memory_size(get_table_sizes(assets)); }

Result<Scene> Scene::create(const Assets& assets, std::span<std::byte> memory) {
    if (memory.size() < memory_needed(assets)) {
        return Error{Error::Code::too_little_memory, "the scene was given less memory than Scene::memory_needed"};
    }
    Arena arena(memory);
    Scene scene(assets, get_table_sizes(assets), arena);
    for (std::uint32_t node = 0; node < assets.nodes.size(); ++node) {
        scene.place(node, assets.nodes[node]);
        const std::uint32_t parent = assets.nodes[node].parent;
        if (parent != none) scene.links_[node].next_sibling = std::exchange(scene.links_[parent].first_child, node);
    }
    scene.deform({}, 0);
    return scene;
}

void Scene::animate(std::uint32_t animation, Micros time) {
    const Moment now = animation < assets_.animations.size()
                           ? Moment{animation, std::min<Micros>(time, assets_.animations[animation].duration)}
                           : Moment{};
    const Moment previous = std::exchange(moment_[0], now);
    if (previous.animation != now.animation) move_nodes(tracks_of(assets_, previous.animation), std::nullopt);
    move_nodes(tracks_of(assets_, animation), time);
    deform(tracks_of(assets_, animation), time);
    for (const Deformer& deformer : assets_.deformations.deformers)
        moved_[assets_.objects[deformer.object].node] = true;
}

/// Sets the morph weights, and bounds each deformed object.
void Scene::deform(std::span<const Track> tracks, Micros time) {
    if (poses_.empty()) return;
    std::ranges::copy(assets_.deformations.weights, weights_.begin());
    for (const Track& track : tracks) {
        if (track.property == Property::weight) weights_[track.weight] = sample_weight(assets_, track, time);
    }
    for (Q32& weight : weights_) weight = std::clamp(weight, -max_morph_weight, max_morph_weight);
    for (std::size_t index = 0; index < poses_.size(); ++index) {
        poses_[index] = Rig(assets_, assets_.deformations.deformers[index], world_, weights_).pose();
    }
}

const Pose& Scene::pose(std::uint32_t deformer) const { return poses_[deformer]; }
const Mesh& Scene::posed_mesh(std::uint32_t deformer) const { return poses_[deformer].mesh; }

/// Without a time, the tracks' nodes return to rest.
void Scene::move_nodes(std::span<const Track> tracks, std::optional<Micros> time) {
    for (auto track = static_cast<std::uint32_t>(tracks.size()); track-- > 0;) {
        links_[tracks[track].node].waiting_track = track;
    }
    // Ancestors come first, so each node is placed once.
    for (const Track& track : tracks) {
        if (links_[track.node].waiting_track != none) pose_subtree(track.node, tracks, time);
    }
}

/// Walks the links rather than recursing, since hierarchies can be deeper than a stack.
void Scene::pose_subtree(std::uint32_t root, std::span<const Track> tracks, std::optional<Micros> time) {
    std::uint32_t node = root;
    while (true) {
        Node posed = assets_.nodes[node];
        std::uint32_t track = std::exchange(links_[node].waiting_track, none);
        for (; time && track < tracks.size() && tracks[track].node == node; ++track) {
            apply_track(assets_, tracks[track], *time, posed);
        }
        place(node, posed);
        moved_[node] = true;

        if (links_[node].first_child != none) {
            node = links_[node].first_child;
            continue;
        }
        while (node != root && links_[node].next_sibling == none) node = assets_.nodes[node].parent;
        if (node == root) return;
        node = links_[node].next_sibling;
    }
}

void Scene::place(std::uint32_t node, const Node& posed) {
    world_[node] = (posed.parent == none ? Affine{} : world_[posed.parent]) * local_transform(posed);
}

Camera Scene::camera(std::uint32_t index) const {
    const CameraMount& mount = assets_.cameras[index];
    return Camera::placed(world_[mount.node], mount.lens);
}

Box Scene::bounds() const {
    std::optional<Box> all;
    for (const Object& object : assets_.objects) include(all, PlacedBounds(mesh(object), world_[object.node]).box);
    return all.value_or(Box{});
}

}  // namespace multum
