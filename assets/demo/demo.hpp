// The built-in demo: a sunlit valley with a village, generated from a seed.
#pragma once

#include <cstdint>

#include <multum/renderer.hpp>

#include "bake/source.hpp"

namespace multum::demo {

/// Both presets have the same layout; `small` has fewer triangles and texels.
enum class Preset : std::uint8_t { full, small };

inline constexpr std::uint32_t default_seed = 1;
inline constexpr int loop_seconds = 20;

/// The scene's shadows are baked for this sun.
inline constexpr Light light{.sun{-780'000'000, 560'000'000, 480'000'000}, .ambient = 29000};
inline constexpr Argb background = 0xffc9dcec;

/// Camera 0 follows animation 0, which loops.
source::Scene make_scene(Preset preset, std::uint32_t seed);

}  // namespace multum::demo
