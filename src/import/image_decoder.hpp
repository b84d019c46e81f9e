#pragma once

#include "bake/source.hpp"
#include "import/files.hpp"

namespace multum {

/// The densest format, a 1-bit PNG, holds 8 texels a byte at deflate's highest ratio of 1032.
inline constexpr std::uint64_t most_texels_per_byte = std::uint64_t{8} * 1032;

struct ImageSize {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

/// From the header. Throws std::runtime_error, with `name` in the message, for one that is corrupt or claims too much.
ImageSize image_size(const Bytes& encoded, const std::string& name);

/// Checks the header now, and decodes when called. Both throw std::runtime_error with `name` in the message.
source::ImageMaker deferred_image(Bytes encoded, const std::string& name);

}  // namespace multum
