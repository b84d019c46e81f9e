// Many instances of several models, for games and user interfaces. docs/embedding.md is the guide.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include <multum/instance.hpp>
#include <multum/renderer.hpp>

namespace multum {

inline constexpr std::uint32_t max_models = 65535;
/// In all of a world's models together.
inline constexpr std::uint32_t max_instances = 1U << 24;

/// Something to spawn, and room for its instances. Each model has places of one size, so memory cannot fragment.
struct Model {
    /// Of a pack or a `MeshBuffer`. The tables must outlive the world; this struct and the `Assets` need not.
    /// Null gives instances with nothing to draw, to group others or to carry a lamp.
    const Assets* assets = nullptr;
    std::uint32_t capacity = 1;  // instances at a time
    /// Takes only the node of this name and those below it, turned and scaled as in the assets, with the node at the
    /// instance's origin. A skinned mesh comes with its own node, or with its first joint.
    const char* node = nullptr;
    /// Or only the mesh of this name, as at the first node that has it.
    const char* mesh = nullptr;
    /// Each instance gets a copy, at its origin and shining along its -Z. `Lamp::node` is ignored.
    const Lamp* lamp = nullptr;
    /// Replaces `Frame::lod`, and must outlive the world. Mesh rules and residency can only be given here.
    const LodSettings* lod = nullptr;
    /// Its instances are never animated, and so need no memory for poses.
    bool still = false;
};

/// Where an instance hangs: from another's origin, or from one of its nodes. `{}` is the world itself.
struct Parent {
    Instance instance;
    std::uint32_t node = none;
};

enum class Playback : std::uint8_t {
    once,  // holds the first and last poses outside the animation
    loop,
};

struct Troupe;

/// A handle to state that lies in the caller's memory. It allocates nothing, and one thread at a time may use it.
///
/// Nodes, cameras and animations are numbered as in a model's assets; see `find_named`. A call that fails changes
/// nothing, and one with a stale handle fails. A change costs at most a visit to each descendant, or for
/// `reparent` to each new ancestor.
class World {
public:
    /// 0 for models that `create` refuses.
    static std::size_t memory_needed(std::span<const Model> models);
    /// `memory` may have any alignment and contents, and must outlive the world. If it holds a previous world, that
    /// world's instance handles and renderers are rejected from now on.
    static Result<World> create(std::span<const Model> models, std::span<std::byte> memory);

    /// `model` is an index into those of `create`. The instance is shown, untinted and in its rest pose.
    Result<Instance> spawn(std::uint32_t model, const Placement& placement = {}, const Parent& parent = {});
    /// Removes its descendants too.
    std::optional<Error> remove(Instance instance);
    /// Keeps its placement, which then counts from the new parent.
    std::optional<Error> reparent(Instance instance, const Parent& parent);
    /// Relative to its parent.
    std::optional<Error> move(Instance instance, const Placement& placement);
    std::optional<Error> set_transform(Instance instance, const Affine& transform);
    /// Hiding it hides its descendants, and turns their lamps off.
    std::optional<Error> set_hidden(Instance instance, bool hidden);
    /// Multiplies its own colours, in linear light. With an alpha below 255 it is blended.
    std::optional<Error> tint(Instance instance, Argb colour);
    /// `none` gives the rest pose.
    std::optional<Error> animate(Instance instance, std::uint32_t animation, Micros time,
                                 Playback playback = Playback::loop);
    /// For an instance of a model with a `lamp`.
    std::optional<Error> set_lamp(Instance instance, const Lamp& lamp);

    [[nodiscard]] bool contains(Instance instance) const;
    /// A model's instances, hidden or not.
    [[nodiscard]] std::uint32_t count(std::uint32_t model) const;

    /// From an instance, or one of its nodes, to the world.
    Result<Affine> transform(Instance instance, std::uint32_t node = none);
    /// One of the cameras of an instance's assets, where it is now.
    Result<Camera> camera(Instance instance, std::uint32_t index);
    /// Holds an instance's own objects, in the world.
    Result<Box> bounds(Instance instance);
    /// Holds every object that is shown; all zero if there is none.
    Box bounds();

    /// Finds the poses and places that changes have left open. `Renderer::draw` does it itself, on its threads.
    /// Afterwards, and until the next change, several renderers may draw the world at once.
    void update(const Executor& executor = {}, std::uint32_t threads = 1);

private:
    friend class Renderer;
    class State;

    explicit World(State* state) : state_(state) {}
    [[nodiscard]] std::span<const Troupe> cast() const;
    /// Refers into the world's memory, and changes when another world is created there.
    [[nodiscard]] const std::uint64_t& get_id() const;

    State* state_;
};

}  // namespace multum
