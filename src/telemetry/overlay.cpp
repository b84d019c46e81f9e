#include <multum/telemetry.hpp>

#include <algorithm>
#include <limits>
#include <utility>

#include "telemetry/font.hpp"

namespace multum {

void Overlay::add(std::uint64_t pattern, std::int64_t x, std::int64_t y, int width, int height, Argb colour,
                  const Sprite* sprite) {
    if (pattern == 0 || width <= 0 || height <= 0) return;
    if (!std::in_range<std::int16_t>(x) || !std::in_range<std::int16_t>(y)) return;
    if (count_ == memory_.size()) {
        truncated_ = true;
        return;
    }
    const auto extent = [](int size) {
        return static_cast<std::uint16_t>(std::min<int>(size, std::numeric_limits<std::uint16_t>::max()));
    };
    memory_[count_++] = {
        pattern, static_cast<std::int16_t>(x), static_cast<std::int16_t>(y), extent(width), extent(height), colour,
        sprite};
}

void Overlay::rectangle(int x, int y, int width, int height, Argb colour) {
    add(Mark::solid, x, y, width, height, colour);
}

void Overlay::sprite(int x, int y, const Sprite& sprite, Argb colour, int scale) {
    scale = std::clamp(scale, 1, max_scale);
    add(Mark::solid, x, y, sprite.width * scale, sprite.height * scale, colour, &sprite);
}

void Overlay::text(int x, int y, std::string_view line, Argb colour, int scale) {
    scale = std::clamp(scale, 1, max_scale);
    std::int64_t left = x;
    for (const char character : line) {
        const bool continues_utf8 = (static_cast<unsigned char>(character) & 0xc0) == 0x80;
        if (continues_utf8) continue;
        add(glyph(character), left, y, 8 * scale, 8 * scale, colour);
        left += character_width * scale;
    }
}

}  // namespace multum
