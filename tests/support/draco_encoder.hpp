// Compiled with Draco's standard library, as src/import/draco_decoder.hpp is, so its interface has none of its types.
#pragma once

#include <cstddef>

namespace multum::test {

/// Encodes two red triangles from 18 `coordinates`, with POSITION as attribute 0 and COLOR_0 as attribute 1.
/// The Edgebreaker stream also has metadata. Returns the size of the stream, or 0 on failure or if it exceeds
/// `capacity`.
std::size_t encode_draco_quad(const float* coordinates, bool use_edgebreaker, char* stream, std::size_t capacity);

}  // namespace multum::test
