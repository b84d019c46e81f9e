#include "import/image_decoder.hpp"

#include <stb/stb_image.h>
#include <zlib.h>

#include <bit>
#include <memory>
#include <span>

#include "import/refusal.hpp"

namespace multum {
namespace {

ImageSize read_header(const Bytes& encoded) {
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(encoded.data(), static_cast<int>(encoded.size()), &width, &height, nullptr) == 0) {
        refuse("corrupt, or not a PNG, JPEG, BMP, GIF or TGA image");
    }
    // A top-down BMP reports a negative height.
    const std::int64_t rows = std::abs(std::int64_t{height});
    if (std::max<std::int64_t>(width, rows) > max_texture_size) {
        refuse(width, 'x', rows, " texels; the limit is ", max_texture_size, " each way");
    }
    if (width <= 0 || rows == 0) refuse("it has no texels");
    if (static_cast<std::uint64_t>(width * rows) > encoded.size() * most_texels_per_byte) {
        refuse(encoded.size(), " bytes cannot hold ", width, 'x', rows, " texels");
    }
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(rows)};
}

/// From memory, stb_image makes up what a truncated BMP, TGA or JPEG lacks. Through callbacks, the lack shows.
struct Stream {
    std::span<const std::uint8_t> rest;
    const char* read_ahead = nullptr;  // stb_image's own buffer, which it fills first and may fill in part
    bool truncated = false;

    static int read(void* self, char* to, int wanted) {
        Stream& stream = *static_cast<Stream*>(self);
        if (stream.read_ahead == nullptr) stream.read_ahead = to;
        const int count = std::min(wanted, static_cast<int>(stream.rest.size()));
        if (count < (to == stream.read_ahead ? 1 : wanted)) stream.truncated = true;
        std::copy_n(stream.rest.begin(), count, to);
        skip(self, count);
        return count;
    }
    static void skip(void* self, int count) {
        auto& bytes = static_cast<Stream*>(self)->rest;
        bytes = bytes.subspan(std::min(static_cast<std::size_t>(count), bytes.size()));
    }
    static int at_end(void* self) { return static_cast<Stream*>(self)->rest.empty() ? 1 : 0; }
};

/// stb_image allocates whatever length a chunk claims, and reads no checksum.
void check_png_chunks(std::span<const std::uint8_t> file) {
    constexpr std::array<std::uint8_t, 8> signature{0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    constexpr std::uint32_t end_type = 0x49454e44;
    constexpr std::size_t frame_bytes = 12;  // length, type and checksum
    if (file.size() < signature.size() || !std::ranges::equal(file.first(signature.size()), signature)) return;
    std::span rest = file.subspan(signature.size());
    const auto word = [&rest](std::size_t at) {
        return std::byteswap(
            std::bit_cast<std::uint32_t>(std::array{rest[at], rest[at + 1], rest[at + 2], rest[at + 3]}));
    };
    while (rest.size() >= frame_bytes && word(0) <= rest.size() - frame_bytes) {
        if (word(4) == end_type) return;
        const std::uint32_t length = word(0);
        // A type that starts in lower case is optional, and editors often leave its checksum stale.
        const bool critical = rest[4] < 'a';
        if (critical && crc32(0, &rest[4], length + 4) != word(length + 8)) refuse("corrupt: a checksum is wrong");
        rest = rest.subspan(length + frame_bytes);
    }
    refuse("truncated");
}

source::Image decode(const Bytes& encoded) {
    check_png_chunks(encoded);
    int width = 0;
    int height = 0;
    Stream stream{encoded};
    const stbi_io_callbacks callbacks{Stream::read, Stream::skip, Stream::at_end};
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
        stbi_load_from_callbacks(&callbacks, &stream, &width, &height, nullptr, 4), stbi_image_free);
    if (stream.truncated) refuse("truncated");
    if (!decoded) {
        const char* const reason = stbi_failure_reason();
        refuse("cannot be decoded: ", reason == nullptr ? "corrupt" : reason);
    }
    source::Image image{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height), {}};
    image.texels.resize(std::size_t{image.width} * image.height);
    const stbi_uc* rgba = decoded.get();
    for (Argb& texel : image.texels) {
        texel = (Argb{rgba[3]} << 24) | (Argb{rgba[0]} << 16) | (Argb{rgba[1]} << 8) | rgba[2];
        rgba += 4;
    }
    return image;
}

}  // namespace

ImageSize image_size(const Bytes& encoded, const std::string& name) {
    return naming(name, [&] { return read_header(encoded); });
}

source::ImageMaker deferred_image(Bytes encoded, const std::string& name) {
    image_size(encoded, name);
    return [bytes = std::move(encoded), name] { return naming(name, [&] { return decode(bytes); }); };
}

}  // namespace multum
