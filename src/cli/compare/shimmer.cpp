#include "cli/compare/shimmer.hpp"

#include <algorithm>
#include <cmath>

namespace multum::cli {
namespace {

// The sRGB curve, on 0 to 1.
float to_light(float code) { return code <= 0.04045F ? code / 12.92F : std::pow((code + 0.055F) / 1.055F, 2.4F); }
float to_code(float light) {
    return light <= 0.0031308F ? light * 12.92F : (1.055F * std::pow(light, 1 / 2.4F)) - 0.055F;
}

}  // namespace

Supersampling supersampling_for(Size size) {
    if (std::max(size.width, size.height) > max_target_size / 2) size = {(size.width + 1) / 2, (size.height + 1) / 2};
    return {.size = size, .factor = std::min(max_target_size / std::max(size.width, size.height), 4U)};
}

std::vector<float> averaged(std::span<const std::uint8_t> rgb, const Supersampling& sampling) {
    const auto [size, factor] = sampling;
    std::array<float, 256> shares{};
    for (std::size_t code = 0; code < shares.size(); ++code) {
        shares[code] = to_light(static_cast<float>(code) / 255) / static_cast<float>(factor * factor);
    }
    std::vector<float> means(std::size_t{3} * size.width * size.height);
    auto sample = rgb.begin();
    for (std::size_t y = 0; y < size.height * factor; ++y) {
        for (std::size_t x = 0; x < size.width; ++x) {
            float* const pixel = &means[3 * ((y / factor * size.width) + x)];
            for (std::size_t i = 0; i < factor; ++i) {
                for (std::size_t channel = 0; channel < 3; ++channel) pixel[channel] += shares[*sample++];
            }
        }
    }
    for (float& mean : means) mean = 255 * to_code(mean);
    return means;
}

double mean_square_change(const PicturePair<std::uint8_t>& frames, const PicturePair<float>& references) {
    double sum = 0;
    for (std::size_t i = 0; i < frames[0].size(); ++i) {
        const double change = (frames[1][i] - frames[0][i]) - double{references[1][i] - references[0][i]};
        sum += change * change;
    }
    return sum / static_cast<double>(frames[0].size());
}

}  // namespace multum::cli
