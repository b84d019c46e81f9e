// Through zlib, since stb's own compressor takes over twice as long, and its files are a quarter larger.
#include "headless/png.hpp"

#include <zlib.h>

#include <array>
#include <bit>
#include <new>
#include <string>

#include "posix/files.hpp"

namespace multum::headless {
namespace {

std::string big_endian(std::size_t number) {
    static_assert(std::endian::native == std::endian::little);
    const auto bytes = std::bit_cast<std::array<char, 4>>(std::byteswap(static_cast<std::uint32_t>(number)));
    return {bytes.begin(), bytes.end()};
}

void append_chunk(std::string& png, std::string_view type, std::string_view data) {
    png += big_endian(data.size());
    const std::size_t start = png.size();
    png.append(type).append(data);
    png += big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(&png[start]), png.size() - start));
}

/// Each row starts with the number of its filter. With Sub, a byte is its difference from the pixel to its left.
std::vector<Bytef> filtered_rows(const Picture& picture, std::size_t channels) {
    constexpr Bytef sub_filter = 1;
    const std::vector<std::uint8_t> pixels = picture.channels();
    const std::size_t row_bytes = channels * picture.width();
    std::vector<Bytef> rows((row_bytes + 1) * picture.height(), sub_filter);
    for (std::size_t y = 0; y < picture.height(); ++y) {
        const std::uint8_t* from = &pixels[y * row_bytes];
        Bytef* to = &rows[(y * (row_bytes + 1)) + 1];
        for (std::size_t i = 0; i < row_bytes; ++i)
            to[i] = static_cast<Bytef>(from[i] - (i < channels ? 0 : from[i - channels]));
    }
    return rows;
}

}  // namespace

std::string encode_png(const Picture& picture) {
    const bool alpha = has_alpha(picture.format());
    const std::vector<Bytef> rows = filtered_rows(picture, alpha ? 4 : 3);
    uLongf size = compressBound(rows.size());
    std::string data(size, '\0');
    if (compress2(reinterpret_cast<Bytef*>(data.data()), &size, rows.data(), rows.size(), Z_BEST_SPEED) != Z_OK)
        throw std::bad_alloc();
    data.resize(size);

    // Bits a channel, RGBA or RGB, and the usual compression, filtering and order of rows.
    const std::string layout{8, alpha ? '\6' : '\2', 0, 0, 0};
    std::string png = "\x89PNG\r\n\x1a\n";
    append_chunk(png, "IHDR", big_endian(picture.width()) + big_endian(picture.height()) + layout);
    append_chunk(png, "IDAT", data);
    append_chunk(png, "IEND", "");
    return png;
}

void write_png(const std::filesystem::path& path, const Picture& picture) {
    posix::replace_file(path, encode_png(picture));
}

}  // namespace multum::headless
