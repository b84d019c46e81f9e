#include "world/state.hpp"

#include <new>

#include "pack/rules.hpp"
#include "world/excerpt.hpp"

namespace multum {
namespace {

constexpr std::size_t slots_per_job = 32;

Q32 reach_of(const Scene& scene) {
    const Box box = scene.bounds();
    Vec3 corner{};
    for (std::size_t i = 0; i < 3; ++i) corner[i] = std::max(-box.low[i], box.high[i]);
    const Q32 reach = length(corner);
    return reach + (reach >> 20) + 1;
}

/// No point within `reach` of the origin lies further apart under the two. A sudden change of size counts as a cut.
Q32 travel_between(const Affine& from, const Affine& to, Q32 reach) {
    const Vec3 step = difference(to.translation, from.translation);
    constexpr Q32 cut = wide_limit >> 6;
    Q32 travel = 0;
    for (const Q32 side : step) travel += std::min(static_cast<Q32>(magnitude(side)), cut);
    if (from.linear == to.linear) return travel;

    const int exponent = std::max(from.linear.exponent, to.linear.exponent) + 2;
    std::int64_t change = 0;
    std::array<std::int64_t, 2> squares{};
    for (std::size_t i = 0; i < 9; ++i) {
        const std::int64_t before = scaled(from.linear.rows[i / 3][i % 3], from.linear.exponent - exponent);
        const std::int64_t after = scaled(to.linear.rows[i / 3][i % 3], to.linear.exponent - exponent);
        change = std::max(change, static_cast<std::int64_t>(magnitude(after - before)));
        squares = {squares[0] + (before * before), squares[1] + (after * after)};
    }
    if (static_cast<std::int64_t>(magnitude(squares[1] - squares[0])) > squares[0] / 4) return cut;
    return travel + std::min(multiply_scaled(reach, static_cast<std::int32_t>((3 * change) + 1), exponent), cut);
}

/// The member after this one in a walk of `root`'s descendants, parents first. Hierarchies can be deeper than a stack.
Member* next_below(const Member& root, Member* member, bool descend) {
    if (descend && member->first_child != nullptr) return member->first_child;
    while (member != &root && member->next == nullptr) member = member->parent;
    return member == &root ? nullptr : member->next;
}

}  // namespace

std::optional<Error> check(Lamp lamp) {
    const Node node;
    lamp.node = 0;
    References references;
    const char* const fault = scene_fault({.nodes = {&node, 1}, .lamps = {&lamp, 1}, .names = {"", 1}}, references);
    if (fault == nullptr) return {};
    return Error{Error::Code::bad_look, fault};
}

std::optional<Error> World::State::lay_out(std::span<const Model> models, Arena& arena) {
    std::uint64_t instances = 0;
    for (const Model& model : models) instances += model.capacity;
    if (models.size() > max_models || instances > max_instances)
        return Error{Error::Code::bad_model, "a world has at most 65535 models and 16777216 instances"};
    troupes = arena.take<Troupe>(models.size());
    pools = arena.take<Pool>(models.size());
    for (std::size_t index = 0; index < models.size(); ++index) {
        if (const std::optional<Error> error = add_model(models[index], index, arena)) return error;
    }
    return {};
}

void World::State::set_id(const WorldId& id) {
    id_ = &id;
    last_serial_ = id.value >> 1;  // below 2^63, so it never wraps to 0
}

std::optional<Error> World::State::add_model(const Model& model, std::size_t index, Arena& arena) const {
    if (const std::optional<Error> error = model.lamp != nullptr ? check(*model.lamp) : std::nullopt) return error;
    const Result<Excerpt> excerpt = excerpt_of(model, arena);
    if (!excerpt) return excerpt.error();
    const std::size_t scene_bytes = excerpt->scene_memory_size;
    const std::span rest_memory = arena.take<std::byte>(scene_bytes);
    const bool moves = !model.still && excerpt->has_tracks;
    const std::uint64_t pose_bytes = moves ? (sizeof(Scene) + std::uint64_t{scene_bytes} + 7) / 8 * 8 : 0;
    if (pose_bytes * model.capacity >> 31 != 0)
        return Error{Error::Code::bad_model, "the poses of a model's instances would take 2 GiB or more"};
    const Pool pool{.cameras = model.assets != nullptr ? model.assets->cameras : std::span<const CameraMount>(),
                    .members = arena.take<Member>(model.capacity),
                    .lamp = model.lamp != nullptr ? *model.lamp : Lamp{},
                    .poses = arena.take<std::byte>(static_cast<std::size_t>(pose_bytes * model.capacity)),
                    .pose_bytes = static_cast<std::size_t>(pose_bytes),
                    .still = model.still};
    Troupe troupe{.actors = arena.take<Actor>(model.capacity),
                  .shown = arena.take<std::uint32_t>((model.capacity + 31) / 32),
                  .lamps = arena.take<Lamp>(model.lamp != nullptr ? model.capacity : 0),
                  .lod = model.lod,
                  .node_numbers = excerpt->node_numbers,
                  .object_numbers = excerpt->object_numbers};
    if (!arena.fits()) return {};
    pools[index] = pool;
    troupe.rest = &pools[index].rest.emplace(*Scene::create(excerpt->assets, rest_memory));
    troupe.assets = &troupe.rest->assets();
    troupe.reach = reach_of(*troupe.rest);
    troupes[index] = troupe;
    return {};
}

Member* World::State::member(Instance instance) const {
    if (!instance || instance.model >= troupes.size()) return nullptr;
    const std::span<const Actor> actors = troupes[instance.model].actors;
    if (instance.slot >= actors.size() || actors[instance.slot].serial != instance.serial) return nullptr;
    return &pools[instance.model].members[instance.slot];
}

Result<std::uint32_t> World::State::posed_node(const Member& member, std::uint32_t node) const {
    const Troupe& troupe = troupes[member.model];
    if (node == none || (troupe.node_numbers.empty() && node < troupe.assets->nodes.size())) return node;
    const std::uint32_t place = place_of(troupe.node_numbers, node);
    if (place == none) return Error{Error::Code::not_found, "the instance's model has no such node"};
    return place + 1;
}

Member* World::State::take_slot(std::uint32_t model) {
    Pool& pool = pools[model];
    if (pool.count == pool.members.size()) return nullptr;
    ++pool.count;
    const std::uint32_t slot =
        pool.first_free == nullptr ? pool.used++ : std::exchange(pool.first_free, pool.first_free->next)->slot;
    const Troupe& troupe = troupes[model];
    troupe.actors[slot] = {.scene = troupe.rest, .serial = ++last_serial_, .is_placed = true};
    if (!troupe.lamps.empty()) troupe.lamps[slot] = pool.lamp;
    return &(pool.members[slot] = {.slot = slot, .model = static_cast<std::uint16_t>(model)});
}

void World::State::release(Member& root) {
    for (Member* member = &root; member != nullptr;) {
        while (member->first_child != nullptr) member = member->first_child;
        Member* const parent = member == &root ? nullptr : member->parent;
        attach(*member, nullptr, none);
        set_shown(*member, false);
        actor(*member).serial = 0;
        member->stale = member->unposed = false;
        Pool& pool = pools[member->model];
        member->next = std::exchange(pool.first_free, member);
        --pool.count;
        member = parent;
    }
}

void World::State::attach(Member& member, Member* parent, std::uint32_t node) {
    if (member.next != nullptr) member.next->previous = member.previous;
    if (member.parent != nullptr)
        (member.previous != nullptr ? member.previous->next : member.parent->first_child) = member.next;
    member.parent = parent;
    member.parent_node = node;
    member.previous = nullptr;
    member.next = parent != nullptr ? std::exchange(parent->first_child, &member) : nullptr;
    if (member.next != nullptr) member.next->previous = &member;
}

bool World::State::holds(const Member& member, const Member* other) {
    while (member.first_child != nullptr && other != nullptr && other != &member) other = other->parent;
    return other == &member;
}

void World::State::touch(Member& member) {
    make_children_stale(member);
    if (member.parent == nullptr) {
        place(member);
    } else {
        member.stale = any_stale_ = true;
    }
}

void World::State::set_moment(Member& member, const Scene::Moment& moment) {
    Pool& pool = pools[member.model];
    if (pool.poses.empty() || std::exchange(member.moment, moment) == moment) return;
    member.unposed = pool.any_unposed = true;
    make_children_stale(member);
}

/// Stops at those that are stale already, so that moving a whole hierarchy takes linear time.
void World::State::make_children_stale(Member& root) {
    if (root.stale) return;
    for (Member* member = root.first_child; member != nullptr;) {
        member = next_below(root, member, !std::exchange(member->stale, true));
        any_stale_ = true;
    }
}

const Actor& World::State::settled(Member& member) {
    settle(member);
    pose(member);
    return actor(member);
}

void World::State::settle(Member& member) {
    if (!member.stale) return;
    Member* top = &member;
    while (top->parent->stale) top = top->parent;
    for (Member* below = top; below != nullptr; below = next_below(*top, below, true)) place(*below);
}

/// Its parent is not stale.
void World::State::place(Member& member) {
    Affine world = member.local;
    bool shown = !member.hidden;
    if (member.parent != nullptr) {
        const Actor& holder = actor(*member.parent);
        if (member.parent_node != none) pose(*member.parent);
        world = (member.parent_node == none ? holder.world : holder.node_to_world(member.parent_node)) * world;
        shown = shown && is_shown(*member.parent);
    }
    Actor& placed = actor(member);
    if (!std::exchange(member.is_new, false))
        placed.travel += static_cast<std::uint64_t>(travel_between(placed.world, world, troupes[member.model].reach));
    placed.world = world;
    member.stale = false;
    set_shown(member, shown);
}

/// An instance shares its model's rest pose until it is first animated.
void World::State::pose(Member& member) const {
    if (!std::exchange(member.unposed, false)) return;
    const Pool& pool = pools[member.model];
    const std::span memory = pool.poses.subspan(member.slot * pool.pose_bytes, pool.pose_bytes);
    const Scene*& scene = actor(member).scene;
    if (scene == &*pool.rest)
        scene = new (memory.data()) Scene(*Scene::create(scene->assets(), memory.subspan(sizeof(Scene))));
    std::launder(reinterpret_cast<Scene*>(memory.data()))->animate(member.moment.animation, member.moment.time);
}

void World::State::update(const Crew& crew) {
    for (std::size_t model = 0; model < pools.size(); ++model) {
        Pool& pool = pools[model];
        Troupe& troupe = troupes[model];
        // It may be a `MeshBuffer` that has changed. Other renderers may be reading an unchanged one.
        if (troupe.assets->objects.size() == 1 && pool.count != 0) {
            if (const Q32 reach = reach_of(*pool.rest); reach != troupe.reach) troupe.reach = reach;
        }
        if (!pool.any_unposed) continue;
        pool.any_unposed = false;
        const std::size_t per_job = std::clamp<std::size_t>(pool.used / 64, 1, slots_per_job);
        crew.share_out((pool.used + per_job - 1) / per_job, [&](std::size_t job) {
            const std::size_t end = std::min<std::size_t>((job + 1) * per_job, pool.used);
            for (std::size_t slot = job * per_job; slot < end; ++slot) pose(pool.members[slot]);
        });
    }
    if (!any_stale_) return;
    any_stale_ = false;
    for (const Pool& pool : pools) {
        for (Member& member : pool.members.first(pool.used)) settle(member);
    }
}

void World::State::set_shown(const Member& member, bool shown) const {
    std::uint32_t& word = troupes[member.model].shown[member.slot / 32];
    const std::uint32_t bit = 1U << (member.slot % 32);
    word = shown ? word | bit : word & ~bit;
}

bool World::State::is_shown(const Member& member) const {
    return ((troupes[member.model].shown[member.slot / 32] >> (member.slot % 32)) & 1) != 0;
}

}  // namespace multum
