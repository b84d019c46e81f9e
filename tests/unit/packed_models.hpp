// Turns a writer's triangle into a compressed square.
#pragma once

#include "gltf_writer.hpp"

namespace multum {

/// The square's two triangles, corner by corner.
inline constexpr std::array<source::Float3, 6> square_corners{
    {{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 0, 0}, {2, 2, 0}, {0, 2, 0}}};

/// The square as a Draco stream, whose attribute 0 holds positions and 1 byte colours.
std::string draco_square(bool edgebreaker);
void use_draco(GltfWriter& file, const std::string& stream);

/// `mode` is that of the indices. `changes` goes at the end of the positions' extension, where it overrides members.
void use_meshopt(GltfWriter& file, const std::string& mode, const std::string& changes = "");

}  // namespace multum
