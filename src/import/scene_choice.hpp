#pragma once

#include <optional>
#include <span>
#include <string>

namespace multum {

/// The scene with the wanted number, or else name; nothing if none is wanted. Throws NoSuchScene.
std::optional<int> choose_scene(std::span<const std::string> names, const std::optional<std::string>& wanted);

}  // namespace multum
