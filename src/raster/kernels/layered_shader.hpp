// Colours that take several passes over the same pixels: emission and highlights.
// Surfaces that need none go straight to the shader.
#pragma once

#include "raster/kernels/compose.hpp"
#include "raster/kernels/shader.hpp"

MULTUM_KERNELS_BEGIN

class LayeredShader {
public:
    LayeredShader(const FrameJob& job, const Tile& tile, ClusterVertices& vertices)
        : frame_(*job.frame), shader_(job, tile, vertices) {}

    /// As `Shader::shade`.
    MULTUM_INLINE void shade(const ShownCluster& surface, const Coverage& coverage, const PackedPoint* points,
                             bool in_place, TilePixels<Argb> output) {
        const Material& material = *surface.material;
        const bool extras = material.emission != std::array<Unorm16, 3>{} || frame_.light.highlights;
        if (!extras || frame_.view != View::shaded) [[likely]] {
            shader_.shade(surface, base_, coverage, points, in_place, output);
            return;
        }
        for (Coverage rest = coverage; !rest.empty();) {
            const Coverage lot{rest.fragments.first(std::min(rest.fragments.size(), lot_fragments)),
                               rest.pieces.first(std::min(rest.pieces.size(), lot_pieces))};
            const std::size_t done = (16 * (coverage.pieces.size() - rest.pieces.size())) + coverage.fragments.size() -
                                     rest.fragments.size();
            shade_layers(surface, lot, points, in_place, in_place ? output : TilePixels(output.at(done), 0));
            rest = {rest.fragments.subspan(lot.fragments.size()), rest.pieces.subspan(lot.pieces.size())};
        }
    }

    /// From now on, gives everything the colour of the wireframe's lines.
    void draw_wires() { base_ = Layer::wire; }

private:
    static constexpr std::size_t lot_fragments = 256;
    static constexpr std::size_t lot_pieces = 64;

    /// Adds a layer's light to the colours so far.
    MULTUM_NOINLINE void add_layer(const ShownCluster& surface, Layer layer, const Coverage& lot,
                                   const PackedPoint* points, bool in_place, TilePixels<Argb> output) {
        // The shader writes over each pixel, so the colours so far are set aside and then merged back.
        Aligned<Argb, lot_fragments> fragments;
        std::array<Block, lot_pieces> pieces;
        const auto pixel_of = [&](std::size_t i) { return in_place ? lot.fragments[i] & 0xffff : i; };
        const auto block_of = [&](std::size_t i) { return in_place ? lot.pieces[i].block() : i; };
        for (std::size_t i = 0; i < lot.fragments.size(); ++i) fragments[i] = *output.at(pixel_of(i));
        for (std::size_t i = 0; i < lot.pieces.size(); ++i) pieces[i] = output.read(block_of(i));
        shader_.shade(surface, layer, lot, points, in_place, output);

        const auto merge = [&](I32 before, I32 now) MULTUM_LAMBDA { return screen(before, now & splat(0xffffff)); };
        for (std::size_t i = 0; i < lot.pieces.size(); ++i) {
            Block now = output.read(block_of(i));
            for (std::size_t k = 0; k < block_vectors; ++k)
                now[k] = IfThenElse(block_mask(lot.pieces[i].pixels, k), merge(pieces[i][k], now[k]), now[k]);
            output.write(block_of(i), now);
        }
        Aligned<Argb, lot_fragments> now;
        for (std::size_t i = 0; i < lot.fragments.size(); ++i) now[i] = *output.at(pixel_of(i));
        for (std::size_t i = 0; i < lot.fragments.size(); i += lanes)
            store(merge(load(&fragments[i]), load(&now[i])), &now[i]);
        for (std::size_t i = 0; i < lot.fragments.size(); ++i) *output.at(pixel_of(i)) = now[i];
    }

    MULTUM_NOINLINE void shade_layers(const ShownCluster& surface, const Coverage& lot, const PackedPoint* points,
                                      bool in_place, TilePixels<Argb> output) {
        const Material& material = *surface.material;
        shader_.shade(surface, Layer::base, lot, points, in_place, output);
        if (material.emission != std::array<Unorm16, 3>{})
            add_layer(surface, Layer::emission, lot, points, in_place, output);
        if (frame_.light.highlights && !material.unlit)
            add_layer(surface, Layer::highlight, lot, points, in_place, output);
    }

    const Frame& frame_;
    Layer base_ = Layer::base;
    Shader shader_;
};

MULTUM_KERNELS_END
