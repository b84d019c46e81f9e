#include "raster/sampling.hpp"

#include "raster/debug_view.hpp"
#include "texture/mip_layout.hpp"

namespace multum {

void Sampling::choose(const Assets& assets, const Material& material, const Frame& frame, std::uint32_t taps) {
    texels = lines = nullptr;
    usual = false;
    tap_bits = 0;
    if (material.texture == none) return;
    const Texture& texture = assets.textures[material.texture];
    wraps = {material.sampler.wrap_u, material.sampler.wrap_v};
    const std::array<std::uint32_t, 2> size{texture.width, texture.height};
    size_bits = static_cast<std::int32_t>(mip_level_count(texture));

    const Filter filter = frame.filter.value_or(material.sampler.minify);
    const auto level_count = static_cast<std::int32_t>(mip_level_count(texture));
    const bool mipmapped = filter != Filter::nearest && filter != Filter::bilinear;
    const std::int32_t coarsest = std::min<std::int32_t>(material.sampler.highest_level, level_count - 1);
    least_lod = std::min<std::int32_t>(material.sampler.lowest_level, coarsest) << 8;
    most_lod = mipmapped ? coarsest << 8 : least_lod;
    lod_bias = material.sampler.mip_bias;
    tap_bits = most_lod > least_lod && frame.view == View::shaded ? std::countr_zero(taps) : 0;
    between_levels = filter == Filter::trilinear || filter == Filter::nearest_mip_linear;
    minify_nearest = filter == Filter::nearest || filter == Filter::nearest_mip || filter == Filter::nearest_mip_linear;
    magnify_nearest = frame.filter ? minify_nearest : material.sampler.magnify == Filter::nearest;
    const bool false_colour = frame.view == View::mip_level;
    plain = std::has_single_bit(texture.width) && std::has_single_bit(texture.height) &&
            wraps == std::array{Wrap::repeat, Wrap::repeat} && !minify_nearest && !magnify_nearest;
    usual = plain && between_levels && tap_bits == 0;

    texels = reinterpret_cast<const std::uint8_t*>(false_colour ? mip_level_texels.data()
                                                                : &assets.texels[texture.first_texel]);
    texel_bits = texture.format == TexelFormat::rgb565 && !false_colour ? 1 : 2;
    list_levels(false_colour ? Texture{} : Texture{0, texture.width, texture.height}, level_count);
    for (std::size_t axis = 0; axis < 2; ++axis) {
        // Repeating needs no whole part, and mirroring one bit.
        constexpr std::array<std::int32_t, 3> bits_by_wrap{32, 24, 31};
        least_bits[axis] = plain ? 16 : bits_by_wrap[static_cast<std::size_t>(wraps[axis])];
        finest_bits[axis] = least_bits[axis] + (plain ? std::countr_zero(size[axis]) : 0);
        size_mantissas[axis] = static_cast<std::int32_t>(size[axis] << (31 - size_bits));
    }
    if (!false_colour && !frame.texture_lines.empty()) lines = frame.texture_lines.data();
    first_byte = sizeof(Argb) * texture.first_texel;
}

void Sampling::list_levels(const Texture& shape, std::int32_t level_count) {
    MipLevel level = finest_level(shape);
    for (std::int32_t i = 0; i <= level_count; ++i) {
        const std::uint8_t* first = texels + (level.first_texel << texel_bits);
        starts[i] = static_cast<std::int32_t>(first - texels);
        last_texels[i] = static_cast<std::int32_t>((level.width - 1) | ((level.height - 1) << 16));
        row_steps[i] = static_cast<std::int32_t>((level.pitch - 65536) << texel_bits);
        levels[i] = {first, first + (level.pitch << texel_bits), {last_texels[i], row_steps[i]}};
        if (i != 0) levels[i - 1].shapes = {last_texels[i - 1], row_steps[i - 1], last_texels[i], row_steps[i]};
        if (i + 1 < level_count) level = level.next();
    }
}

void Sampling::record_pairs(const std::uint8_t* upper, const std::uint8_t* lower) const {
    for (const std::uint8_t* texel : {upper, upper + (1 << texel_bits), lower, lower + (1 << texel_bits)}) {
        const std::size_t byte = first_byte + static_cast<std::size_t>(texel - texels);
        __atomic_store_n(lines + (byte / texture_line_bytes), 1, __ATOMIC_RELAXED);  // threads share the lines
    }
}

}  // namespace multum
