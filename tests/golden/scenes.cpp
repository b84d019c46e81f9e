#include "golden/scenes.hpp"

#include <format>

#include "bake/rgb565.hpp"
#include "support/patterns.hpp"
#include "support/props.hpp"

namespace multum::test {
namespace {

constexpr Lens orthographic{2 * q32_one, -q32_one, 20 * q32_one, Projection::orthographic};
constexpr std::array<Unorm16, 4> orange{65535, 24000, 6000, 40000};

/// Large triangles that cross the near plane, the far plane and the guard band, and grow steep at the horizon.
GoldenScene horizon() {
    GoldenScene scene{.name = "horizon", .width = 141, .height = 54};
    BakedAssets& assets = scene.assets;
    Surface floor = panel({-5000, 0, 5000}, {10000, 0, 0}, {0, 0, -10000}, -repeat, repeat);
    floor.uv_coarseness = 8;
    add_object(assets, floor, {.texture = add_patchwork(assets, 64, 64)});
    Surface wall = panel({-15, -10, 300}, {0, 0, -900}, {0, 35, 0}, -20 * repeat, 3 * repeat);
    wall.has_colours = true;
    wall.vertices[1].colour = {255, 90, 20, 255};
    add_object(assets, wall, {.texture = add_patchwork(assets, 33, 20), .sampler = {Wrap::mirror, Wrap::mirror}});
    add_object(assets, panel({12, 3, 90}, {0, 0, -150}, {4, 12, 0}),
               {.colour = orange, .alpha_mode = AlphaMode::blend, .two_sided = true});
    scene.frames = {{.camera = looking({0, 10, 0}, {3, 8, -50})},
                    {.camera = looking({0, 10, 0}, {-5, 2, -50}, {.near = 5 * q32_one / 2, .far = 9 * q32_one})},
                    {.camera = looking({30, 20, 40}, {0, 5, 0}, orthographic)}};
    return scene;
}

/// A column for each filter and a row for each wrap, magnified at the front and minified at the back.
GoldenScene samplers() {
    GoldenScene scene{.name = "samplers", .width = 150, .height = 67};
    BakedAssets& assets = scene.assets;
    const std::array textures{add_patchwork(assets, 5, 3), add_patchwork(assets, 1, 37), add_patchwork(assets, 40, 24)};
    for (std::int32_t i = 0; i < 18; ++i) {
        const Sampler sampler{all_wraps[i / 6], all_wraps[((i / 6) + (i % 2)) % 3], all_filters[i % 6],
                              i % 4 < 2 ? Filter::bilinear : Filter::nearest};
        add_object(
            assets,
            panel({(i % 6 * 16) - 48, (i / 6 * 14) - 21, 0}, {15, 0, 0}, {0, 14, -8}, -repeat / 2, 3 * repeat / 2),
            {.texture = textures[i % 5 == 0 ? i % 2 : 2], .sampler = sampler, .unlit = true});
    }
    scene.frames = {{.camera = looking({0, 0, 52}, {})},
                    {.camera = looking({-40, -8, 14}, {-20, 0, -4})},
                    {.camera = looking({0, 0, 52}, {}), .filter = Filter::nearest_mip}};
    return scene;
}

/// Triangles from under a pixel to tens of pixels, in trees of branches, under even, uneven and mirrored scale.
GoldenScene balls() {
    GoldenScene scene{.name = "balls", .width = 133, .height = 71};
    BakedAssets& assets = scene.assets;
    const std::uint32_t texture = add_patchwork(assets, 24, 24);
    Surface plain = ball(8);
    plain.has_uvs = plain.has_colours = false;
    add_object(assets, ball(20), {.texture = texture}, {.translation = at({-20, 4, 0})});
    add_object(assets, ball(2), {.texture = texture}, {.scale = at({14, 14, 14}), .rotation = turn(3)});
    add_object(assets, plain, {}, {.translation = at({19, 5, 0}), .scale = at({12, 4, 8}), .rotation = turn(2)});
    add_object(assets, plain, {.colour = orange}, {.translation = at({14, -8, 6}), .scale = at({-6, 6, 6})});
    add_object(assets, ball(5), {.two_sided = true},
               {.translation = at({-10, -8, 14}), .scale = at({9, -4, 9}), .rotation = turn(-1)});
    // Behind the others, and with an exact tie in depth.
    add_object(assets, panel({-25, -12, -15}, {30, 0, 0}, {0, 30, 0}), {.colour = orange});
    add_object(assets, panel({-25, -12, -15}, {30, 0, 0}, {0, 30, 0}), {.texture = texture});
    scene.frames = {{.camera = looking({0, 3, 45}, {})},
                    {.camera = looking({-12, -2, 30}, {}, {.near = 3 * q32_one / 2})},
                    {.camera = looking({10, 10, 45}, {}, orthographic), .light = {{-3, 1, 2}, 3000}}};
    return scene;
}

/// Cut-outs and blended surfaces, before, behind and through opaque ones.
GoldenScene layers() {
    GoldenScene scene{.name = "layers", .width = 70, .height = 135};
    BakedAssets& assets = scene.assets;
    const std::uint32_t texture = add_patchwork(assets, 20, 12);
    const Material cutout{.texture = texture, .alpha_cutoff = 110, .alpha_mode = AlphaMode::cutout, .two_sided = true};
    const Material glass{.texture = texture, .alpha_mode = AlphaMode::blend, .two_sided = true};
    add_object(assets, ball(3), {}, {.translation = at({3, 0, -8})});
    add_object(assets, ball(4), cutout, {.translation = at({-2, 10, 0})});
    add_object(assets, ball(10), cutout, {.translation = at({6, -2, 8}), .scale = at({3, 3, 3})});
    add_object(assets, ball(7), glass, {.translation = at({0, -10, 0}), .rotation = turn(5)});
    add_object(assets, panel({-14, -25, -5}, {24, 0, -10}, {0, 50, 0}, 0, 2 * repeat), cutout);
    add_object(assets, panel({-12, -20, 12}, {10, 0, -9}, {0, 42, 0}),
               {.colour = orange, .alpha_mode = AlphaMode::blend});
    scene.frames = {{.camera = looking({0, 0, 50}, {})}, {.camera = looking({-30, 5, -30}, {}, orthographic)}};
    return scene;
}

void add_track(BakedAssets& assets, Track track, const std::vector<Q32>& values) {
    track.first_value = static_cast<std::uint32_t>(assets.key_values.size());
    track.key_count = static_cast<std::uint32_t>(assets.key_times.size());
    assets.key_values.insert(assets.key_values.end(), values.begin(), values.end());
    assets.tracks.push_back(track);
}

/// More objects than one batch holds, with levels of two parts, on a carrier that turns and moves away.
GoldenScene carousel() {
    GoldenScene scene{.name = "carousel", .width = 97, .height = 61};
    BakedAssets& assets = scene.assets;
    const Material skin{.texture = add_patchwork(assets, 8, 8)};
    const PartRecipe flag =
        add_part(assets, panel({0, 5, 0}, {12, 0, 0}, {0, 12, 0}), {.colour = orange, .two_sided = true});
    const std::uint32_t mesh = add_mesh(assets, {.exponent = -unit_bits,
                                                 .levels = {{{add_part(assets, ball(4), skin), flag}, 0},
                                                            {{add_part(assets, ball(2), skin), flag}, unit / 6},
                                                            {{add_part(assets, ball(1), skin)}, unit / 3}}});
    assets.nodes.emplace_back();
    for (std::int32_t i = 0; i < 40; ++i) {
        add_object(assets, mesh, {.translation = at({(i % 5 * 30) - 60, (i % 3 * 25) - 25, i / 5 * -30}), .parent = 0});
    }

    constexpr Micros second = 1'000'000;
    constexpr Q32 one = q32_one;
    const Quaternion end = turn(2);
    assets.key_times = {0, 2 * second};
    add_track(assets, {.property = Property::translation, .interpolation = Interpolation::cubic},
              {0, 0, 0, 0, 0, 0, one, 0, 0, 0, one, 0, 0, 0, -8 * one, 0, 0, 0});
    add_track(assets, {.property = Property::rotation},
              {0, 0, 0, one, Q32{4} * end[0], Q32{4} * end[1], Q32{4} * end[2], Q32{4} * end[3]});
    add_track(assets, {.node = 3, .property = Property::scale, .interpolation = Interpolation::step},
              {one, one, one, 3 * one, one, 2 * one});
    assets.animations = {{.duration = 2 * second, .track_count = 3}};
    for (const Micros time : {Micros{0}, 7 * second / 10, 2 * second}) {
        scene.frames.push_back({.camera = looking({0, 10, 80}, {0, 0, -40}), .time = time});
    }
    return scene;
}

/// Solid, translucent and patterned marks, across tiles and beyond every side.
GoldenScene overlay() {
    constexpr std::uint64_t arrow = 0x1818187e3c3c1810;
    static constexpr std::array<Mark, 6> marks{{{Mark::solid, -5, -3, 40, 20, 0xff203040},
                                                {Mark::solid, 20, 10, 200, 13, 0x80ffff00},
                                                {arrow, 3, 2, 8, 8, 0xffffffff},
                                                {arrow, 111, 5, 27, 45, 0xc0ff2000},
                                                {arrow, 45, 27, 5, 3, 0xff000000},
                                                {Mark::solid, 60, 30, 0, 9, 0xffff0000}}};
    GoldenScene scene{.name = "overlay", .width = 139, .height = 37};
    add_object(scene.assets, ball(3), {});
    scene.frames = {{.camera = looking({0, 0, 28}, {}), .background = 0xff30705a, .overlay = marks}};
    return scene;
}

/// Each debug view, in fewer pixels than the renderer was created for.
GoldenScene views() {
    GoldenScene scene = layers();
    scene.name = "views";
    const Camera camera = scene.frames[0].camera;
    scene.frames.clear();
    for (const View view : {View::mip_level, View::lod_level, View::overdraw, View::wireframe}) {
        scene.frames.push_back({.camera = camera, .view = view, .width = 35, .height = 50});
    }
    return scene;
}

/// Each kind of lamp, highlights, emission and fog, on opaque, cut-out and blended surfaces.
GoldenScene lamps() {
    GoldenScene scene = layers();
    scene.name = "lamps";
    BakedAssets& assets = scene.assets;
    const auto add_lamp = [&](Lamp lamp, const Node& node) {
        lamp.node = static_cast<std::uint32_t>(assets.nodes.size());
        assets.nodes.push_back(node);
        assets.lamps.push_back(lamp);
    };
    add_lamp({.intensity = 3 * q32_one, .range = 6 * q32_one, .colour = {65535, 9000, 0}},
             {.translation = at({15, 10, 20})});
    add_lamp({.intensity = 9 * q32_one,
              .cos_inner = q30_one / 100 * 99,
              .cos_outer = q30_one / 10 * 9,
              .kind = Lamp::Kind::spot},
             {.translation = at({0, -8, 40})});
    add_lamp({.intensity = q32_one / 4, .colour = {0, 20000, 65535}, .kind = Lamp::Kind::directional},
             {.rotation = turn(3)});
    for (Material& material : assets.materials) material.roughness = 28000;
    assets.materials[1].emission = {9000, 0, 20000};
    assets.materials[1].emission_texture = 0;
    for (Frame& frame : scene.frames) {
        frame.light = {.sun = {0, 1, 0}, .ambient = 3000, .exposure = q32_one, .highlights = true};
        frame.fog = Fog{.start = 3 * q32_one, .end = 12 * q32_one};
    }
    return scene;
}

/// Anisotropic taps, mip bias and limits, and RGB565 texels.
GoldenScene stretched() {
    GoldenScene scene{.name = "stretched", .width = 61, .height = 40};
    MipChain chain = build_mip_chain(patchwork(32, 20, 5), AlphaUse::ignored);
    pack_as_rgb565(chain);
    const Material ground{.texture = add_texture(scene.assets, chain),
                          .sampler = {.mip_bias = -90, .highest_level = 3}};
    add_object(scene.assets, panel({-200, 0, 20}, {400, 0, 0}, {0, 0, -400}, 0, 9 * repeat), ground);
    add_object(scene.assets, ball(5), {.texture = add_patchwork(scene.assets, 64, 64)},
               {.translation = at({5, 10, -20})});
    scene.frames = {{.camera = looking({0, 12, 20}, {0, 5, -40})},
                    {.camera = looking({0, 12, 20}, {0, 5, -40}), .anisotropy = 4}};
    return scene;
}

/// Lines from behind the eye, and points.
GoldenScene strokes() {
    GoldenScene scene{.name = "strokes", .width = 50, .height = 38};
    for (const Stroke stroke : {Stroke::line, Stroke::point}) {
        Surface all;
        for (std::int32_t i = 0; i < 9; ++i) {
            append(all, grid(1, 1, [&](std::int32_t side, std::int32_t end) {
                       const auto sign = [](std::int32_t bit) {
                           return static_cast<std::int8_t>(bit != 0 ? 127 : -127);
                       };
                       if (stroke == Stroke::point)
                           return Vertex{.position = {(i - 4) * unit / 3, i * unit / 9, 0},
                                         .normal = {sign(side), sign(end), 0}};
                       return Vertex{.position = {(i - 4) * unit, -unit, (9 - (30 * end)) * unit},
                                     .normal = {0, 0, sign(side)}};
                   }));
        }
        add_object(scene.assets, all,
                   {.colour = {0, 0, 0, unorm16_one}, .two_sided = true, .unlit = true, .stroke = stroke});
    }
    scene.frames = {{.camera = looking({3, 5, 40}, {})}};
    return scene;
}

GoldenScene supersampled(GoldenScene scene) {
    scene.name += "-supersampled";
    scene.supersample = true;
    return scene;
}

GoldenScene dithered(GoldenScene scene) {
    scene.name += "-rgb565";
    scene.format = Format::rgb565;
    scene.frames.resize(1);
    return scene;
}

}  // namespace

std::string GoldenFrame::line() const { return std::format("{:016x} {}", picture.hash(), name); }

std::vector<GoldenScene> golden_scenes() {
    return {horizon(),
            samplers(),
            balls(),
            layers(),
            carousel(),
            overlay(),
            views(),
            dithered(horizon()),
            dithered(overlay()),
            lamps(),
            stretched(),
            strokes(),
            supersampled(overlay())};
}

std::vector<GoldenFrame> draw_frames(const GoldenScene& scene, RendererConfig config, const Workspace& workspace) {
    config.width = scene.width;
    config.height = scene.height;
    config.format = scene.format;
    config.supersample = scene.supersample;
    Studio studio(scene.assets, config, workspace);
    std::vector<GoldenFrame> drawn;
    for (const Frame& frame : scene.frames) {
        studio.scene().animate(0, frame.time);
        drawn.push_back({scene.name + "-" + std::to_string(drawn.size()), studio.draw(frame), studio.stats()});
    }
    return drawn;
}

}  // namespace multum::test
