#include "demo/buildings.hpp"
#include "demo/facades.hpp"
#include "demo/finishes.hpp"

namespace multum::demo {
namespace {

constexpr float tile_width = 0.36F;
constexpr float tile_length = 0.5F;

constexpr std::array<HouseStyle, 5> styles{{{rgb(0xfff4dc), rgb(0x4080b0), 2},
                                            {rgb(0xffd88c), rgb(0x4c7c50), 3},
                                            {rgb(0xfcc0a0), rgb(0x6c8c84), 2},
                                            {rgb(0xffeac8), rgb(0x8c5434), 3},
                                            {rgb(0xffe4ac), rgb(0x5c98a0), 2}}};
constexpr std::array<Vec, 3> plans{{{9, 0, 6}, {6, 0, 9}, {6, 0, 6}}};

}  // namespace

BuildingMaterials make_building_materials(Stage& stage) {
    return {stage.material({.image = masonry_image(stage)}), stage.material({.image = roof_image(stage)}),
            stage.material({.colour = to_linear(rgb(0xf8eed8))})};
}

void add_roof(const Stage& stage, source::Geometry& geometry, Vec foot, Vec size) {
    const float run = std::min(size.x, size.z) / 2;
    for (const Vec outward : {Vec{0, 0, 1}, Vec{1, 0, 0}, Vec{0, 0, -1}, Vec{-1, 0, 0}}) {
        const float width = length(cross(up, outward) * size);
        const float reach = length(outward * size) / 2;
        const auto vertex_at = [&](float across, float inset, float lift) {
            const float slope_distance = inset * length(run, size.y) / run;
            return Vertex{foot + turned({across, (size.y * inset / run) + lift, reach - inset}, outward),
                          {across / (tile_width * roof_tiles), -slope_distance / (tile_length * roof_tiles)}};
        };
        const int rows = stage.segments(12);
        add_sheet(geometry, {stage.segments(whole(4 * width / tile_width)), rows}, [&](float u, float v) {
            // An open border is never simplified, so the first and last rows gather at the slope's corners.
            if (v == 0 || v == 1) {
                return vertex_at(std::copysign((width / 2) - (v * run), u - 0.5F), v * run, 0);
            }
            const float across = (u - 0.5F) * width;
            const float climb = (v - ratio(1, rows)) / ratio(rows - 2, rows);
            const float barrel = std::abs(std::sin(pi * across / tile_width));
            return vertex_at(across, climb * std::min(run, (width / 2) - std::abs(across)), 0.005F + (0.04F * barrel));
        });
    }
}

std::vector<House> make_houses(Stage& stage, const BuildingMaterials& materials) {
    std::vector<std::uint32_t> facades;
    facades.reserve(styles.size());
    for (const HouseStyle& style : styles) {
        facades.push_back(stage.material({.image = house_image(stage, style), .sampler{.wrap_v = Wrap::clamp}}));
    }
    std::vector<House> houses;
    for (const Vec plan : plans) {
        for (const int storeys : {2, 3}) {
            const Vec eaves = up * (storey_height * static_cast<float>(storeys));
            source::Geometry walls;
            add_walls(walls, {}, plan + eaves, 2 * bay_width, 1);
            source::Geometry roof;
            add_roof(stage, roof, eaves + (up * 0.14F), plan + Vec{1.2F, 2, 1.2F});
            add_box(roof, eaves + Vec{1.3F, 2.3F, -1}, {0.9F, 0.14F, 0.9F}, 3);
            source::Geometry stone;
            add_box(stone, up * -4, plan + Vec{0.2F, 4.05F, 0.2F}, 3);
            source::Geometry trim;
            add_box(trim, eaves, plan + Vec{1.1F, 0.14F, 1.1F}, 1);
            add_walls(trim, eaves + Vec{1.3F, 0, -1}, {0.6F, 2.3F, 0.6F}, 1, 1);
            std::vector<source::Primitive> parts{{stage.geometry(std::move(roof)), materials.roof},
                                                 {stage.geometry(std::move(stone)), materials.masonry},
                                                 {stage.geometry(std::move(trim)), materials.whitewash},
                                                 {stage.geometry(std::move(walls)), none}};
            for (std::size_t style = 0; style < styles.size(); ++style) {
                if (styles[style].storeys == storeys) {
                    parts.back().material = facades[style];
                    houses.push_back({stage.mesh("house", parts), 0.45F * length(plan)});
                }
            }
        }
    }
    return houses;
}

}  // namespace multum::demo
