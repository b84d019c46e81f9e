// Distinguishes a world from those that were created in the same memory before it. The core has no global counter.
#pragma once

#include <multum/world.hpp>

namespace multum {

/// The first object in a world's memory.
struct WorldId {
    std::uint64_t value = 0;
    std::uint64_t checksum = 0;  // of `value`: distinguishes an ID from arbitrary memory contents
};

/// The ID for a new world of `models` in `memory`, which holds at least `World::memory_needed(models)` bytes.
/// It depends on the address, on the models and on the ID of a previous world that is still in `memory`.
WorldId make_world_id(std::span<const Model> models, std::span<std::byte> memory);

}  // namespace multum
