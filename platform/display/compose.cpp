#include "display/compose.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "raster/orientation.hpp"

namespace multum::display {
namespace {

constexpr std::uint32_t band_rows = 16;
constexpr std::uint32_t piece_width = 64;  // changes are found in pieces of a band

/// Some whole rows of the canvas.
struct Band {
    std::byte* pixels;
    std::size_t stride;
    Rect area;
    Orientation picture;
    FormatLayout layout;

    [[nodiscard]] std::byte* at(std::int32_t x, std::int32_t y) const {
        return pixels + (static_cast<std::size_t>(y - area.top) * stride) +
               (static_cast<std::size_t>(x) * layout.bytes);
    }
    [[nodiscard]] Rect part_of(const Rect& in_picture) const { return picture.turned(in_picture).within(area); }
};

/// One channel of `over` laid on `under`, rounded as the renderer does. All within 16 bits.
std::uint16_t mix(std::uint16_t under, std::uint16_t over, std::uint16_t alpha) {
    const auto sum = static_cast<std::uint16_t>((over * alpha) + (under * (255 - alpha)) + 128);
    return static_cast<std::uint16_t>(sum + (sum >> 8)) >> 8;
}

// A pixel is made of parts, which are blended alike.
template <std::size_t count>
struct WholeBytes {
    using Part = std::uint8_t;
    static constexpr std::size_t bytes = count;
    static std::uint32_t pack(Argb colour) { return colour | 0xff000000; }
    static Part blend(Part under, Part over, std::uint8_t alpha) { return static_cast<Part>(mix(under, over, alpha)); }
};

template <bool big_endian>
struct SixteenBits {
    using Part = std::uint16_t;
    static constexpr std::size_t bytes = 2;
    static Part ordered(Part part) { return big_endian ? std::rotl(part, 8) : part; }
    static std::uint32_t pack(Argb colour) {
        return ordered(static_cast<Part>((colour >> 8 & 0xf800) | (colour >> 5 & 0x07e0) | (colour >> 3 & 0x001f)));
    }
    static Part blend(Part under, Part over, std::uint8_t alpha) {
        under = ordered(under);
        over = ordered(over);
        return ordered(static_cast<Part>(mix(under >> 11, over >> 11, alpha) << 11 |
                                         mix(under >> 5 & 63, over >> 5 & 63, alpha) << 5 |
                                         mix(under & 31, over & 31, alpha)));
    }
};

template <std::size_t pixel_bytes>
void stretch(const Layer& layer, const Rect& part, const Band& band) {
    const bool sideways = is_sideways(band.picture.rotation);
    const std::uint32_t width = sideways ? layer.height : layer.width;
    const std::uint32_t height = sideways ? layer.width : layer.height;
    const auto canvas_height = static_cast<std::uint32_t>(band.picture.inverse().height);
    const auto left = static_cast<std::uint32_t>(part.left);
    const auto count = static_cast<std::uint32_t>(part.right - part.left);
    // 16.16 steps: both sides are at most 2^12.
    const std::uint32_t step = (width << 16) / static_cast<std::uint32_t>(band.area.right);
    const std::byte* previous = nullptr;
    for (std::int32_t y = part.top; y < part.bottom; ++y) {
        const std::size_t source_y = ((2 * static_cast<std::uint32_t>(y)) + 1) * height / (2 * canvas_height);
        const std::byte* source = &layer.pixels[source_y * width * pixel_bytes];
        std::byte* out = band.at(part.left, y);
        if (source == previous) {
            std::memcpy(out, out - band.stride, count * pixel_bytes);
        } else if (step == 1 << 16) {
            std::memcpy(out, source + (left * pixel_bytes), count * pixel_bytes);
        } else {
            for (std::uint32_t x = 0, at = (left * step) + (step / 2); x < count; ++x, at += step) {
                std::memcpy(out + (x * pixel_bytes), source + ((at >> 16) * pixel_bytes), pixel_bytes);
            }
        }
        previous = source;
    }
}

/// A loop of a fixed length is one that compilers turn into SIMD.
template <class Pixel, std::size_t count>
void blend_run(std::byte* pixels, const std::byte* colours, std::uint8_t alpha) {
    std::array<typename Pixel::Part, count * Pixel::bytes / sizeof(typename Pixel::Part)> parts{};
    auto over = parts;
    std::memcpy(parts.data(), pixels, sizeof parts);
    std::memcpy(over.data(), colours, sizeof parts);
    for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = Pixel::blend(parts[i], over[i], alpha);
    std::memcpy(pixels, parts.data(), sizeof parts);
}

template <class Pixel>
void paint(const Mark& mark, const Band& band) {
    constexpr int run = Pixel::bytes == 3 ? 16 : 16 / Pixel::bytes;
    const Argb swapped = (mark.colour & 0xff00) | (mark.colour >> 16 & 0xff) | (mark.colour & 0xff) << 16;
    const std::uint32_t word = Pixel::pack(band.layout.red_low ? swapped : mark.colour);
    std::array<std::byte, run * Pixel::bytes> colours;
    for (std::size_t i = 0; i < colours.size(); i += Pixel::bytes) std::memcpy(&colours[i], &word, Pixel::bytes);
    const auto alpha = static_cast<std::uint8_t>(mark.colour >> 24);

    const auto fill = [&](int column, int row, int cells) {
        const auto x = [&](int edge) { return mark.x + (((edge * mark.width) + 7) / 8); };
        const auto y = [&](int edge) { return mark.y + (((edge * mark.height) + 7) / 8); };
        const Rect part = band.part_of({x(column), y(row), x(column + cells), y(row + cells)});
        for (int line = part.top; line < part.bottom; ++line) {
            int at = part.left;
            for (; alpha == 255 && at < part.right; ++at) std::memcpy(band.at(at, line), &word, Pixel::bytes);
            for (; at + run <= part.right; at += run) blend_run<Pixel, run>(band.at(at, line), colours.data(), alpha);
            for (; at < part.right; ++at) blend_run<Pixel, 1>(band.at(at, line), colours.data(), alpha);
        }
    };
    if (mark.pattern == Mark::solid) return fill(0, 0, 8);
    for (std::uint64_t cells = mark.pattern; cells != 0; cells &= cells - 1) {
        fill(std::countr_zero(cells) % 8, std::countr_zero(cells) / 8, 1);
    }
}

template <class Pixel>
void draw_band_of(std::span<const Layer> layers, std::span<const Mark> marks, const Band band) {
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const auto left = static_cast<std::int32_t>(layers[i].left);
        const auto right = i + 1 < layers.size() ? static_cast<std::int32_t>(layers[i + 1].left) : band.picture.width;
        const Rect part = band.part_of({left, 0, right, band.picture.height});
        if (!part.empty()) stretch<Pixel::bytes>(layers[i], part, band);
    }
    for (const Mark& mark : marks) {
        if (!band.part_of({mark.x, mark.y, mark.x + mark.width, mark.y + mark.height}).empty())
            paint<Pixel>(mark, band);
    }
}

void draw_band(std::span<const Layer> layers, std::span<const Mark> marks, const Band& band) {
    constexpr std::array by_size{draw_band_of<SixteenBits<false>>, draw_band_of<WholeBytes<3>>,
                                 draw_band_of<WholeBytes<4>>};
    (band.layout.big_endian ? draw_band_of<SixteenBits<true>> : by_size.at(band.layout.bytes - 2))(layers, marks, band);
}

void report(const Canvas& canvas, std::uint32_t x, std::uint32_t y, std::uint32_t width, std::uint32_t height) {
    const Target& target = canvas.target;
    if (target.sink.take == nullptr) return;
    const std::byte* first = &target.pixels[(y * target.stride) + (x * bytes_per_pixel(canvas.format))];
    target.sink.take(target.sink.context, {x, y, width, height, first, target.stride});
}

}  // namespace

void Compositor::compose(std::span<const Layer> layers, std::span<const Mark> marks, const Canvas& canvas) {
    const auto width = static_cast<std::int32_t>(canvas.width);
    const auto height = static_cast<std::int32_t>(canvas.height);
    const Orientation picture =
        is_sideways(rotation_) ? Orientation{height, width, rotation_} : Orientation{width, height, rotation_};
    const std::size_t row_bytes = canvas.width * bytes_per_pixel(canvas.format);
    const std::array size{canvas.width, canvas.height};
    const bool resend = std::exchange(hashed_size_, size) != size || canvas.target.resend;
    band_.resize(row_bytes * band_rows);

    for (std::uint32_t top = 0; top < canvas.height; top += band_rows) {
        const std::uint32_t rows = std::min(band_rows, canvas.height - top);
        const Rect area{0, static_cast<std::int32_t>(top), width, static_cast<std::int32_t>(top + rows)};
        draw_band(layers, marks, {band_.data(), row_bytes, area, picture, layout_of(canvas.format)});
        for (std::size_t y = 0; y < rows; ++y) {
            std::memcpy(&canvas.target.pixels[(top + y) * canvas.target.stride], &band_[y * row_bytes], row_bytes);
        }
        if (canvas.takes_changes) report_changes(top, rows, resend, canvas);
    }
    if (!canvas.takes_changes) report(canvas, 0, 0, canvas.width, canvas.height);
}

void Compositor::report_changes(std::uint32_t top, std::uint32_t rows, bool resend, const Canvas& canvas) {
    const std::size_t bytes = bytes_per_pixel(canvas.format);
    const std::size_t pieces = (canvas.width + piece_width - 1) / piece_width;
    const std::size_t first = top / band_rows * pieces;
    hashes_.resize(std::max(hashes_.size(), first + pieces));
    std::uint32_t start = 0;  // of the changed pieces that are not yet reported
    for (std::uint32_t x = 0; x < canvas.width; x += piece_width) {
        const std::uint32_t width = std::min(piece_width, canvas.width - x);
        std::size_t hash = 0;
        for (std::size_t y = 0; y < rows; ++y) {
            const auto* row = reinterpret_cast<const char*>(&band_[((y * canvas.width) + x) * bytes]);
            hash = (hash * 0x01000193) + std::hash<std::string_view>{}({row, width * bytes});
        }
        if (std::exchange(hashes_[first + (x / piece_width)], hash) != hash || resend) continue;
        if (x > start) report(canvas, start, top, x - start, rows);
        start = x + width;
    }
    if (canvas.width > start) report(canvas, start, top, canvas.width - start, rows);
}

}  // namespace multum::display
