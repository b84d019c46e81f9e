// One node or mesh of some assets, as assets of its own. Only the small tables of nodes and objects are copied.
#pragma once

#include <multum/world.hpp>

#include "fixed/arena.hpp"

namespace multum {

struct Excerpt {
    /// Animations, meshes and materials keep their numbers. It has no cameras.
    Assets assets;
    /// The numbers in the whole, rising; both are empty for a model that takes the whole. Node 0 is new: it holds the
    /// others in place, and node i + 1 is the one of `node_numbers[i]`.
    std::span<const std::uint32_t> node_numbers;
    std::span<const std::uint32_t> object_numbers;
    // Also valid when the arena only counts, and the copied tables are empty.
    std::size_t scene_memory_size = 0;
    bool has_tracks = false;

    void set_table_sizes(std::size_t node_count, std::size_t deformer_count, std::size_t track_count);
};

/// Refuses a name that the assets lack. If the arena only counts, the tables that it would copy are empty.
Result<Excerpt> excerpt_of(const Model& model, Arena& arena);

/// The place of a number in one of an excerpt's lists, or `none`.
std::uint32_t place_of(std::span<const std::uint32_t> numbers, std::uint32_t number);

}  // namespace multum
