#pragma once

#include "bake/shape.hpp"

namespace multum {

/// A level of a mesh: the version of each primitive that it takes.
struct Choice {
    std::vector<std::size_t> versions;
    std::uint32_t error = 0;
    std::uint32_t silhouette_loss = 0;
    double triangles = 0;
};

/// The silhouette of the shapes' first versions together.
Silhouette first_silhouette(std::span<Shape* const> shapes);

/// Starts with each shape's first version, takes their steps in order of error, and makes a level each time enough
/// triangles have gone, or sooner if the silhouette loss would step by more than `max_pop`. A shape whose own step is
/// larger than that stops there. Gives 1 to `most` levels.
std::vector<Choice> choose_levels(std::span<Shape* const> shapes, const Silhouette& finest, std::size_t most);

}  // namespace multum
