// Finding the things in some assets by name.
#pragma once

#include <string_view>

#include <multum/assets.hpp>
#include <multum/result.hpp>

namespace multum {

/// A table of `Assets` whose entries have names.
enum class Named : std::uint8_t { node, mesh, animation, camera };

std::uint32_t count_of(const Assets& assets, Named table);

/// Zero-terminated UTF-8. Empty if the entry has no name, or does not exist.
const char* name_of(const Assets& assets, Named table, std::uint32_t index);

/// The index of the first entry with exactly this name. It reads the whole table, so keep the result.
Result<std::uint32_t> find_named(const Assets& assets, Named table, std::string_view name);

}  // namespace multum
