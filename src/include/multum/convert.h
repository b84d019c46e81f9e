/* Between floating point and the fixed-point formats of multum.h, which includes this. They need no maths library.
 * Each rounds to the nearest, saturates, and reads NaN as 0. */
#ifndef MULTUM_CONVERT_H
#define MULTUM_CONVERT_H

#include <multum/multum.h>

/* NOLINTBEGIN(modernize-*, readability-implicit-bool-conversion, bugprone-incorrect-roundings) */

static inline int64_t multum_round(double value) {
    const double limit = 2305843009213693952.0; /* 2^61, the range that the core computes in */
    if (value > -limit && value < limit) return (int64_t)(value < 0 ? value - 0.5 : value + 0.5);
    if (value >= limit) return (int64_t)limit;
    return value <= -limit ? -(int64_t)limit : 0;
}

static inline multum_q32 multum_to_q32(double value) { return multum_round(value * 4294967296.0); }
static inline double multum_from_q32(multum_q32 value) { return (double)value / 4294967296.0; }
static inline multum_micros multum_to_micros(double seconds) { return multum_round(seconds * 1e6); }

/* Saturates at +-1. */
static inline multum_q30 multum_to_q30(double value) {
    const int64_t rounded = multum_round(value * MULTUM_Q30_ONE);
    if (rounded > MULTUM_Q30_ONE) return MULTUM_Q30_ONE;
    return rounded < -MULTUM_Q30_ONE ? -MULTUM_Q30_ONE : (multum_q30)rounded;
}

static inline uint16_t multum_to_unorm16(double value) {
    return (uint16_t)(value > 0 ? multum_round((value < 1 ? value : 1) * 65535) : 0);
}

static inline multum_vec3 multum_to_vec3(double x, double y, double z) {
    const multum_vec3 vector = {multum_to_q32(x), multum_to_q32(y), multum_to_q32(z)};
    return vector;
}

/* For suns and normals, which may have any length: the largest component becomes 1. */
static inline multum_direction multum_to_direction(double x, double y, double z) {
    const double sides[6] = {x, -x, y, -y, z, -z};
    double largest = 1e-300;
    for (int i = 0; i < 6; ++i) largest = sides[i] > largest ? sides[i] : largest;
    const multum_direction direction = {multum_to_q30(x / largest), multum_to_q30(y / largest),
                                        multum_to_q30(z / largest)};
    return direction;
}

/* Anticlockwise, as seen from where the axis points. */
static inline multum_quaternion multum_to_rotation(double x, double y, double z, double degrees) {
    return multum_rotation_about(multum_to_vec3(x, y, z), multum_to_q32(degrees));
}

/* At a point, unturned and at its own size. */
static inline multum_placement multum_at(double x, double y, double z) {
    const multum_placement placement = {
        multum_to_vec3(x, y, z), {0, 0, 0, MULTUM_Q30_ONE}, {MULTUM_Q32_ONE, MULTUM_Q32_ONE, MULTUM_Q32_ONE}};
    return placement;
}

/* `degrees` is the vertical field of view. A far plane of 0 means none. */
static inline multum_lens multum_perspective_lens(double degrees, double near_plane, double far_plane) {
    const multum_lens lens = {multum_half_height_of(multum_to_q32(degrees)), multum_to_q32(near_plane),
                              multum_to_q32(far_plane), MULTUM_PERSPECTIVE, 0};
    return lens;
}

static inline multum_lens multum_orthographic_lens(double half_height, double near_plane, double far_plane) {
    const multum_lens lens = {multum_to_q32(half_height), multum_to_q32(near_plane), multum_to_q32(far_plane),
                              MULTUM_ORTHOGRAPHIC, 0};
    return lens;
}

/* NOLINTEND(modernize-*, readability-implicit-bool-conversion, bugprone-incorrect-roundings) */

#endif
