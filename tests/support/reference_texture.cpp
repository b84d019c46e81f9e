#include "support/reference_texture.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace multum::test {
namespace {

double srgb_decode(double value) { return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4); }

/// The texel that stands at a whole-numbered place in or beyond the image.
int wrapped(double place, int size, Wrap wrap) {
    if (wrap == Wrap::clamp) return static_cast<int>(std::clamp(place, 0.0, size - 1.0));
    const int period = wrap == Wrap::mirror ? 2 * size : size;
    const auto index = static_cast<int>(place - (period * std::floor(place / period)));
    return index < size ? index : period - 1 - index;
}

struct Interval {
    double from;
    double to;

    [[nodiscard]] double share_of(int texel) const { return std::min(to, texel + 1.0) - std::max(from, 1.0 * texel); }
};

/// The mean over a rectangle, where each texel counts by the area that it has inside.
Colour average(const std::vector<Colour>& texels, int width, Interval columns, Interval rows) {
    const double area = (columns.to - columns.from) * (rows.to - rows.from);
    Colour mean{};
    for (auto y = static_cast<int>(rows.from); y < rows.to; ++y) {
        for (auto x = static_cast<int>(columns.from); x < columns.to; ++x) {
            add_weighted(mean, texels[(y * width) + x], columns.share_of(x) * rows.share_of(y) / area);
        }
    }
    return mean;
}

}  // namespace

double srgb_encode(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : (1.055 * std::pow(linear, 1 / 2.4)) - 0.055;
}

Colour unpack_colour(Argb colour) {
    return {((colour >> 16) & 255) / 255.0, ((colour >> 8) & 255) / 255.0, (colour & 255) / 255.0,
            (colour >> 24) / 255.0};
}

Argb pack_colour(const Colour& colour) {
    const auto byte = [&](int c) { return static_cast<Argb>(std::lround(255 * std::clamp(colour[c], 0.0, 1.0))); };
    return (byte(3) << 24) | (byte(0) << 16) | (byte(1) << 8) | byte(2);
}

void add_weighted(Colour& sum, const Colour& colour, double weight) {
    for (std::size_t c = 0; c < sum.size(); ++c) sum[c] += colour[c] * weight;
}

ReferenceTexture::ReferenceTexture(const source::Image& image, bool opaque) {
    // Each level is averaged from the one before it, as linear light times alpha.
    Level light{static_cast<int>(image.width), static_cast<int>(image.height), {}};
    for (const Argb texel : image.texels) {
        const auto [red, green, blue, alpha] = unpack_colour(opaque ? texel | 0xff000000 : texel);
        const double weight = std::max(alpha, 1e-9);  // a clear region keeps its colour
        light.texels.push_back(
            {srgb_decode(red) * weight, srgb_decode(green) * weight, srgb_decode(blue) * weight, weight});
    }
    while (true) {
        for (Colour& texel : levels_.emplace_back(light).texels) {
            for (int c = 0; c < 3; ++c) texel[c] = srgb_encode(texel[c] / texel[3]);
        }
        if (light.texels.size() == 1) return;
        light = light.halved();
    }
}

void ReferenceTexture::keep_coverage(int cutoff) {
    const double wanted = levels_[0].coverages().at(cutoff);
    for (Level& level : std::span(levels_).subspan(1)) {
        // The scale jumps with the count of samples, so it is chosen from the bytes that a chain stores.
        for (Colour& texel : level.texels) texel[3] = std::round(255 * texel[3]) / 255;
        const std::array<double, 256> shares = level.coverages();
        const auto misfit = [&](int alpha) {
            return std::pair(std::abs(shares.at(alpha) - wanted), std::abs(alpha - cutoff));
        };
        int matching = cutoff;
        for (int alpha = 1; alpha <= 255; ++alpha) matching = std::ranges::min(matching, alpha, {}, misfit);
        for (Colour& texel : level.texels) texel[3] = std::min(texel[3] * cutoff / matching, 1.0);
    }
}

std::array<double, 256> ReferenceTexture::Level::coverages() const {
    std::array<double, 256> shares{};
    for (int y = 0; y < 2 * height; ++y) {
        for (int x = 0; x < 2 * width; ++x) {
            const double alpha = sample({}, (x + 0.5) / (2 * width), (y + 0.5) / (2 * height), false)[3];
            for (int reached = 0; reached <= (255 * alpha) + 0.501; ++reached) ++shares.at(reached);
        }
    }
    for (double& share : shares) share /= 4 * width * height;
    return shares;
}

ReferenceTexture::Level ReferenceTexture::Level::halved() const {
    Level half{std::max(width / 2, 1), std::max(height / 2, 1), {}};
    const auto part = [](int index, int parts, double whole) {
        return Interval{index * whole / parts, (index + 1) * whole / parts};
    };
    for (int y = 0; y < half.height; ++y) {
        for (int x = 0; x < half.width; ++x) {
            half.texels.push_back(average(texels, width, part(x, half.width, width), part(y, half.height, height)));
        }
    }
    return half;
}

Colour ReferenceTexture::Level::sample(const Sampler& sampler, double u, double v, bool nearest) const {
    const auto texel = [&](double column, double row) {
        return texels[(wrapped(row, height, sampler.wrap_v) * width) + wrapped(column, width, sampler.wrap_u)];
    };
    if (nearest) return texel(std::floor(u * width), std::floor(v * height));
    const double x = (u * width) - 0.5;
    const double y = (v * height) - 0.5;
    Colour sum{};
    for (const double row : {std::floor(y), std::floor(y) + 1}) {
        for (const double column : {std::floor(x), std::floor(x) + 1}) {
            add_weighted(sum, texel(column, row), (1 - std::abs(x - column)) * (1 - std::abs(y - row)));
        }
    }
    return sum;
}

Colour ReferenceTexture::sample(const Sampler& sampler, double u, double v, double lod) const {
    const double level = std::clamp(lod, 0.0, static_cast<double>(levels_.size() - 1));
    const auto from = [&](double whole_level, bool nearest) {
        return levels_[static_cast<std::size_t>(whole_level)].sample(sampler, u, v, nearest);
    };
    const Filter filter = lod > 0 ? sampler.minify : sampler.magnify;
    if (filter == Filter::nearest || filter == Filter::bilinear) return from(0, filter == Filter::nearest);
    if (filter == Filter::nearest_mip || filter == Filter::bilinear_mip) {
        return from(std::round(level), filter == Filter::nearest_mip);
    }
    const double coarse_share = level - std::floor(level);
    Colour sum{};
    add_weighted(sum, from(std::floor(level), filter == Filter::nearest_mip_linear), 1 - coarse_share);
    add_weighted(sum, from(std::ceil(level), filter == Filter::nearest_mip_linear), coarse_share);
    return sum;
}

}  // namespace multum::test
