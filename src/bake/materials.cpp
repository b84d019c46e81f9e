#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>

#include <multum/convert.hpp>

#include "bake/chain_edits.hpp"
#include "bake/parallel.hpp"
#include "bake/rgb565.hpp"
#include "bake/stages.hpp"
#include "bake/tables.hpp"

namespace multum {
namespace {

/// One way to use an image.
struct Use {
    bool wanted = false;
    std::optional<MipChain> chain;
    std::uint32_t texture = none;
};

std::uint16_t alpha_cutoff(float cutoff) {
    // The product stays a float, so that a cutoff written as n / 255 gives n.
    return static_cast<std::uint16_t>(std::clamp(std::ceil(255 * cutoff), 0.0F, 256.0F));
}

/// The alpha from which a cut-out's texels show; above 255 if none do.
std::uint16_t texel_cutoff(const source::Material& material) {
    return alpha_cutoff(material.alpha_cutoff / std::clamp(material.colour[3], 0x1p-16F, 1.0F));
}

struct ImageUses {
    Use opaque;
    Use with_alpha;
    Use cut_out;  // for the first cutoff that is asked for; others make do with `with_alpha`
    std::optional<std::uint16_t> cutoff;

    Use& by(const source::Material& material) {
        if (material.alpha_mode == AlphaMode::opaque) return opaque;
        if (material.alpha_mode != AlphaMode::cutout || texel_cutoff(material) > 255) return with_alpha;
        if (!cutoff) cutoff = texel_cutoff(material);
        return cutoff == texel_cutoff(material) ? cut_out : with_alpha;
    }

    /// A use without a chain takes that of the one before it.
    std::array<Use*, 3> all() { return {&opaque, &with_alpha, &cut_out}; }
};

/// With a cutoff of 0, clear texels show as they are.
MipChain alpha_chain(const source::Image& image, std::optional<std::uint16_t> cutoff, const BakeOptions& options) {
    MipChain chain = build_mip_chain(image, AlphaUse::weights);
    if (cutoff > 0) keep_coverage(chain, *cutoff);
    limit_size(chain, options.max_texture);
    if (cutoff != 0) spread_colour(chain);
    return chain;
}

void build_chains(const source::ImageMaker& make, ImageUses& uses, const BakeOptions& options) {
    if (std::ranges::none_of(uses.all(), &Use::wanted)) return;
    const source::Image image = make();
    if ((uses.with_alpha.wanted || uses.cut_out.wanted) &&
        std::ranges::any_of(image.texels, [](Argb texel) { return texel >> 24 != 255; })) {
        if (uses.with_alpha.wanted) uses.with_alpha.chain = alpha_chain(image, std::nullopt, options);
        if (uses.cut_out.wanted) uses.cut_out.chain = alpha_chain(image, uses.cutoff, options);
        if (!uses.opaque.wanted) return;
    }
    uses.opaque.chain = build_mip_chain(image, AlphaUse::ignored);
    limit_size(*uses.opaque.chain, options.max_texture);
    if (options.texels == TexelFormat::rgb565) pack_as_rgb565(*uses.opaque.chain);
}

void add_textures(BakedAssets& assets, std::span<ImageUses> images) {
    std::uint64_t texels = 0;
    for (ImageUses& uses : images) {
        for (const Use* use : uses.all()) texels += use->chain ? use->chain->texels.size() : 0;
    }
    assets.texels.reserve(checked_size(texels, "texels"));
    // Newest first, so that the heap shrinks as the table grows.
    for (ImageUses& uses : std::views::reverse(images)) {
        std::uint32_t texture = none;
        for (Use* use : uses.all()) {
            if (use->chain) texture = add_texture(assets, *use->chain);
            use->chain.reset();
            use->texture = texture;
        }
    }
}

}  // namespace

void bake_materials(BakedAssets& assets, const source::Scene& scene, const BakeOptions& options) {
    std::vector<ImageUses> images(scene.images.size());
    for (const source::Mesh& mesh : scene.meshes) {
        for (const source::Primitive& primitive : mesh.primitives) {
            const source::Material& material = scene.materials[primitive.material];
            if (material.image != none) images[material.image].by(material).wanted = true;
            if (material.emission_image != none) images[material.emission_image].opaque.wanted = true;
        }
    }
    run_tasks(options, images.size(),
              [&](std::size_t index) { build_chains(scene.images[index], images[index], options); });
    add_textures(assets, images);

    for (const source::Material& material : scene.materials) {
        const auto [red, green, blue, alpha] = material.colour;
        assets.materials.push_back({
            .texture = material.image == none ? none : images[material.image].by(material).texture,
            .sampler = material.sampler,
            .colour = {to_unorm16(red), to_unorm16(green), to_unorm16(blue), to_unorm16(alpha)},
            .alpha_cutoff = alpha_cutoff(material.alpha_cutoff),
            .alpha_mode = material.alpha_mode,
            .two_sided = material.two_sided,
            .unlit = material.unlit,
            .stroke = material.stroke,
            .roughness = to_unorm16(material.roughness),
            .emission = {to_unorm16(material.emission[0]), to_unorm16(material.emission[1]),
                         to_unorm16(material.emission[2])},
            .emission_texture = material.emission_image == none ? none : images[material.emission_image].opaque.texture,
        });
    }
}

}  // namespace multum
