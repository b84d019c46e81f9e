#include "demo/land.hpp"

namespace multum::demo {

float Field::depth(Vec world) const {
    const Vec local = to_local(world);
    return std::min(half_width - std::abs(local.x), half_length - std::abs(local.z));
}

Vec road_at(float z) {
    return {8 * std::sin((z - road_end) / 22), 1.1F + (12 * ramp(40, -70, z)) + (3 * ramp(50, 120, z)), z};
}

float road_distance(Vec point) {
    const Vec centre = road_at(std::max(point.z, road_end));
    return length(point.x - centre.x, point.z - centre.z);
}

float lake_distance(Vec point) {
    const Vec offset = point - lake_centre;
    return length(offset.x / lake_radii.x, offset.z / lake_radii.z);
}

float village_share(Vec point) { return ramp(1.1F, 0.8F, length(point.x / 42, (point.z + 38) / 38)); }

float Land::valley_height(Vec point) const {
    const float floor = road_at(point.z).y;
    const float sides = (17 * ramp(20, 120, point.x)) + (19 * ramp(-55, -125, point.x));
    const float knoll = 4.5F * ramp(30, 2, length(point.x - windmill_site.x, point.z - windmill_site.z));
    const float swell = noise_.fractal(point.x / 42, point.z / 42, 3) * (0.5F + (0.12F * sides));
    const float shore = lake_distance(point) + (0.1F * noise_.fractal(point.x / 14, point.z / 14, 3));
    const float dry = std::max(floor + sides + knoll + swell, 0.6F);
    const float open = mix(std::min((shore - 1) * 6, 0.8F), dry, ramp(0.98F, 1.6F, shore));
    // The bed lies well under the paving, so that coarse levels of the ground stay under it too.
    const float distance = road_distance(point);
    const float bed = floor - 0.05F - (0.4F * ramp(road_half_width + 0.3F, road_half_width - 1, distance));
    return mix(bed, open, ramp(road_half_width + 1, road_half_width + 8, distance));
}

float Land::mountain_height(Vec point) const {
    const float distance = length(point.x, point.z);
    if (distance < valley_reach) {
        return 0;
    }
    const float hills =
        ramp(110, 330, distance) * (14 + (24 * noise_.fork(1).fractal(point.x / 190, point.z / 190, 3)));
    const float range = ramp(380, 1250, distance);
    return hills + (range * 330 * noise_.fork(2).ridges(point.x / 620, point.z / 620, 8));
}

Vec Land::on_ground(Vec point) const {
    const float far = ramp(150, 260, length(point.x, point.z));
    const float base = far < 1 ? mix(valley_height(point), 12.0F, far) : 12;
    return {point.x, base + mountain_height(point), point.z};
}

Colour Land::meadow(Vec point) const {
    const float dryness = noise_.fork(3).fractal(point.x / 26, point.z / 26, 4);
    return mix(mix(rgb(0x568238), rgb(0x7e9c46), ramp(-0.7F, 0.1F, dryness)), rgb(0xa8a860), ramp(0.1F, 0.9F, dryness));
}

float sun_on(Vec normal) {
    const Vec sun = toward_sun();
    return std::min(std::max(dot(normal, sun), 0.0F) / sun.y, 1.15F);
}

}  // namespace multum::demo
