// A world's instances and the tree that they hang in.
#pragma once

#include <multum/world.hpp>

#include "fixed/arena.hpp"
#include "scene/cast.hpp"
#include "scene/share_out.hpp"
#include "world/world_id.hpp"

namespace multum {

/// What only the world knows of an instance. The renderer reads its `Actor`.
struct Member {
    Affine local;
    Scene::Moment moment;  // that it is to take
    Member* parent = nullptr;
    Member* first_child = nullptr;
    Member* next = nullptr;  // its sibling, or the next free slot
    Member* previous = nullptr;
    std::uint32_t parent_node = none;  // as the parent's pose numbers them
    std::uint32_t slot = 0;
    std::uint16_t model = 0;
    bool hidden = false;
    bool is_new = true;    // it has not been placed yet
    bool stale = false;    // its actor's place is out of date, and so are those of all its descendants
    bool unposed = false;  // its actor's pose is not yet that of `moment`
};

/// The slots of one model.
struct Pool {
    std::optional<Scene> rest;
    std::span<const CameraMount> cameras;  // at nodes of the whole
    std::span<Member> members;
    Lamp lamp;  // that each instance starts with
    /// For each slot, a `Scene` and its memory. Empty if nothing moves.
    std::span<std::byte> poses;
    std::size_t pose_bytes = 0;
    bool still = false;
    bool any_unposed = false;

    Member* first_free = nullptr;
    std::uint32_t used = 0;  // no slot from this one on has ever been taken
    std::uint32_t count = 0;
};

/// Holds a lamp to the rules for those of packs.
std::optional<Error> check(Lamp lamp);

class World::State {
public:
    /// A `Parent` that has been checked.
    struct Hook {
        Member* member = nullptr;
        std::uint32_t node = none;
    };

    /// Lays out the models in the arena, or only measures them.
    std::optional<Error> lay_out(std::span<const Model> models, Arena& arena);

    /// `id` is in the world's memory. Instance serials start from it, so that worlds reject each other's handles.
    void set_id(const WorldId& id);
    [[nodiscard]] const WorldId& get_id() const { return *id_; }

    /// Null for a stale handle.
    [[nodiscard]] Member* member(Instance instance) const;
    [[nodiscard]] Actor& actor(const Member& member) const { return troupes[member.model].actors[member.slot]; }
    /// From the number in the model's assets to that in a member's pose. `none` stays.
    [[nodiscard]] Result<std::uint32_t> posed_node(const Member& member, std::uint32_t node) const;

    [[nodiscard]] Result<Hook> hook(const Parent& parent) const;
    /// Whether `other` is the member or one of its descendants.
    static bool holds(const Member& member, const Member* other);

    /// Null if the model is full.
    Member* take_slot(std::uint32_t model);
    /// Frees the slots of a member and its descendants.
    void release(Member& root);
    static void attach(Member& member, Member* parent, std::uint32_t node);

    /// Call after a change to a member's place, parent or visibility.
    void touch(Member& member);
    void set_moment(Member& member, const Scene::Moment& moment);
    /// Brings one member's actor up to date.
    const Actor& settled(Member& member);
    void update(const Crew& crew);

    std::span<Troupe> troupes;
    std::span<Pool> pools;  // likewise by model

private:
    std::optional<Error> add_model(const Model& model, std::size_t index, Arena& arena) const;
    void make_children_stale(Member& root);
    void settle(Member& member);
    void place(Member& member);
    void pose(Member& member) const;
    void set_shown(const Member& member, bool shown) const;
    [[nodiscard]] bool is_shown(const Member& member) const;

    const WorldId* id_ = nullptr;
    std::uint64_t last_serial_ = 0;
    bool any_stale_ = false;
};

}  // namespace multum
