// What the core relies on in the tables of some assets. No check reads a texel or a cluster, or allocates.
#pragma once

#include <optional>

#include <multum/assets.hpp>
#include <multum/result.hpp>

namespace multum {

/// Entries that the objects, deformers and animations refer to, counted once for each reference. The limit keeps the
/// time of opening and the working memory within reach, although a few bytes can refer to a whole table.
inline constexpr std::uint64_t most_references = std::uint64_t{1} << 25;

constexpr Error damaged(const char* message) { return {Error::Code::damaged_pack, message}; }

std::optional<Error> check_tables(const Assets& assets);

}  // namespace multum
