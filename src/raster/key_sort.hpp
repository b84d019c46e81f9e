#pragma once

#include "scene/share_out.hpp"

namespace multum {

/// Sorts the keys of a draw list: 2 bits of mode, 30 of distance, and 32 that tell them apart.
void sort_keys(std::span<std::uint64_t> keys, const Crew& crew);

}  // namespace multum
