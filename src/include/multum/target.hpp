// Where a frame goes: pixel formats, rotation, strips and changed rectangles. docs/targets.md has examples.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace multum {

inline constexpr std::uint32_t max_target_size = 4096;

/// Each comment gives a pixel's bytes in the order of their addresses. The 16-bit formats have ordered dither.
enum class Format : std::uint8_t {
    xrgb8888,                // B, G, R, 255
    rgb565,                  // gggbbbbb, rrrrrggg
    rgb565_be,               // rrrrrggg, gggbbbbb: what SPI panels take
    bgr565,                  // gggrrrrr, bbbbbggg
    bgr565_be,               // bbbbbggg, gggrrrrr
    rgb888,                  // R, G, B
    bgr888,                  // B, G, R
    xbgr8888,                // R, G, B, 255
    argb8888,                // B, G, R, A
    argb8888_premultiplied,  // B, G, R, A, with the colour multiplied by alpha
};

struct FormatLayout {
    enum class Alpha : std::uint8_t { opaque, straight, premultiplied };

    std::string_view name;
    std::uint8_t bytes = 4;
    bool red_low = false;     // read as one number, a pixel has red in its lowest bits, and otherwise blue
    bool big_endian = false;  // that number's order of bytes
    Alpha alpha = Alpha::opaque;
};

/// By `Format`.
inline constexpr std::array<FormatLayout, 10> format_layouts{{
    {"xrgb8888", 4},
    {"rgb565", 2},
    {"rgb565-be", 2, false, true},
    {"bgr565", 2, true},
    {"bgr565-be", 2, true, true},
    {"rgb888", 3, true},
    {"bgr888", 3},
    {"xbgr8888", 4, true},
    {"argb8888", 4, false, false, FormatLayout::Alpha::straight},
    {"argb8888-premultiplied", 4, false, false, FormatLayout::Alpha::premultiplied},
}};

constexpr const FormatLayout& layout_of(Format format) { return format_layouts[static_cast<std::size_t>(format)]; }
constexpr std::size_t bytes_per_pixel(Format format) { return layout_of(format).bytes; }
constexpr bool has_alpha(Format format) { return layout_of(format).alpha != FormatLayout::Alpha::opaque; }

/// Clockwise turns from the picture to the target.
enum class Rotation : std::uint8_t { upright, quarter, half, three_quarters };

/// Whether the target's width is the picture's height.
constexpr bool is_sideways(Rotation rotation) {
    return rotation == Rotation::quarter || rotation == Rotation::three_quarters;
}

/// A finished rectangle of the target, in the target's own columns and rows.
struct Region {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    const std::byte* pixels = nullptr;  // its top left one, inside `Target::pixels`
    std::size_t stride = 0;
};

/// Takes each strip, or the whole frame, once it is drawn; with `RendererConfig::track_changes`, only the rectangles
/// of it that changed, which do not overlap. It is called on the thread that called `draw`.
struct Sink {
    void (*take)(void* context, const Region& region) = nullptr;
    void* context = nullptr;
};

/// The caller's pixels. They are written once and never read; bytes between rows are left alone.
struct Target {
    /// A whole frame, or with `RendererConfig::strip_rows` one or more strips; of any alignment. Strips take turns,
    /// from frame to frame too, so with room for two a DMA transfer may run until the sink's next call returns.
    std::span<std::byte> pixels;
    std::size_t stride = 0;  // bytes from one row to the next; 0: rows are packed
    Sink sink;               // strips need one
    /// Counts everything as changed, for a display that has lost its picture. The first frame of a size always does.
    bool resend = false;
};

}  // namespace multum
