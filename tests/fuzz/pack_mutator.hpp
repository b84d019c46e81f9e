// Damage that knows where a pack's tables and cluster headers are, and which numbers lie at the edge of a check.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace multum::fuzz {

/// Makes one to four changes. Equal seeds and bytes give equal changes everywhere.
void mutate_pack(std::span<std::byte> pack, std::uint32_t seed);

}  // namespace multum::fuzz
