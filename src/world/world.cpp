// Checks each call, and leaves the work to `World::State`.
#include <multum/world.hpp>

#include "pack/rules.hpp"
#include "scene/placed_bounds.hpp"
#include "world/state.hpp"

namespace multum {
namespace {

constexpr Error stale_handle{Error::Code::stale_instance, "the instance was removed, or is not of this world"};

Affine transform_of(const Placement& placement) {
    return {rotation_and_scale(placement.rotation, placement.scale), sum(placement.position, {})};
}

void include_objects(std::optional<Box>& all, const Actor& actor) {
    for (const Object& object : actor.scene->assets().objects)
        include(all, PlacedBounds(actor.scene->mesh(object), actor.node_to_world(object.node)).box);
}

}  // namespace

std::size_t World::memory_needed(std::span<const Model> models) {
    Arena counter;
    counter.take<WorldId>(1);
    counter.take<State>(1);
    return State().lay_out(models, counter) ? 0 : counter.bytes_needed();
}

Result<World> World::create(std::span<const Model> models, std::span<std::byte> memory) {
    Arena counter;
    counter.take<WorldId>(1);
    counter.take<State>(1);
    if (const std::optional<Error> error = State().lay_out(models, counter)) return *error;
    if (memory.size() < counter.bytes_needed())
        return Error{Error::Code::too_little_memory, "the world was given less memory than World::memory_needed"};
    const WorldId id = make_world_id(models, memory);
    Arena arena(memory);
    const WorldId& stored_id = arena.take<WorldId>(1)[0] = id;
    State& state = arena.take<State>(1)[0];
    state.set_id(stored_id);
    state.lay_out(models, arena);
    return World(&state);
}

Result<Instance> World::spawn(std::uint32_t model, const Placement& placement, const Parent& parent) {
    if (model >= state_->pools.size()) return Error{Error::Code::bad_model, "the world has no model of that number"};
    const Result<State::Hook> hook = state_->hook(parent);
    if (!hook) return hook.error();
    Member* const member = state_->take_slot(model);
    if (member == nullptr)
        return Error{Error::Code::world_full, "the model has as many instances as its capacity allows"};
    member->local = transform_of(placement);
    State::attach(*member, hook->member, hook->node);
    state_->touch(*member);
    return Instance{state_->actor(*member).serial, model, member->slot};
}

Result<World::State::Hook> World::State::hook(const Parent& parent) const {
    if (!parent.instance) return Hook{};
    Member* const holder = member(parent.instance);
    if (holder == nullptr) return Error{stale_handle.code, "the parent was removed, or is not of this world"};
    const Result<std::uint32_t> node = posed_node(*holder, parent.node);
    if (!node) return node.error();
    return Hook{holder, *node};
}

std::optional<Error> World::remove(Instance instance) {
    Member* const member = state_->member(instance);
    if (member == nullptr) return stale_handle;
    state_->release(*member);
    return {};
}

std::optional<Error> World::reparent(Instance instance, const Parent& parent) {
    Member* const member = state_->member(instance);
    if (member == nullptr) return stale_handle;
    const Result<State::Hook> hook = state_->hook(parent);
    if (!hook) return hook.error();
    if (State::holds(*member, hook->member))
        return Error{Error::Code::bad_parent, "an instance cannot hang from itself or from one of its descendants"};
    State::attach(*member, hook->member, hook->node);
    state_->touch(*member);
    return {};
}

std::optional<Error> World::move(Instance instance, const Placement& placement) {
    return set_transform(instance, transform_of(placement));
}

std::optional<Error> World::set_transform(Instance instance, const Affine& transform) {
    Member* const member = state_->member(instance);
    if (member == nullptr) return stale_handle;
    if (!is_normalised(transform.linear))
        return Error{Error::Code::bad_transform, "a matrix's largest entry must be from 2^29 to 2^30; see to_linear"};
    member->local = {transform.linear, sum(transform.translation, {})};
    state_->touch(*member);
    return {};
}

std::optional<Error> World::set_hidden(Instance instance, bool hidden) {
    Member* const member = state_->member(instance);
    if (member == nullptr) return stale_handle;
    if (std::exchange(member->hidden, hidden) != hidden) state_->touch(*member);
    return {};
}

std::optional<Error> World::tint(Instance instance, Argb colour) {
    const Member* const member = state_->member(instance);
    if (member == nullptr) return stale_handle;
    state_->actor(*member).tint = colour;
    return {};
}

std::optional<Error> World::animate(Instance instance, std::uint32_t animation, Micros time, Playback playback) {
    Member* const member = state_->member(instance);
    if (member == nullptr) return stale_handle;
    Scene::Moment moment;
    if (animation != none) {
        const std::span<const Animation> animations = state_->troupes[member->model].assets->animations;
        if (animation >= animations.size())
            return Error{Error::Code::not_found, "the instance's model has no such animation"};
        if (state_->pools[member->model].still)
            return Error{Error::Code::bad_model, "the instance's model was declared still"};
        const Micros duration = animations[animation].duration;
        if (playback == Playback::loop && duration > 0) time = (time % duration) + (time % duration < 0 ? duration : 0);
        moment = {animation, std::min(time, duration)};
    }
    state_->set_moment(*member, moment);
    return {};
}

std::optional<Error> World::set_lamp(Instance instance, const Lamp& lamp) {
    const Member* const member = state_->member(instance);
    if (member == nullptr) return stale_handle;
    const std::span<Lamp> lamps = state_->troupes[member->model].lamps;
    if (lamps.empty()) return Error{Error::Code::bad_model, "the instance's model was declared without a lamp"};
    if (const std::optional<Error> error = check(lamp)) return error;
    lamps[member->slot] = lamp;
    return {};
}

bool World::contains(Instance instance) const { return state_->member(instance) != nullptr; }

std::uint32_t World::count(std::uint32_t model) const {
    return model < state_->pools.size() ? state_->pools[model].count : 0;
}

Result<Affine> World::transform(Instance instance, std::uint32_t node) {
    Member* const member = state_->member(instance);
    if (member == nullptr) return stale_handle;
    const Result<std::uint32_t> posed = state_->posed_node(*member, node);
    if (!posed) return posed.error();
    const Actor& actor = state_->settled(*member);
    return node == none ? actor.world : actor.node_to_world(*posed);
}

Result<Camera> World::camera(Instance instance, std::uint32_t index) {
    if (!contains(instance)) return stale_handle;
    const std::span<const CameraMount> cameras = state_->pools[instance.model].cameras;
    if (index >= cameras.size()) return Error{Error::Code::not_found, "the instance's model has no such camera"};
    const Result<Affine> world = transform(instance, cameras[index].node);
    if (!world) return world.error();
    return Camera::placed(*world, cameras[index].lens);
}

Result<Box> World::bounds(Instance instance) {
    Member* const member = state_->member(instance);
    if (member == nullptr) return stale_handle;
    const Actor& actor = state_->settled(*member);
    std::optional<Box> all;
    include_objects(all, actor);
    return all.value_or(Box{actor.world.translation, actor.world.translation});
}

Box World::bounds() {
    update();
    std::optional<Box> all;
    for (const Troupe& troupe : cast())
        troupe.for_each_shown([&](std::uint32_t slot) { include_objects(all, troupe.actors[slot]); });
    return all.value_or(Box{});
}

void World::update(const Executor& executor, std::uint32_t threads) { state_->update({executor, threads}); }

const std::uint64_t& World::get_id() const { return state_->get_id().value; }

Cast World::cast() const { return state_->troupes; }

}  // namespace multum
