#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace multum {

/// Decodes `text` up to its first character outside the standard alphabet of RFC 4648, so padding is optional.
/// Trailing bits that do not fill a byte are discarded.
std::vector<std::uint8_t> decode_base64(std::string_view text);

}  // namespace multum
