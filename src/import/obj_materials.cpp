#include "import/obj_materials.hpp"

#include "import/obj_text.hpp"

namespace multum::obj {
namespace {

constexpr Argb colour_bits = 0xffffff;

/// A mask's opacity is its alpha. One without alpha is read by its brightness, unless it is the colour map itself.
source::Image read_mask(const source::ImageMaker& make, bool is_colour_map) {
    source::Image mask = make();
    if (is_colour_map || std::ranges::any_of(mask.texels, [](Argb texel) { return texel >> 24 != 255; })) return mask;
    for (Argb& texel : mask.texels) texel = (((texel >> 16 & 255) + (texel >> 8 & 255) + (texel & 255)) / 3) << 24;
    return mask;
}

/// MTL does not say how a mask is applied. One that is nearly all clear or solid, as for leaves, is a cut-out.
AlphaMode mode_of(const source::Image& mask) {
    const auto partial =
        std::ranges::count_if(mask.texels, [](Argb texel) { return texel >> 24 > 15 && texel >> 24 < 240; });
    const auto solid = std::ranges::count_if(mask.texels, [](Argb texel) { return texel >> 24 >= 240; });
    return partial <= solid / 2 ? AlphaMode::cutout : AlphaMode::blend;
}

/// At the larger of the two sizes, from the nearest texels.
source::Image masked(const source::Image& colour, const source::Image& mask) {
    source::Image image{std::max(colour.width, mask.width), std::max(colour.height, mask.height), {}};
    image.texels.reserve(std::size_t{image.width} * image.height);
    for (std::size_t y = 0; y < image.height; ++y) {
        for (std::size_t x = 0; x < image.width; ++x) {
            const auto nearest = [&](const source::Image& from) {
                return from.texels[(y * from.height / image.height * from.width) + (x * from.width / image.width)];
            };
            image.texels.push_back((nearest(colour) & colour_bits) | (nearest(mask) & ~colour_bits));
        }
    }
    return image;
}

}  // namespace

bool MaterialReader::add_library(const std::string& name) {
    const std::optional<std::filesystem::path> path = files_.find(name);
    if (!path) return false;
    if (!libraries_.insert(*path).second) return true;
    const Bytes file = allowance_.read(*path, name);
    const std::filesystem::path folder = files_.from_model(path->parent_path());
    MaterialLibrary library = naming('"' + name + '"', [&] { return parse_library(file); });
    for (const std::string& texture_file : library.texture_files) files_.report_reference(texture_file, folder);
    for (MaterialText& text : library.materials) {
        const std::string material = text.name;
        definitions_.try_emplace(material, Definition{std::move(text), folder});
    }
    return true;
}

void MaterialReader::add_libraries(const std::string& names) {
    if (names.empty() || add_library(names)) return;
    // Spaces divide several names, but may also be part of one.
    std::string name;
    for (Words words(names); !words.done();) {
        name.append(name.empty() ? "" : " ").append(words.next());
        const std::string ending = lower_case(name);
        if (!words.done() && !ending.ends_with(".mtl") && !ending.ends_with(".mtl\"")) continue;
        if (!add_library(Words(name).name())) {
            warnings_.add(one_line("the material file \"", name, "\" is missing; its surfaces are drawn grey"));
            library_missing_ = true;
        }
        name.clear();
    }
}

const UsedMaterial& MaterialReader::use(const std::string& name, Stroke stroke, bool has_vertex_colours) {
    const auto [known, is_new] = materials_.try_emplace({name, stroke});
    if (!is_new) return known->second;
    const float plain = has_vertex_colours ? 1 : grey;
    // OBJ does not say which side shows, and the tools that write it show both.
    source::Material material{
        .colour = {plain, plain, plain, 1}, .two_sided = true, .unlit = stroke != Stroke::filled, .stroke = stroke};
    if (const auto found = definitions_.find(name); found != definitions_.end()) {
        naming("material \"" + name + '"', [&] { read(found->second, material, known->second); });
    } else if (!library_missing_ && !name.empty() && name != "(null)" && name != "None") {
        warnings_.add(one_line("the material \"", name, "\" is not defined; its surfaces are drawn grey"));
    }
    known->second.index = static_cast<std::uint32_t>(scene_.materials.size());
    scene_.materials.push_back(material);
    return known->second;
}

void MaterialReader::read(const Definition& from, source::Material& material, UsedMaterial& used) {
    const MaterialText& text = from.text;
    const Texture* const colour = texture(text.colour_map, from.folder);
    Texture* const mask = texture(text.mask, from.folder);
    material.colour = text.colour;
    material.emission = text.emission;
    // Beside a texture, exporters write whatever colour it replaced, often black.
    if (!text.colour_map.file.empty()) std::fill_n(material.colour.begin(), 3, colour == nullptr ? grey : 1);
    if (colour != nullptr || mask != nullptr) {
        const TextureMap& map = colour == nullptr ? text.mask : text.colour_map;
        used = {.textured = true, .scale = map.scale, .offset = map.offset};
        material.image = image(colour, mask);
        if (map.clamp) material.sampler.wrap_u = material.sampler.wrap_v = Wrap::clamp;
    }
    if (mask != nullptr) {
        if (!mask->mask_mode) mask->mask_mode = mode_of(read_mask(*mask->make, mask == colour));
        material.alpha_mode = *mask->mask_mode;
        // Older Blenders write `d 0` for a surface whose opacity is all in the mask.
        if (material.colour[3] <= 0) material.colour[3] = 1;
    }
    if (material.colour[3] < 1) material.alpha_mode = AlphaMode::blend;
}

MaterialReader::Texture* MaterialReader::texture(const TextureMap& map, const std::filesystem::path& folder) {
    if (map.file.empty() || map.file == ".") return nullptr;
    const std::string name = one_line("image \"", map.file, '"');
    const std::optional<std::filesystem::path> path = files_.find(map.file, folder);
    if (!path) {
        warnings_.add(name + " is missing; its surfaces are drawn without it");
        return nullptr;
    }
    if (!textures_.contains(*path)) {
        Bytes encoded = allowance_.read(*path, map.file);
        const ImageSize size = image_size(encoded, name);
        textures_[*path] = {std::make_shared<source::ImageMaker>(deferred_image(std::move(encoded), name)), size, {}};
    }
    return &textures_[*path];
}

std::uint32_t MaterialReader::image(const Texture* colour, const Texture* mask) {
    const auto [known, is_new] = images_.try_emplace({colour, mask}, static_cast<std::uint32_t>(scene_.images.size()));
    if (!is_new) return known->second;
    const Texture absent;
    const Texture& first = colour == nullptr ? absent : *colour;
    const Texture& second = mask == nullptr ? absent : *mask;
    allowance_.charge_texels(std::uint64_t{std::max(first.size.width, second.size.width)} *
                             std::max(first.size.height, second.size.height));
    scene_.images.emplace_back([make_colour = first.make, make_mask = second.make] {
        source::Image image = make_colour ? (*make_colour)() : source::Image{1, 1, {colour_bits}};
        if (make_mask == make_colour) return image;
        if (make_mask) return masked(image, read_mask(*make_mask, false));
        for (Argb& texel : image.texels) texel |= ~colour_bits;
        return image;
    });
    return known->second;
}

}  // namespace multum::obj
