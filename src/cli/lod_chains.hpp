// The levels of each mesh, as `lod-report` lists and judges them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <multum/assets.hpp>

namespace multum::cli {

struct LevelSummary {
    std::uint64_t triangles = 0;  // of a group's level 0: those of its members
    double error = 0;             // in the units of the mesh's node
    std::uint32_t loss = 0;
    /// From the level before. Level 0 has none, nor has a last level in which the author wants nothing drawn.
    std::optional<std::uint32_t> step;
};

struct MeshSummary {
    std::uint32_t index = 0;
    std::string name;
    std::uint32_t objects = 0;
    bool stands_for_group = false;
    std::vector<LevelSummary> levels;
};

/// The meshes that some object shows.
std::vector<MeshSummary> summarise_meshes(const Assets& assets);

/// Such as `mesh 3 "oak"`.
std::string describe(const MeshSummary& mesh);

/// The same with its use, such as `mesh 3 "oak", 12 objects`.
std::string describe_with_objects(const MeshSummary& mesh);

/// One line for each step above `max_pop`.
std::vector<std::string> steps_above(std::span<const MeshSummary> meshes, std::uint32_t max_pop);

}  // namespace multum::cli
