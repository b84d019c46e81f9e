#pragma once

#include <optional>
#include <vector>

#include <multum/pack.hpp>

namespace multum {

/// The bytes of a pack. Equal tables give equal bytes on every CPU.
/// Throws std::runtime_error, naming the cause, for tables that `Pack::open` would refuse.
std::vector<std::byte> write_pack(const Assets& assets, const std::optional<Setting>& setting = {});

}  // namespace multum
