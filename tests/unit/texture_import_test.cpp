#include <stb/stb_image_write.h>
#include <zlib.h>

#include <random>

#include "bake/bake.hpp"
#include "gltf_writer.hpp"
#include "import/image_decoder.hpp"
#include "texture/mip_layout.hpp"

namespace multum::texture_import_test {
namespace {

using Texels = std::vector<Argb>;

Texels decode(const std::string& file) { return deferred_image({file.begin(), file.end()}, "image")().texels; }

std::string big_endian(std::size_t number) {
    const std::string bytes = bytes_of<std::uint32_t>({static_cast<std::uint32_t>(number)});
    return {bytes.rbegin(), bytes.rend()};
}

std::string chunk(const char* type, const Bytes& data) {
    const std::string body = type + bytes_of(data);
    return big_endian(data.size()) + body +
           big_endian(crc32(0, reinterpret_cast<const Bytef*>(body.data()), static_cast<uInt>(body.size())));
}

/// Two texels in one row, stored without compression.
std::string png(std::uint8_t bits, std::uint8_t colour_type, const Bytes& row, const std::string& chunks = "") {
    const auto size = static_cast<std::uint8_t>(row.size() + 1);
    Bytes stream{0x78, 1, 1, size, 0, static_cast<std::uint8_t>(~size), 255, 0};
    for (const std::uint8_t byte : row) stream.push_back(byte);
    stream.resize(stream.size() + 4);
    return "\x89PNG\r\n\x1a\n" + chunk("IHDR", {0, 0, 0, 2, 0, 0, 0, 1, bits, colour_type, 0, 0, 0}) + chunks +
           chunk("IDAT", stream) + chunk("IEND", {});
}

TEST_CASE("grey, palette and 16-bit PNG images give their texels") {
    CHECK(decode(png(1, 0, {0x80})) == Texels{0xffffffff, 0xff000000});
    CHECK(decode(png(8, 0, {0x10, 0x20})) == Texels{0xff101010, 0xff202020});
    CHECK(decode(png(8, 4, {0x10, 0x80, 0x20, 0})) == Texels{0x80101010, 0x00202020});
    CHECK(decode(png(4, 3, {0x10}, chunk("PLTE", {1, 2, 3, 4, 5, 6}) + chunk("tRNS", {7}))) ==
          Texels{0xff040506, 0x07010203});
    CHECK(decode(png(16, 0, {0x12, 0x12, 0xff, 0xff})) == Texels{0xff121212, 0xffffffff});
    CHECK(decode(png(16, 6, {1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8})) == Texels{0x04010203, 0x08050607});
}

TEST_CASE("a PNG image with a changed byte or an impossible chunk is refused") {
    const std::string file = png(8, 0, {0x10, 0x20});
    const std::size_t data = file.find("IDAT");
    CHECK_THROWS_WITH(decode(std::string(file).replace(data + 12, 1, "x")), "image: corrupt: a checksum is wrong");
    CHECK_THROWS_WITH(decode(std::string(file).replace(data - 4, 4, big_endian(1 << 29))), "image: truncated");
}

TEST_CASE("JPEG, TGA and BMP images give their texels the right way up, and are refused when cut short") {
    const auto append = [](void* file, void* bytes, int size) {
        static_cast<std::string*>(file)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(size));
    };
    Bytes rgb;
    for (int i = 0; i < 3 * 32; ++i) {
        for (const std::uint8_t byte : i < 3 * 16 ? Bytes{200, 100, 0} : Bytes{0, 50, 250}) rgb.push_back(byte);
    }
    std::array<std::string, 3> files;
    stbi_write_jpg_to_func(append, files.data(), 3, 32, 3, rgb.data(), 100);
    stbi_write_tga_to_func(append, &files[1], 3, 32, 3, rgb.data());
    stbi_write_bmp_to_func(append, &files[2], 3, 32, 3, rgb.data());
    for (const std::string& file : files) {
        const Texels texels = decode(file);
        REQUIRE(texels.size() == 3 * 32);
        int worst = 0;
        for (std::size_t i = 0; i < rgb.size(); ++i)
            worst = std::max(worst, std::abs(static_cast<int>((texels[i / 3] >> (16 - (8 * (i % 3)))) & 255) - rgb[i]));
        CHECK(worst <= (&file == files.data() ? 2 : 0));
        CHECK_THROWS_AS(decode(file.substr(0, file.size() - 8)), std::runtime_error);
    }
}

/// Level by level, with their guards.
std::vector<Texels> baked_levels(const source::Image& image, const source::Material& material,
                                 const BakeOptions& options = {}) {
    source::Scene scene;
    scene.images = {[&image] { return image; }};
    scene.materials = {material};
    scene.geometries = {{}};
    scene.meshes = {{"", {{0, 0}}}};
    const BakedAssets assets = bake(scene, options);
    std::vector<Texels> levels(mip_level_count(assets.textures.at(0)));
    MipLevel level = finest_level(assets.textures[0]);
    for (Texels& texels : levels) {
        for (std::uint32_t y = 0; y <= level.height; ++y) {
            for (std::uint32_t x = 0; x <= level.width; ++x)
                texels.push_back(assets.texels.at(level.first_texel + (y * level.pitch) + x));
        }
        level = level.next();
    }
    return levels;
}

/// Small green leaves on clear black.
source::Image leaves() {
    constexpr std::uint32_t size = 250;
    std::mt19937 random(1);
    source::Image image{size, size, Texels(std::size_t{size} * size)};
    for (int leaf = 0; leaf < 1000; ++leaf) {
        const auto corner = static_cast<std::uint32_t>(random());
        for (std::uint32_t i = 0; i < 16; ++i)
            image.texels[(corner + (i / 4 * size) + (i % 4)) % (size * size)] = 0xff20c040;
    }
    return image;
}

double share_reaching(const Texels& texels, Argb cutoff) {
    const auto count = std::ranges::count_if(texels, [cutoff](Argb texel) { return texel >> 24 >= cutoff; });
    return static_cast<double>(count) / static_cast<double>(texels.size());
}

TEST_CASE("a cut-out keeps its coverage down the chain, while blending keeps the average") {
    const source::Image image = leaves();
    const auto cut = baked_levels(image, {.image = 0, .alpha_mode = AlphaMode::cutout});
    const auto faded = baked_levels(
        image, {.image = 0, .colour = {1, 1, 1, 0.5F}, .alpha_mode = AlphaMode::cutout, .alpha_cutoff = 0.25F});
    const auto blended = baked_levels(image, {.image = 0, .alpha_mode = AlphaMode::blend});
    for (std::size_t level = 1; level <= 5; ++level) {
        // Filtering rounds off the peaks, so somewhat more texels than that pass at their centres.
        CHECK(share_reaching(cut.at(level), 128) > 0.9 * share_reaching(cut[0], 128));
        CHECK(share_reaching(cut.at(level), 128) < 1.6 * share_reaching(cut[0], 128));
    }
    CHECK(faded == cut);
    CHECK(share_reaching(blended.at(5), 128) == 0);
}

TEST_CASE("no bilinear footprint that shows a leaf holds another colour, on any level") {
    for (const AlphaMode mode : {AlphaMode::cutout, AlphaMode::blend}) {
        std::size_t pitch = 251;
        int fringes = 0;
        for (const Texels& texels : baked_levels(leaves(), {.image = 0, .alpha_mode = mode})) {
            for (std::size_t i = 0; i + pitch + 1 < texels.size(); ++i) {
                const std::array footprint{texels[i], texels[i + 1], texels[i + pitch], texels[i + pitch + 1]};
                if (i % pitch == pitch - 1 || std::ranges::max(footprint) >> 24 == 0) continue;
                fringes +=
                    std::ranges::any_of(footprint, [](Argb texel) { return ((texel >> 8) & 255) < 0xb8; }) ? 1 : 0;
            }
            pitch = ((pitch - 1) / 2) + 1;
        }
        CHECK(fringes == 0);
    }
}

TEST_CASE("a limit on texture size drops the finest levels and changes no other") {
    source::Image image = leaves();
    image.height = 37;
    image.texels.resize(std::size_t{image.width} * image.height);
    for (const AlphaMode mode : {AlphaMode::opaque, AlphaMode::cutout}) {
        const source::Material material{.image = 0, .alpha_mode = mode};
        const std::vector<Texels> all = baked_levels(image, material);
        for (const auto& [limit, dropped] : {std::pair(250U, 0), {249, 1}, {31, 3}, {1, 7}})
            CHECK(baked_levels(image, material, {.max_texture = limit}) ==
                  std::vector(all.begin() + dropped, all.end()));
    }
}

TEST_CASE_FIXTURE(GltfWriter, "one image under many names counts toward the limit each time") {
    write("a.tga", bytes_of(Bytes{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 8, 32, 8}) + std::string(600, 'x'));
    std::string name = "a.tga";
    std::array<std::string, 4> lists;
    for (int i = 0; i < 20; ++i, name.insert(0, "./")) {
        const std::string index = std::to_string(i);
        lists[0] += R"(,{"uri":")" + name + "\"}";
        lists[1] += R"(,{"source":)" + index + "}";
        lists[2] += R"(,{"pbrMetallicRoughness":{"baseColorTexture":{"index":)" + index + "}}}";
        lists[3] += R"(,{"attributes":{"POSITION":0},"material":)" + index + "}";
    }
    for (std::string& list : lists) list = list.replace(0, 1, "[") + "]";
    std::tie(members["images"], members["textures"], members["materials"]) = std::tie(lists[0], lists[1], lists[2]);
    members["meshes"] = R"([{"primitives":)" + lists[3] + "}]";
    CHECK_THROWS_WITH(import_glb(), doctest::Contains("the model's images have"));
}

}  // namespace
}  // namespace multum::texture_import_test
