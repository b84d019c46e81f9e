#include "import/base64.hpp"

#include <array>

namespace multum {
namespace {

constexpr std::uint8_t invalid_sextet = 0xff;

constexpr auto sextet_by_character = [] {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> table{};
    table.fill(invalid_sextet);
    for (std::size_t i = 0; i < alphabet.size(); ++i)
        table[static_cast<unsigned char>(alphabet[i])] = static_cast<std::uint8_t>(i);
    return table;
}();

}  // namespace

std::vector<std::uint8_t> decode_base64(std::string_view text) {
    std::vector<std::uint8_t> bytes;
    bytes.reserve((text.size() / 4 * 3) + 2);
    std::uint32_t bits = 0;
    int bit_count = 0;
    for (const char character : text) {
        const std::uint8_t sextet = sextet_by_character[static_cast<unsigned char>(character)];
        if (sextet == invalid_sextet) break;
        bits = ((bits & 0xff) << 6) | sextet;
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        bytes.push_back(static_cast<std::uint8_t>(bits >> bit_count));
    }
    return bytes;
}

}  // namespace multum
