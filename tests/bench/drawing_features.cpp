#include <cmath>

#include "bench/feature.hpp"
#include "cli/values.hpp"

namespace multum::bench {
namespace {

using Change = std::function<void(Drawing&)>;

/// The frame is 16:9, with about this many pixels.
Feature by_pixels(const std::string& name, const Change& change,
                  std::array<std::uint32_t, 2> pixels = {320 * 180, 1920 * 1080}) {
    return {name, "pixel", pixels, [change](Workshop& workshop, std::uint32_t count) {
                const auto height = static_cast<std::uint32_t>(std::lround(std::sqrt(count * 9.0 / 16)));
                Drawing drawing{.config = {.width = count / height, .height = height}};
                change(drawing);
                return drawing_job(workshop, drawing);
            }};
}

/// `amount` is the member of the recipe that grows.
Feature by_amount(const std::string& name, const char* unit, std::array<std::uint32_t, 2> work, const Recipe& recipe,
                  std::uint32_t Recipe::* amount = &Recipe::count) {
    return {name, unit, work, [=](Workshop& workshop, std::uint32_t count) {
                Drawing drawing{.recipe = recipe};
                drawing.recipe.*amount = count;
                return drawing_job(workshop, drawing);
            }};
}

void add_texturing(std::vector<Feature>& all) {
    all.push_back(by_pixels("untextured", [](Drawing& d) { d.recipe.texture_side = 0; }));
    for (std::uint8_t index = 0; index <= static_cast<std::uint8_t>(Filter::trilinear); ++index) {
        const Filter filter{index};
        all.push_back(
            by_pixels("filter " + std::string(cli::name_of(filter)), [=](Drawing& d) { d.frame.filter = filter; }));
    }
    all.push_back(by_pixels("texels rgb565", [](Drawing& d) { d.recipe.texels = TexelFormat::rgb565; }));
    all.push_back(by_pixels("texture 500x500", [](Drawing& d) { d.recipe.texture_side = 500; }));
    all.push_back(by_pixels("texture 4096x4096", [](Drawing& d) { d.recipe.texture_side = 4096; }));
    for (const std::uint8_t samples : std::array<std::uint8_t, 3>{2, 4, 8})
        all.push_back(
            by_pixels("anisotropy " + std::to_string(samples), [=](Drawing& d) { d.frame.anisotropy = samples; }));
}

void add_shading(std::vector<Feature>& all) {
    all.push_back(by_pixels("cut-out", [](Drawing& d) { d.recipe.alpha = AlphaMode::cutout; }));
    all.push_back(by_pixels("blending", [](Drawing& d) { d.recipe.alpha = AlphaMode::blend; }));
    all.push_back(by_pixels("emission", [](Drawing& d) { d.recipe.emits = true; }));
    all.push_back(by_pixels("highlights", [](Drawing& d) { d.frame.light.highlights = true; }));
    all.push_back(by_pixels("fog", [](Drawing& d) { d.frame.fog = Fog{4 * q32_one, 30 * q32_one}; }));
    all.push_back(by_pixels("supersampling", [](Drawing& d) { d.config.supersample = true; }));
    all.push_back(by_pixels("overlay", [](Drawing& d) { d.overlay = true; }));
}

void add_output(std::vector<Feature>& all) {
    for (std::size_t index = 0; index < format_layouts.size(); ++index) {
        all.push_back(by_pixels("format " + std::string(format_layouts[index].name),
                                [=](Drawing& d) { d.config.format = static_cast<Format>(index); }));
    }
    all.push_back(by_pixels("rotation 90", [](Drawing& d) { d.config.rotation = Rotation::quarter; }));
    all.push_back(by_pixels("rotation 180", [](Drawing& d) { d.config.rotation = Rotation::half; }));
    all.push_back(by_pixels("strips of 16 rows", [](Drawing& d) { d.config.strip_rows = 16; }));
    all.push_back(by_pixels("changed rectangles, all", [](Drawing& d) { d.config.track_changes = true; }));
    const Change ring = [](Drawing& d) { d.recipe = {.kind = Recipe::Kind::ring, .count = 5000}; };
    all.push_back(by_pixels("one object", ring));
    all.push_back(by_pixels("one object, in strips", [=](Drawing& d) { ring(d), d.config.strip_rows = 16; }));
    all.push_back(
        by_pixels("one object, changed rectangles", [=](Drawing& d) { ring(d), d.config.track_changes = true; }));
    all.push_back(by_pixels("size 160x128 to 3840x2160",
                            [](Drawing& d) {
                                if (d.config.width < 3840) d.config = {.width = 160, .height = 128};
                            },
                            {160 * 128, 3840 * 2160}));
}

void add_geometry(std::vector<Feature>& all) {
    using enum Recipe::Kind;
    constexpr std::array<std::uint32_t, 2> triangles{20'000, 320'000};
    constexpr std::array<std::uint32_t, 2> objects{5000, 100'000};
    all.push_back(by_amount("triangles", "triangle", triangles, {.kind = ring}));
    all.push_back(by_amount("triangles, with levels", "triangle", triangles, {.kind = ring, .levels = true}));
    all.push_back(by_amount("triangles, blended", "triangle", triangles, {.kind = ring, .alpha = AlphaMode::blend}));
    all.push_back(by_amount("skinning", "triangle", triangles, {.kind = skinned}));
    all.push_back(by_amount("morphs", "triangle", triangles, {.kind = morphed}));
    all.push_back(by_amount("lamps", "lamp", {2, 32}, {.kind = ring, .count = 20'000}, &Recipe::lamps));
    all.push_back(by_amount("layers, opaque", "layer", {2, 32}, {.kind = layers}));
    all.push_back(by_amount("layers, cut-out", "layer", {2, 32}, {.kind = layers, .alpha = AlphaMode::cutout}));
    all.push_back(by_amount("layers, blended", "layer", {2, 32}, {.kind = layers, .alpha = AlphaMode::blend}));
    all.push_back(by_amount("objects", "object", objects, {.kind = crowd}));
    all.push_back(by_amount("objects, with levels", "object", objects, {.kind = crowd, .levels = true}));
    all.push_back(by_amount("objects, blended", "object", objects, {.kind = crowd, .alpha = AlphaMode::blend}));
    all.push_back(by_amount("objects, animated", "object", objects, {.kind = dancers}));
    all.push_back({"objects, in strips", "object", objects, [](Workshop& workshop, std::uint32_t count) {
                       Drawing drawing{.recipe = {.kind = crowd, .count = count}};
                       drawing.config.strip_rows = 16;
                       return drawing_job(workshop, drawing);
                   }});
}

}  // namespace

std::vector<Feature> drawing_features() {
    std::vector<Feature> all;
    add_texturing(all);
    add_shading(all);
    add_output(all);
    add_geometry(all);
    return all;
}

}  // namespace multum::bench
