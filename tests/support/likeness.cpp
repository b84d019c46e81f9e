#include "support/likeness.hpp"

#include <algorithm>

namespace multum::test {
namespace {

/// Widens the range of expected colours until it holds `drawn`, or every allowed error has been tried.
bool is_explained(const Colour& drawn, const Reference& reference, double x, double y, const Tolerance& tolerance) {
    Colour low{1, 1, 1, 1};
    Colour high{};
    const double slack = tolerance.levels / 255;
    const auto explains = [&](const Colour& colour) {
        bool holds = true;
        for (std::size_t c = 0; c < 3; ++c) {
            low[c] = std::min(low[c], colour[c]);
            high[c] = std::max(high[c], colour[c]);
            holds = holds && drawn[c] >= low[c] - slack && drawn[c] <= high[c] + slack;
        }
        return holds;
    };
    constexpr std::array steps{0.0, -1.0, 1.0, -0.5, 0.5, -0.1, 0.1};
    for (const double down : steps) {
        for (const double across : steps) {
            for (const auto& [lod, alpha] : {std::pair{0, 0}, {-1, -1}, {1, 1}, {-1, 1}, {1, -1}}) {
                const Colour colour = reference.at(x + (across * tolerance.shift), y + (down * tolerance.shift),
                                                   {lod * tolerance.lod, alpha * slack});
                if (explains(colour)) return true;
            }
        }
    }
    return false;
}

}  // namespace

Likeness compare(const Picture& drawn, const source::Scene& scene, const Frame& frame, const Tolerance& tolerance) {
    const Reference reference(scene, frame, drawn.width(), drawn.height());
    Likeness likeness{paint(drawn.width(), drawn.height(), [&](std::uint32_t x, std::uint32_t y) {
        return pack_colour(reference.at(x + 0.5, y + 0.5, {}));
    })};
    const Painter drawn_at = pixels_of(drawn);
    const Painter expected_at = pixels_of(likeness.expected);
    for (std::uint32_t y = 0; y < drawn.height(); ++y) {
        for (std::uint32_t x = 0; x < drawn.width(); ++x) {
            const Colour colour = unpack_colour(drawn_at(x, y));
            const Colour exact = unpack_colour(expected_at(x, y));
            for (std::size_t c = 0; c < 3; ++c)
                likeness.bias += std::clamp(255 * (colour[c] - exact[c]), -3.0, 3.0) / 3;
            if (colour_distance(expected_at(x, y), frame.background) != 0) ++likeness.covered;
            if (likeness.wrong == 16 || colour_distance(drawn_at(x, y), expected_at(x, y)) < tolerance.levels) continue;
            if (!is_explained(colour, reference, x + 0.5, y + 0.5, tolerance)) ++likeness.wrong;
        }
    }
    likeness.bias /= static_cast<double>(std::max<std::size_t>(likeness.covered, 1));
    return likeness;
}

}  // namespace multum::test
