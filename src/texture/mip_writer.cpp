// Rows stream through all levels at once, so that the extra precision takes three rows a level.
#include "texture/mip_writer.hpp"

#include "texture/mip_layout.hpp"
#include "texture/srgb_curve.hpp"

namespace multum {
namespace {

/// A clear texel keeps a little weight, so that a clear region keeps its colour.
constexpr std::uint32_t clear_weight = 3;
constexpr std::uint32_t weight_per_alpha = 128;
constexpr std::uint32_t opaque_weight = clear_weight + (255 * weight_per_alpha);
constexpr Argb opaque_alpha = 0xff000000;

TexelLight mean(const TexelLight& a, const TexelLight& b) {
    return {(a[0] + b[0]) / 2, (a[1] + b[1]) / 2, (a[2] + b[2]) / 2, (a[3] + b[3]) / 2};
}

/// Where 2n + 1 texels become n, texel `index` covers n - index, n and index + 1 parts of three of them.
class OddShares {
public:
    OddShares(std::uint32_t index, std::uint32_t size)
        : first_((((size / 2) - index) << 16) / size), last_(((index + 1) << 16) / size) {}

    [[nodiscard]] TexelLight mean(const TexelLight& a, const TexelLight& b, const TexelLight& c) const {
        TexelLight sum{};
        for (std::size_t i = 0; i < sum.size(); ++i) {
            sum[i] = static_cast<std::uint32_t>(
                ((first_ * a[i]) + ((65536 - first_ - last_) * b[i]) + (last_ * c[i])) >> 16);
        }
        return sum;
    }

private:
    std::uint64_t first_;
    std::uint64_t last_;
};

class ChainWriter {
public:
    ChainWriter(const Texture& texture, AlphaUse alpha, std::span<Argb> texels, std::span<TexelLight> rows)
        : texels_(texels), alpha_(alpha), stage_count_(mip_level_count(texture)) {
        MipLevel level = finest_level(texture);
        for (std::size_t index = 0; index < stage_count_; ++index, level = level.next()) {
            stages_[index] = {level, rows.data()};
            rows = rows.subspan(std::size_t{3} * level.width);
        }
    }

    void add_image_row(std::uint32_t y, std::span<const Argb> row) {
        TexelLight* const lights = stages_[0].row(y);
        Argb* const stored = stored_row(stages_[0].level, y);
        const Argb forced = alpha_ == AlphaUse::ignored ? opaque_alpha : 0;
        for (std::size_t x = 0; x < row.size(); ++x) {
            const Argb texel = row[x] | forced;
            const std::uint32_t weight = clear_weight + ((texel >> 24) * weight_per_alpha);
            stored[x] = texel;
            lights[x] = {srgb_to_light(texel) * weight, srgb_to_light(texel >> 8) * weight,
                         srgb_to_light(texel >> 16) * weight, weight << 16};
        }
        pass_down(0, y);
    }

private:
    struct MipStage {
        MipLevel level;
        TexelLight* last_rows;

        [[nodiscard]] TexelLight* row(std::uint32_t y) const { return &last_rows[std::size_t{y % 3} * level.width]; }
    };

    Argb* stored_row(const MipLevel& level, std::uint32_t y) {
        return &texels_[level.first_texel + (level.pitch * (y + 1)) + 1];
    }

    static Argb encode(const TexelLight& light) {
        const auto colour = [&](const auto& linear) {
            return light_to_srgb(linear(light[0])) | (light_to_srgb(linear(light[1])) << 8) |
                   (light_to_srgb(linear(light[2])) << 16);
        };
        if (light[3] == opaque_weight << 16)
            return opaque_alpha | colour([](std::uint32_t sum) { return sum / opaque_weight; });
        const std::uint32_t alpha = ((light[3] >> 16) + (weight_per_alpha / 2) - clear_weight) / weight_per_alpha;
        return (alpha << 24) |
               colour([&](std::uint64_t sum) { return static_cast<std::uint32_t>((sum << 16) / light[3]); });
    }

    /// Row y of a stage has arrived. If that completes a row of the next stage, makes it.
    void pass_down(std::size_t index, std::uint32_t y) {
        for (; index + 1 < stage_count_; ++index) {
            const MipStage& from = stages_[index];
            const MipStage& to = stages_[index + 1];
            const std::uint32_t height = from.level.height;
            if (height > 1 && (y == 0 || y % 2 == height % 2)) return;
            const TexelLight* const merged = merge_rows(from, y);
            y = height > 1 ? (y - 1) / 2 : 0;
            TexelLight* const lights = to.row(y);
            merge_columns(merged, from.level.width, lights);
            std::transform(lights, lights + to.level.width, stored_row(to.level, y), encode);
        }
    }

    /// Averages the rows that end with row y into the one before it, which no later row needs.
    static const TexelLight* merge_rows(const MipStage& stage, std::uint32_t y) {
        const TexelLight* const last = stage.row(y);
        if (stage.level.height == 1) return last;
        TexelLight* const merged = stage.row(y - 1);
        if (stage.level.height % 2 == 0) {
            std::transform(merged, merged + stage.level.width, last, merged,
                           [](TexelLight a, TexelLight b) { return mean(a, b); });
            return merged;
        }
        const OddShares shares((y / 2) - 1, stage.level.height);
        const TexelLight* const first = stage.row(y - 2);
        for (std::size_t x = 0; x < stage.level.width; ++x) merged[x] = shares.mean(first[x], merged[x], last[x]);
        return merged;
    }

    static void merge_columns(const TexelLight* from, std::uint32_t width, TexelLight* to) {
        if (width == 1) *to = *from;
        for (std::uint32_t x = 0; x < width / 2; ++x, from += 2) {
            to[x] = width % 2 == 0 ? mean(from[0], from[1]) : OddShares(x, width).mean(from[0], from[1], from[2]);
        }
    }

    std::span<Argb> texels_;
    AlphaUse alpha_;
    std::size_t stage_count_;
    std::array<MipStage, std::bit_width(max_texture_size)> stages_{};
};

}  // namespace

void write_mip_chain(const Texture& texture, const Argb* image, std::size_t stride, AlphaUse alpha,
                     std::span<Argb> texels, std::span<TexelLight> rows) {
    ChainWriter writer(texture, alpha, texels, rows);
    for (std::uint32_t y = 0; y < texture.height; ++y) writer.add_image_row(y, {image + (y * stride), texture.width});
    write_guards(texture, texels);
}

void write_guards(const Texture& texture, std::span<Argb> texels) {
    MipLevel level = finest_level(texture);
    for (std::uint32_t count = mip_level_count(texture); count > 0; --count, level = level.next()) {
        const auto row = [&](std::uint32_t y) { return &texels[level.first_texel + (level.pitch * y)]; };
        for (std::uint32_t y = 1; y <= level.height; ++y) row(y)[0] = row(y)[level.width];
        std::copy_n(row(level.height), level.width + 1, row(0));
    }
}

}  // namespace multum
