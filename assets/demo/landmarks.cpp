// The church and the windmill.
#include "demo/buildings.hpp"
#include "demo/facades.hpp"

namespace multum::demo {
namespace {

struct Ring {
    float radius = 0;
    float height = 0;
};

/// Adds a band around a vertical axis, with `repeats` of its texture.
void add_band(source::Geometry& geometry, int sides, Vec foot, Ring low, Ring high, source::Float2 repeats) {
    add_sheet(geometry, {sides, 1}, [&](float u, float v) {
        const Ring ring = v == 0 ? low : high;
        return Vertex{foot + (compass(u) * ring.radius) + (up * ring.height), {u * repeats[0], (1 - v) * repeats[1]}};
    });
}

void add_dome(const Stage& stage, source::Geometry& geometry, Vec foot, float radius) {
    add_sheet(geometry, {stage.segments(128), stage.segments(40)}, [&](float u, float v) {
        const float rib = ramp(0.75F, 1, std::cos(8 * tau * u));
        const float girth = v < 1 ? std::cos(v * pi / 2) * (1 + (0.04F * rib)) : 0;
        return Vertex{foot + (((compass(u) * girth) + (up * (1.2F * std::sin(v * pi / 2)))) * radius),
                      {10 * u, -3 * v}};
    });
}

/// Canvas on a wooden lattice, beside a spar along u = 0.
std::uint32_t sail_image(Stage& stage) {
    return stage.image({128, 384}, [](float u, float v) {
        const bool on_blade = v > 0.2F;
        const bool on_wood = u < 0.14F || (on_blade && (fraction(v * 10) > 0.84F || u > 0.93F));
        const bool on_canvas = on_blade && u < 0.72F;
        return Paint{on_wood ? rgb(0x8c6440) : rgb(0xfff8e8), on_wood || on_canvas ? 1.0F : 0.0F};
    });
}

void add_sails(Stage& stage, std::uint32_t tower) {
    source::Geometry sails;
    for (const Vec along : {Vec{1, 0, 0}, up, Vec{-1, 0, 0}, up * -1}) {
        add_sheet(sails, {1, 1}, [&](float u, float v) {
            return Vertex{(along * (6.8F * v)) + (cross(along, {0, 0, 1}) * ((1.8F * u) - 0.12F)) - Vec{0, 0, 0.2F * u},
                          {u, v}};
        });
    }
    const std::uint32_t material = stage.material(
        {.image = sail_image(stage), .sampler = clamped, .alpha_mode = AlphaMode::cutout, .two_sided = true});
    const std::uint32_t mesh = stage.mesh("sails", {{stage.geometry(std::move(sails)), material}});
    const std::uint32_t hub = stage.node({.name = "sails", .parent = tower, .translation{0, 9.4, 3.3}, .mesh = mesh});
    stage.animate(hub, Property::rotation, [](float share) {
        const float half_angle = pi * (0.1F + (2 * share));
        return std::vector{0.0F, 0.0F, std::sin(half_angle), std::cos(half_angle)};
    });
}

}  // namespace

void add_church(Stage& stage, const BuildingMaterials& materials, Vec site) {
    source::Geometry arches;
    source::Geometry roof;
    source::Geometry stone;
    source::Geometry trim;
    const auto add_tier = [&](Vec foot, Vec size) {
        add_walls(arches, foot, size, 4.2F, 1);
        add_box(trim, foot + (up * size.y), {size.x + 0.8F, 0.4F, size.z + 0.8F}, 1);
    };
    add_box(stone, up * -5, {14, 5, 22}, 3);
    add_tier({}, {12.6F, 11, 21});
    add_roof(stage, roof, up * 11.4F, {13.6F, 3.2F, 22});

    constexpr Vec porch{0, 0, 11};
    add_box(stone, porch - (up * 5), {5.6F, 5, 3.6F}, 3);
    add_tier(porch - (up * 1.6F), {5, 7, 3});
    add_roof(stage, roof, porch + (up * 5.8F), {6, 1.2F, 4});

    constexpr Vec drum{0, 12, 0};
    add_band(arches, 32, drum, {5, 0}, {5, 7}, {8, 1});
    add_band(trim, 32, drum, {5, 6.6F}, {5.6F, 7.2F}, {});
    add_band(trim, 32, drum, {5.6F, 7.2F}, {4.8F, 7.5F}, {});
    add_dome(stage, roof, drum + (up * 7.3F), 5.1F);
    add_band(arches, 12, drum, {1, 13}, {1, 15.6F}, {6, 1});
    add_band(trim, 12, drum, {1.3F, 15.5F}, {0, 17.4F}, {});

    constexpr Vec tower{-10, 0, 7};
    add_box(stone, tower - (up * 5), {5.2F, 21, 5.2F}, 3.5F);
    add_box(trim, tower + (up * 16), {5.8F, 0.4F, 5.8F}, 1);
    add_tier(tower + (up * 16.4F), {4.8F, 6, 4.8F});
    add_tier(tower + (up * 22.8F), {4.4F, 5.6F, 4.4F});
    add_roof(stage, roof, tower + (up * 28.8F), {5.2F, 5.5F, 5.2F});

    stage.place(stage.mesh("church", {{stage.geometry(std::move(arches)), stage.material({.image = arch_image(stage)})},
                                      {stage.geometry(std::move(roof)), materials.roof},
                                      {stage.geometry(std::move(stone)), materials.masonry},
                                      {stage.geometry(std::move(trim)), materials.whitewash}}),
                {site});
}

void add_windmill(Stage& stage, const BuildingMaterials& materials, Vec site) {
    const int sides = stage.segments(48);
    source::Geometry stone;
    add_band(stone, sides, {}, {3.1F, -2}, {2.2F, 9}, {6, 4});
    source::Geometry roof;
    add_band(roof, sides, {}, {2.7F, 8.9F}, {0, 11.8F}, {5, 1});
    source::Geometry wood;
    add_box(wood, {0, 9.2F, 2.4F}, {0.4F, 0.4F, 2.2F}, 1);
    add_box(wood, {0, -0.5F, 2.6F}, {1.1F, 2.7F, 0.8F}, 1);
    add_box(wood, {0, 5, 2.2F}, {0.6F, 0.9F, 0.7F}, 1);
    const std::uint32_t mesh = stage.mesh(
        "windmill", {{stage.geometry(std::move(stone)), materials.masonry},
                     {stage.geometry(std::move(roof)), materials.roof},
                     {stage.geometry(std::move(wood)), stage.material({.colour = to_linear(rgb(0x60442c))})}});
    add_sails(stage, stage.place(mesh, {site, -0.13F}));
}

}  // namespace multum::demo
