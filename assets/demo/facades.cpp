#include "demo/facades.hpp"

#include "demo/finishes.hpp"

namespace multum::demo {
namespace {

constexpr Colour trim = rgb(0xf8f0dc);
constexpr Colour shade_tint{0.66F, 0.66F, 0.74F};

/// One point of a wall, in metres from the middle of a bay's floor, painted in layers.
struct Spot {
    float x = 0;
    float y = 0;
    Colour colour;

    /// How far the point is inside a centred panel, whose top is round if `arched`; negative outside.
    [[nodiscard]] float depth(float half_width, float bottom, float top, bool arched = false) const {
        const float rise = y - (top - half_width);
        const float across = arched && rise > 0 ? length(x, rise) : std::abs(x);
        return std::min({half_width - across, y - bottom, top - y});
    }
    void fill(float inside, Colour paint_colour) { colour = mix(colour, paint_colour, ramp(-0.012F, 0.012F, inside)); }
    /// A panel that stands out from the wall and casts a shadow.
    void raise(float half_width, float bottom, float top, Colour paint_colour) {
        fill(Spot{x - 0.06F, y + 0.1F, {}}.depth(half_width, bottom, top), colour * shade_tint);
        fill(depth(half_width, bottom, top), paint_colour);
    }
    /// An arched opening in a stone frame.
    void arch(float half_width, float bottom, float top, Colour inner) {
        fill(depth(half_width + 0.2F, bottom - 0.1F, top + 0.2F, true), trim * 0.94F);
        const float lit = ramp(0, 0.05F, Spot{x - 0.14F, y + 0.16F, {}}.depth(half_width, bottom - 1, top, true));
        fill(depth(half_width, bottom, top, true), inner * mix(0.55F, 1.0F, lit));
    }
};

void paint_window(Spot& spot, Colour shutters, float chance, const Noise& noise) {
    const Colour slats = shutters * (0.8F + (0.3F * fraction(spot.y * 10)));
    if (chance < 0.2F) {
        spot.fill(spot.depth(0.56F, 0.85F, 2.38F), trim);
        spot.raise(0.46F, 0.9F, 2.28F, slats * (std::abs(spot.x) < 0.02F ? 0.5F : 1));
    } else {
        spot.raise(0.92F, 0.9F, 2.28F, slats);
        spot.fill(spot.depth(0.5F, 0.85F, 2.36F), trim);
        const bool on_bar = std::abs(spot.x) < 0.025F || std::abs(spot.y - 1.8F) < 0.02F;
        spot.fill(spot.depth(0.41F, 0.94F, 2.26F),
                  on_bar ? trim * 0.8F : mix(rgb(0x50687c), rgb(0x1c2430), ramp(0.9F, 2.1F, spot.y)));
    }
    spot.raise(0.62F, 0.78F, 0.88F, trim);
    if (chance > 0.65F) {
        const float petals = noise.smooth(spot.x * 14, spot.y * 14);
        spot.fill(spot.depth(0.52F, 0.7F, 1.06F) + (0.09F * petals), petals > 0.1F ? rgb(0xe8383c) : rgb(0x48782c));
    }
}

Colour under_eaves(Colour colour, float drop) { return colour * mix(shade_tint, white, ramp(0.45F, 0.62F, drop)); }

}  // namespace

std::uint32_t house_image(Stage& stage, const HouseStyle& style) {
    const Noise noise = stage.noise("house").fork(whole(style.plaster.z * 255));
    return stage.image({480, 240 * style.storeys}, [style, noise](float u, float v) {
        const float top = storey_height * static_cast<float>(style.storeys);
        const float height = (1 - v) * top;
        const int bay = whole(2 * u);
        const int storey = whole(height / storey_height);
        const float stain = noise.tiling(u, height / 8, 4, 5);
        const Colour plaster =
            mix(style.plaster * Colour{0.76F, 0.74F, 0.7F}, style.plaster, ramp(-0.8F, 1.8F, height + stain));
        Spot spot{(fraction(2 * u) - 0.5F) * bay_width, fraction(height / storey_height) * storey_height,
                  plaster * (0.98F + (0.04F * stain))};
        if (storey == 0 && bay == 1) {
            spot.arch(0.62F, 0, 2.35F, rgb(0x84542c) * (0.8F + (0.25F * fraction(spot.x * 6))));
        } else {
            paint_window(spot, style.shutters, noise.cell(bay, storey), noise);
        }
        return Paint{under_eaves(spot.colour, top - height)};
    });
}

std::uint32_t arch_image(Stage& stage) {
    return stage.image({256, 448}, [noise = stage.noise("arch")](float u, float v) {
        constexpr Stonework ashlar{{6, 18}, rgb(0xfff0d0), rgb(0xf4dcb4), rgb(0xc4b090)};
        constexpr float top = 7;
        Spot spot{(u - 0.5F) * 4, (1 - v) * top, ashlar.at(noise, u, v)};
        spot.arch(0.7F, 1.7F, 5.3F, rgb(0x404858));
        spot.fill(std::abs(spot.x) - 1.72F, trim);
        return Paint{under_eaves(spot.colour, top - spot.y)};
    });
}

}  // namespace multum::demo
