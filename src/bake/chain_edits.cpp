// Coverage is kept by scaling each level's alpha. A histogram gives the scale without a search.
#include "bake/chain_edits.hpp"

#include "texture/mip_layout.hpp"

namespace multum {
namespace {

/// A level's texels. Column and row -1 are its guards.
class TexelGrid {
public:
    TexelGrid(MipChain& chain, const MipLevel& level)
        : width(static_cast<int>(level.width)),
          height(static_cast<int>(level.height)),
          pitch_(static_cast<int>(level.pitch)),
          origin_(&chain.texels[level.first_texel + level.pitch + 1]) {}

    [[nodiscard]] Argb& at(int x, int y) const { return origin_[(y * pitch_) + x]; }
    [[nodiscard]] std::uint32_t alpha(int x, int y) const { return at(x, y) >> 24; }

    const int width;
    const int height;

private:
    int pitch_;
    Argb* origin_;
};

std::vector<TexelGrid> grids_of(MipChain& chain) {
    std::vector<TexelGrid> grids;
    for (MipLevel level = finest_level(chain.texture); grids.size() < mip_level_count(chain.texture);
         level = level.next())
        grids.emplace_back(chain, level);
    return grids;
}

/// The colour of the texel's neighbours, weighted by alpha; its own if they are all clear.
Argb colour_around(const TexelGrid& grid, int x, int y) {
    // A sampler may clamp, so neighbours across the edge count only where there are no others.
    constexpr std::uint32_t inner_weight = 4096;
    std::array<std::uint32_t, 3> sums{};
    std::uint32_t total = 0;
    for (int row = y - 1; row <= y + 1; ++row) {
        for (int column = x - 1; column <= x + 1; ++column) {
            const Argb texel = grid.at(column == grid.width ? 0 : column, row == grid.height ? 0 : row);
            if (texel >> 24 == 0) continue;
            const bool inner = row >= 0 && row < grid.height && column >= 0 && column < grid.width;
            const std::uint32_t weight = (texel >> 24) * (inner ? inner_weight : 1);
            for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += weight * ((texel >> (8 * i)) & 255);
            total += weight;
        }
    }
    if (total == 0) return grid.at(x, y);
    Argb colour = 0;
    for (std::size_t i = 0; i < sums.size(); ++i) colour |= ((sums[i] + (total / 2)) / total) << (8 * i);
    return colour;
}

/// For each alpha, the share of the level that reaches it, out of 2^32, from four bilinear samples a texel.
std::array<std::int64_t, 256> coverages(const TexelGrid& grid) {
    std::array<std::int64_t, 256> counts{};
    for (int y = 0; y < grid.height; ++y) {
        for (int x = 0; x < grid.width; ++x) {
            const std::array ring{grid.alpha(x - 1, y - 1), grid.alpha(x, y - 1), grid.alpha(x, y),
                                  grid.alpha(x - 1, y)};
            for (std::size_t i = 0; i < 4; ++i)
                ++counts[((9 * ring[i]) + (3 * (ring[(i + 1) % 4] + ring[(i + 3) % 4])) + ring[(i + 2) % 4] + 8) / 16];
        }
    }
    std::int64_t reaching = 0;
    for (std::size_t alpha = counts.size(); alpha-- > 0;) {
        reaching += counts[alpha];
        counts[alpha] = (reaching << 30) / (std::int64_t{grid.width} * grid.height);
    }
    return counts;
}

/// The alpha whose coverage is nearest to `wanted`; of several, the nearest to `cutoff`.
std::uint32_t matching_alpha(const TexelGrid& grid, std::int64_t wanted, std::uint32_t cutoff) {
    const std::array<std::int64_t, 256> shares = coverages(grid);
    const auto misfit = [&](std::uint32_t alpha) {
        return std::pair(std::abs(shares[alpha] - wanted), std::max(alpha, cutoff) - std::min(alpha, cutoff));
    };
    std::uint32_t best = cutoff;
    for (std::uint32_t alpha = 1; alpha < shares.size(); ++alpha) {
        if (misfit(alpha) < misfit(best)) best = alpha;
    }
    return best;
}

}  // namespace

void spread_colour(MipChain& chain) {
    for (const TexelGrid& grid : grids_of(chain)) {
        for (int y = 0; y < grid.height; ++y) {
            for (int x = 0; x < grid.width; ++x) {
                if (grid.alpha(x, y) == 0) grid.at(x, y) = colour_around(grid, x, y);
            }
        }
    }
    write_guards(chain);
}

void keep_coverage(MipChain& chain, std::uint32_t cutoff) {
    const std::vector<TexelGrid> grids = grids_of(chain);
    const std::int64_t wanted = coverages(grids.front())[cutoff];
    for (const TexelGrid& grid : std::span(grids).subspan(1)) {
        const std::uint32_t matching = matching_alpha(grid, wanted, cutoff);
        for (int y = 0; y < grid.height; ++y) {
            for (int x = 0; x < grid.width; ++x) {
                const std::uint32_t alpha = std::min(grid.alpha(x, y) * cutoff / matching, 255U);
                grid.at(x, y) = (alpha << 24) | (grid.at(x, y) & 0xffffff);
            }
        }
    }
    write_guards(chain);
}

void limit_size(MipChain& chain, std::uint32_t size) {
    const std::vector<TexelGrid> grids = grids_of(chain);
    auto from = std::ranges::find_if(grids, [size](const TexelGrid& grid) {
        return static_cast<std::uint32_t>(std::max(grid.width, grid.height)) <= std::max(size, 1U);
    });
    if (from == grids.begin()) return;
    MipChain smaller{{0, static_cast<std::uint16_t>(from->width), static_cast<std::uint16_t>(from->height)}, {}};
    MipLevel last = finest_level(smaller.texture);
    while (last.width > 1 || last.height > 1) last = last.next();
    smaller.texels.resize(last.end_texel());
    for (const TexelGrid& to : grids_of(smaller)) {
        for (int y = -1; y < to.height; ++y) std::copy_n(&from->at(-1, y), to.width + 1, &to.at(-1, y));
        ++from;
    }
    chain = std::move(smaller);
}

}  // namespace multum
