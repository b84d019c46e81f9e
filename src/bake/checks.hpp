#pragma once

#include "bake/source.hpp"

namespace multum {

/// Throws std::runtime_error, naming the cause, unless every index is in range and every number is finite and fits
/// its fixed-point format. The rest of the baker relies on this.
void check_scene(const source::Scene& scene);

/// Throws like `check_scene`, naming the node, unless the condition holds.
void require_of_node(const source::Scene& scene, std::uint32_t node, bool condition, std::string_view fault);

}  // namespace multum
