// Finding what a flag names in a scene.
#pragma once

#include <optional>
#include <string>

#include <multum/assets.hpp>

namespace multum::cli {

/// `wanted` is a number, a name or "none"; without it, the first is taken if there is one. Returns an index or `none`.
/// Throws UsageError, listing those that exist.
std::uint32_t find_animation(const Assets& assets, const std::optional<std::string>& wanted);
std::uint32_t find_camera(const Assets& assets, const std::optional<std::string>& wanted);

}  // namespace multum::cli
