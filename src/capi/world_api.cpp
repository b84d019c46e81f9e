// Worlds and their instances, for C.
#include <algorithm>
#include <cstring>

#include "capi/bridge.hpp"

using namespace multum;
using namespace multum::capi;

namespace {

std::span<const Model> models_at(const multum_model* models, size_t count) {
    return {reinterpret_cast<const Model*>(models), count};
}

bool has_unopened_pack(const multum_model* models, size_t count) {
    return std::ranges::any_of(std::span(models, count), is_unopened, &multum_model::assets);
}

}  // namespace

multum_lamp multum_default_lamp() {
    const Lamp lamp;
    multum_lamp copy{};  // its alignment may pad it
    std::memcpy(&copy, &lamp, sizeof lamp);
    return copy;
}

size_t multum_world_memory_needed(const multum_model* models, size_t count) {
    return has_unopened_pack(models, count) ? 0 : World::memory_needed(models_at(models, count));
}

multum_error multum_world_create(multum_world** world, const multum_model* models, size_t count, void* memory,
                                 size_t size) {
    if (has_unopened_pack(models, count)) return to_c(unopened_pack_error);
    return deliver(world, World::create(models_at(models, count), bytes_at(memory, size)));
}

multum_error multum_spawn(multum_instance* instance, multum_world* world, uint32_t model, multum_placement placement) {
    return deliver(instance, from_c(world).spawn(model, from_c(placement)));
}

multum_error multum_remove(multum_world* world, multum_instance instance) {
    return to_c(from_c(world).remove(from_c(instance)));
}

multum_error multum_reparent(multum_world* world, multum_instance instance, multum_instance parent, uint32_t node) {
    return to_c(from_c(world).reparent(from_c(instance), {from_c(parent), node}));
}

multum_error multum_move(multum_world* world, multum_instance instance, multum_placement placement) {
    return to_c(from_c(world).move(from_c(instance), from_c(placement)));
}

multum_error multum_set_transform(multum_world* world, multum_instance instance, const multum_affine* transform) {
    return to_c(from_c(world).set_transform(from_c(instance), from_c(*transform)));
}

multum_error multum_set_hidden(multum_world* world, multum_instance instance, bool hidden) {
    return to_c(from_c(world).set_hidden(from_c(instance), hidden));
}

multum_error multum_tint(multum_world* world, multum_instance instance, multum_argb colour) {
    return to_c(from_c(world).tint(from_c(instance), colour));
}

multum_error multum_animate(multum_world* world, multum_instance instance, uint32_t animation, multum_micros time,
                            bool loop) {
    return to_c(from_c(world).animate(from_c(instance), animation, time, loop ? Playback::loop : Playback::once));
}

multum_error multum_set_lamp(multum_world* world, multum_instance instance, const multum_lamp* lamp) {
    return to_c(from_c(world).set_lamp(from_c(instance), *reinterpret_cast<const Lamp*>(lamp)));
}

bool multum_world_contains(multum_world* world, multum_instance instance) {
    return from_c(world).contains(from_c(instance));
}

uint32_t multum_world_count(multum_world* world, uint32_t model) { return from_c(world).count(model); }

multum_box multum_world_bounds(multum_world* world) { return to_c(from_c(world).bounds()); }

void multum_world_update(multum_world* world) { from_c(world).update(); }

multum_error multum_instance_transform(multum_affine* transform, multum_world* world, multum_instance instance,
                                       uint32_t node) {
    return deliver(transform, from_c(world).transform(from_c(instance), node));
}

multum_error multum_instance_camera(multum_camera* camera, multum_world* world, multum_instance instance,
                                    uint32_t index) {
    return deliver(camera, from_c(world).camera(from_c(instance), index));
}

multum_error multum_instance_bounds(multum_box* box, multum_world* world, multum_instance instance) {
    return deliver(box, from_c(world).bounds(from_c(instance)));
}
