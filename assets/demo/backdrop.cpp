// Four sectors of land, whose cells grow with distance. Light and haze are baked in.
#include "demo/scenery.hpp"

namespace multum::demo {
namespace {

constexpr float backdrop_reach = 1600;
constexpr int wedges = 3;  // to a sector, so that most are out of view

/// u runs along one edge of the valley, and v from just inside that edge to a circle at `backdrop_reach`.
Vec sector_point(Vec outward, float u, float v) {
    const Vec edge = turned({1 - (2 * u), 0, 1}, outward);
    constexpr float start = valley_reach - 1;
    return mix(edge, unit(edge), v) * (start * std::pow(backdrop_reach / start, v));
}

Colour hazed(Colour colour, Vec point) {
    const float share = 1 - std::exp(-std::max(length(point) - 110, 0.0F) / 900);
    return mix(colour, mix(haze, rgb(0x8cacdc), ramp(0, 130, point.y)), share);
}

/// Above 0 in the woods.
float woodland(const Noise& noise, Vec point) {
    return noise.fractal(point.x / 75, point.z / 75, 4) + mix(-0.15F, 0.7F, ramp(200, 600, length(point)));
}

Colour cover(const Land& land, const Noise& noise, Vec point, Vec normal) {
    const float distance = length(point);
    const float rough = noise.fork(1).fractal(point.x / 22, point.z / 22, 3);
    const Vec plot = turned(point, {0.45F, 0, 0.89F});
    const float crop = noise.cell(whole(plot.x / 46), whole(plot.z / 34));
    const Colour field = crop < 0.3F ? rgb(0xd2b860) : mix(rgb(0x668c3a), rgb(0xa4ac50), crop);
    Colour colour = mix(land.meadow(point), field, 0.8F * ramp(130, 170, distance));
    const Colour canopy = rgb(0x3c6232) * (1 + (0.3F * noise.smooth(point.x / 4, point.z / 4)));
    colour = mix(colour, canopy, ramp(0, 0.12F, woodland(noise, point)) * ramp(105, 135, distance));
    const float track = ramp(road_half_width + 1, road_half_width - 1, road_distance(point));
    colour = mix(colour, rgb(0xb4a894), track * ramp(260, 200, distance));
    const float altitude = point.y + (22 * rough);
    colour = mix(colour, rgb(0xa39a90) * (1 + (0.15F * rough)), ramp(125, 185, altitude + (110 * (0.8F - normal.y))));
    return mix(colour, white * 1.3F, ramp(205, 225, altitude + (90 * (normal.y - 0.7F))));
}

source::Image paint_sector(Size size, Vec outward, const Land& land, const Noise& noise) {
    std::vector<Vec> points;
    for (int row = 0; row <= size.height; ++row) {
        for (int column = 0; column <= size.width; ++column) {
            points.push_back(land.on_ground(sector_point(outward, ratio(column, size.width), ratio(row, size.height))));
        }
    }
    return paint(size, [&](float u, float v) {
        const int pitch = size.width + 1;
        const int index =
            (whole(v * static_cast<float>(size.height)) * pitch) + whole(u * static_cast<float>(size.width));
        const Vec point = points[index];
        const Vec normal = unit(cross(points[index + 1] - point, points[index + pitch] - point));
        return Paint{hazed(cover(land, noise, point, normal) * daylight(sun_on(normal)), point)};
    });
}

/// Plain blobs that carry the valley's trees on into the nearer hills, between two values of a sector's u.
source::Geometry far_trees(Vec outward, float low_u, float high_u, const Land& land, const Noise& noise,
                           Random& random) {
    source::Geometry trees;
    for (int attempt = 0; attempt < 60; ++attempt) {
        const float u = random.between(low_u, high_u);
        const Vec foot = land.on_ground(sector_point(outward, u, random.between(0.06F, 0.38F)));
        if (woodland(noise, foot) < random.between(-0.15F, 0.1F)) {
            continue;
        }
        const Vec radii = (attempt % 5 == 0 ? Vec{0.4F, 1.9F, 0.4F} : Vec{1, 0.85F, 1}) * random.between(2.2F, 3.8F);
        const Colour leaves = mix(rgb(0x3c6230), rgb(0x6c8a3a), random.between(0, 1));
        add_ball(trees, 4, up, [&](Vec direction, source::Float2 /*uv*/) {
            const Vec point = foot + ((direction + (up * 0.7F)) * radii) + (random.direction() * (0.2F * radii.x));
            return Vertex{point, {}, hazed(leaves * daylight(0.9F * sun_on(direction)), point)};
        });
    }
    trees.uvs.clear();
    return trees;
}

}  // namespace

void add_backdrop(Stage& stage, const Land& land) {
    const Noise noise = stage.noise("backdrop");
    Random random(noise);
    const std::uint32_t plain = stage.material({.unlit = true});
    for (const Vec outward : {Vec{0, 0, -1}, Vec{1, 0, 0}, Vec{0, 0, 1}, Vec{-1, 0, 0}}) {
        // The first frame looks along -Z.
        const int side = stage.texels(outward.z < 0 ? 900 : 450);
        const std::uint32_t image = stage.image([=] { return paint_sector({side, side}, outward, land, noise); });
        const std::uint32_t material = stage.material({.image = image, .sampler = clamped, .unlit = true});
        for (int wedge = 0; wedge < wedges; ++wedge) {
            const float low_u = ratio(wedge, wedges);
            const float high_u = ratio(wedge + 1, wedges);
            for (const float low_v : {0.0F, 0.5F}) {
                source::Geometry piece;
                add_sheet(
                    piece, {stage.segments(22), stage.segments(low_v == 0 ? 12 : 24)}, [&](float across, float away) {
                        const float u = std::lerp(low_u, high_u, across);
                        const float v = low_v + (away / 2);
                        // The inner edge is tucked under the valley's ground.
                        return Vertex{land.on_ground(sector_point(outward, u, v)) - (up * (v == 0 ? 0.6F : 0)), {u, v}};
                    });
                piece.colours.clear();
                stage.place_once("mountains", std::move(piece), material);
            }
            stage.place_once("woods", far_trees(outward, low_u, high_u, land, noise, random), plain);
        }
    }
}

}  // namespace multum::demo
