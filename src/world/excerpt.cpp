#include "world/excerpt.hpp"

#include <multum/names.hpp>

#include "scene/placed_bounds.hpp"

namespace multum {
namespace {

/// The nodes and objects that a model takes.
class Choice {
public:
    /// With an `object`, takes only that one of the root's.
    Choice(const Assets& whole, std::uint32_t root, std::uint32_t object)
        : whole_(whole), root_(root), object_(object) {
        for (std::uint32_t index = 0; index < whole.objects.size(); ++index)
            has_skins_ = has_skins_ || (first_joint(index) != none && takes_object(index));
    }

    [[nodiscard]] std::uint32_t root() const { return root_; }
    /// Joints may be anywhere, so a skin needs every node.
    [[nodiscard]] bool has_skins() const { return has_skins_; }
    bool takes_node(std::uint32_t node) { return has_skins_ || shows_node(node); }
    bool shows_node(std::uint32_t node) { return object_ == none ? is_below_root(node) : node == root_; }

    bool takes_object(std::uint32_t index) {
        if (object_ != none) return index == object_;
        const std::uint32_t node = whole_.objects[index].node;
        const std::uint32_t joint = first_joint(index);
        if (joint == none) return is_below_root(node);
        // A skinned mesh has a node of its own, without a parent, and named as the one that it came from.
        return is_below_root(joint) ||
               std::string_view(name_of(whole_, Named::node, node)) == name_of(whole_, Named::node, root_);
    }

    /// The node of an object's first joint, if it has a skin.
    [[nodiscard]] std::uint32_t first_joint(std::uint32_t object) const {
        const Deformations& tables = whole_.deformations;
        if (whole_.objects[object].deformer == none) return none;
        const Deformer& deformer = tables.deformers[whole_.objects[object].deformer];
        const bool skinned = tables.reaches[deformer.first_reach + deformer.slot_reaches - 1].index != 0;
        return skinned ? tables.joints[deformer.first_joint].node : none;
    }

private:
    /// Measuring has no memory for marks. Stopping at the last answer keeps a long chain linear.
    bool is_below_root(std::uint32_t node) {
        std::uint32_t above = node;
        while (above != none && above > root_ && above != last_asked_) above = whole_.nodes[above].parent;
        if (above != last_asked_ || above == none) last_answer_ = above == root_;
        last_asked_ = node;
        return last_answer_;
    }

    const Assets& whole_;
    std::uint32_t root_;
    std::uint32_t object_;
    bool has_skins_ = false;
    std::uint32_t last_asked_ = none;
    bool last_answer_ = false;
};

Result<Choice> choice_of(const Model& model) {
    const Assets& whole = *model.assets;
    if (model.node != nullptr) {
        const Result<std::uint32_t> node = find_named(whole, Named::node, model.node);
        if (!node) return node.error();
        return Choice(whole, *node, none);
    }
    const std::string_view name = model.mesh;
    for (std::uint32_t index = 0; !name.empty() && index < whole.objects.size(); ++index) {
        const Object& object = whole.objects[index];
        if (name != name_of(whole, Named::mesh, object.mesh)) continue;
        const bool is_group = whole.levels[whole.meshes[object.mesh].first_level].part_count == 0;
        return Choice(whole, object.node, is_group ? none : index);
    }
    return Error{Error::Code::not_found, "the assets draw no mesh of that name"};
}

/// Does for the root what its ancestors do at rest, and brings it to the origin.
Node holder_of(const Assets& whole, const Choice& choice) {
    const Node& root = whole.nodes[choice.root()];
    Affine above;
    for (std::uint32_t node = root.parent; node != none; node = whole.nodes[node].parent)
        above = local_transform(whole.nodes[node]) * above;
    if (choice.has_skins()) return {.translation = difference({}, above * root.translation.get())};
    return {.translation = difference({}, above.linear * root.translation.get()), .matrix = above.linear};
}

/// A table that is filled in a second pass, after a first has counted its entries.
template <class T>
struct Filling {
    std::span<T> entries;
    std::uint32_t count = 0;

    void add(const T& entry) {
        if (count < entries.size()) entries[count] = entry;
        ++count;
    }
    void take_room(Arena& arena) { entries = arena.take<T>(std::exchange(count, 0)); }
    [[nodiscard]] std::span<const T> filled() const {
        return entries.first(std::min<std::size_t>(count, entries.size()));
    }
};

class Copier {
public:
    Copier(const Assets& whole, const Choice& choice) : whole_(whole), choice_(choice) {}

    Excerpt copy(Arena& arena) {
        pass();
        const auto take_room = [&](auto&... tables) { (tables.take_room(arena), ...); };
        take_room(node_numbers_, object_numbers_, nodes_, objects_, deformers_, joints_, lamps_, tracks_, animations_);
        pass();

        Excerpt excerpt{whole_, node_numbers_.filled(), object_numbers_.filled()};
        Assets& assets = excerpt.assets;
        assets.nodes = nodes_.filled();
        assets.objects = objects_.filled();
        assets.cameras = {};
        assets.lamps = lamps_.filled();
        assets.tracks = tracks_.filled();
        assets.animations = animations_.filled();
        assets.deformations.deformers = deformers_.filled();
        assets.deformations.joints = joints_.filled();
        if (deformers_.count == 0) assets.deformations.weights = {};
        excerpt.set_table_sizes(nodes_.count, deformers_.count, tracks_.count);
        return excerpt;
    }

private:
    /// A node that is left out, or `none`, gives the holder.
    [[nodiscard]] std::uint32_t renumbered(std::uint32_t node) const {
        return place_of(node_numbers_.entries, node) + 1;
    }

    template <class T>
    void add_at_node(Filling<T>& table, T entry) {
        entry.node = renumbered(entry.node);
        table.add(entry);
    }

    void pass() {
        for (std::uint32_t node = 0; node < whole_.nodes.size(); ++node) {
            if (choice_.takes_node(node)) node_numbers_.add(node);
        }
        nodes_.count = node_numbers_.count + 1;
        if (!nodes_.entries.empty()) copy_nodes();
        copy_objects();
        for (const Joint& joint : whole_.deformations.joints) {
            if (choice_.has_skins()) add_at_node(joints_, joint);
        }
        for (const Lamp& lamp : whole_.lamps) {
            if (choice_.shows_node(lamp.node)) add_at_node(lamps_, lamp);
        }
        for (Animation animation : whole_.animations) {
            const std::uint32_t first = tracks_.count;
            for (const Track& track : whole_.tracks.subspan(animation.first_track, animation.track_count)) {
                if (choice_.takes_node(track.node) && (track.property != Property::weight || deformers_.count != 0))
                    add_at_node(tracks_, track);
            }
            animation.first_track = first;
            animation.track_count = tracks_.count - first;
            animations_.add(animation);
        }
    }

    void copy_nodes() {
        nodes_.entries[0] = holder_of(whole_, choice_);
        for (std::size_t i = 0; i < node_numbers_.entries.size(); ++i) {
            Node& node = nodes_.entries[i + 1] = whole_.nodes[node_numbers_.entries[i]];
            node.parent = renumbered(node.parent);
        }
    }

    void copy_objects() {
        for (std::uint32_t index = 0; index < whole_.objects.size(); ++index) {
            if (!choice_.takes_object(index)) continue;
            Object object = whole_.objects[index];
            object.stand_in = place_of(object_numbers_.filled(), object.stand_in);
            object_numbers_.add(index);
            // The holder reaches a skinned mesh through its joints.
            if (choice_.first_joint(index) != none && whole_.nodes[object.node].parent == none &&
                !nodes_.entries.empty()) {
                nodes_.entries[renumbered(object.node)].parent = none;
            }
            if (object.deformer != none) {
                Deformer deformer = whole_.deformations.deformers[std::exchange(object.deformer, deformers_.count)];
                deformer.object = objects_.count;
                deformers_.add(deformer);
            }
            add_at_node(objects_, object);
        }
    }

    const Assets& whole_;
    Choice choice_;
    Filling<std::uint32_t> node_numbers_;
    Filling<std::uint32_t> object_numbers_;
    Filling<Node> nodes_;
    Filling<Object> objects_;
    Filling<Deformer> deformers_;
    Filling<Joint> joints_;
    Filling<Lamp> lamps_;
    Filling<Track> tracks_;
    Filling<Animation> animations_;
};

}  // namespace

void Excerpt::set_table_sizes(std::size_t node_count, std::size_t deformer_count, std::size_t track_count) {
    scene_memory_size =
        Scene::get_required_memory_size({node_count, assets.deformations.weights.size(), deformer_count});
    has_tracks = track_count != 0;
}

Result<Excerpt> excerpt_of(const Model& model, Arena& arena) {
    if (model.node == nullptr && model.mesh == nullptr) {
        Excerpt excerpt{model.assets ? *model.assets : Assets{}};
        excerpt.set_table_sizes(excerpt.assets.nodes.size(), excerpt.assets.deformations.deformers.size(),
                                excerpt.assets.tracks.size());
        return excerpt;
    }
    if (model.assets == nullptr || (model.node != nullptr && model.mesh != nullptr))
        return Error{Error::Code::bad_model, "a model may name one node or one mesh, and then needs assets"};
    const Result<Choice> choice = choice_of(model);
    if (!choice) return choice.error();
    return Copier(*model.assets, *choice).copy(arena);
}

std::uint32_t place_of(std::span<const std::uint32_t> numbers, std::uint32_t number) {
    const auto found = std::ranges::lower_bound(numbers, number);
    return found != numbers.end() && *found == number ? static_cast<std::uint32_t>(found - numbers.begin()) : none;
}

}  // namespace multum
