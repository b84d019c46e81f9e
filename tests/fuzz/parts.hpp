// A fuzzing input is a model and the files beside it, one after another.
#pragma once

#include <array>
#include <string_view>

namespace multum::fuzz {

inline constexpr std::string_view separator = "\n--\n";

/// The files that follow the model.
inline constexpr std::array<const char*, 4> neighbours{"data.bin", "a.mtl", "colour.pgm", "leaf.pgm"};

}  // namespace multum::fuzz
