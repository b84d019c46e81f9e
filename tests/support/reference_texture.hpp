// Mip chains and filtering as their definitions state them. It shares no code with the baker or the renderer.
#pragma once

#include "bake/source.hpp"

namespace multum::test {

/// Red, green, blue and alpha, from 0 to 1.
using Colour = std::array<double, 4>;

double srgb_encode(double linear);
Colour unpack_colour(Argb colour);
Argb pack_colour(const Colour& colour);
/// `sum += colour * weight`.
void add_weighted(Colour& sum, const Colour& colour, double weight);

class ReferenceTexture {
public:
    /// An opaque material ignores the image's alpha.
    ReferenceTexture(const source::Image& image, bool opaque);

    /// Scales each coarser level's alpha, so that as much of it reaches `cutoff`, of 255, as of the finest.
    void keep_coverage(int cutoff);

    [[nodiscard]] double width() const { return levels_[0].width; }
    [[nodiscard]] double height() const { return levels_[0].height; }
    /// `lod` is log2 of the texels that one pixel spans.
    [[nodiscard]] Colour sample(const Sampler& sampler, double u, double v, double lod) const;

private:
    struct Level {
        int width;
        int height;
        std::vector<Colour> texels;

        [[nodiscard]] Level halved() const;
        /// For each alpha of 255, the share of four bilinear samples a texel that reach it.
        [[nodiscard]] std::array<double, 256> coverages() const;
        [[nodiscard]] Colour sample(const Sampler& sampler, double u, double v, bool nearest) const;
    };

    std::vector<Level> levels_;  // sRGB-encoded
};

}  // namespace multum::test
