#include "raster/mesh_view.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "fixed/linear.hpp"
#include "fixed/scalar.hpp"
#include "raster/wide_vector.hpp"

namespace multum {
namespace {

/// The near plane stays this many clip units out, since nearer vertices would round by whole pixels.
constexpr std::int64_t least_near = 1024;

std::int32_t to_32_bits(std::int64_t value) {
    constexpr std::int64_t limit = std::numeric_limits<std::int32_t>::max();
    return static_cast<std::int32_t>(std::clamp(value, -limit, limit));
}

/// A positive value as `mantissa * 2^(bits - 31)`.
struct Normalised {
    int bits;
    std::int32_t mantissa;

    explicit Normalised(std::int64_t value)
        : bits(magnitude_bits(value)), mantissa(static_cast<std::int32_t>(scaled(value, 31 - bits))) {}
};

void set_depth_range(MeshView& view, const Lens& lens) {
    const int to_units = -32 - view.w_exponent;
    view.near = to_32_bits(scaled_saturating(lens.near, to_units));
    view.far = to_32_bits(scaled_saturating(lens.far, to_units));
    int exponent = 0;
    if (lens.projection == Projection::orthographic) {
        const Normalised range(lens.far - lens.near);
        view.depth_factor = static_cast<std::int32_t>((std::int64_t{1} << 60) / range.mantissa);
        exponent = view.w_exponent + 64 - range.bits;
    } else {
        const Normalised near(lens.near);
        view.near = to_32_bits(std::max(view.near + std::int64_t{1}, least_near));
        if (lens.far == 0) view.far = std::numeric_limits<std::int32_t>::max();
        view.depth_factor = near.mantissa;
        exponent = near.bits - 63 - view.w_exponent;
    }
    view.depth_exponent = std::clamp(exponent, -90, 30);
}

Narrow3 column(const std::array<Narrow3, 3>& rows, std::size_t j) { return {rows[0][j], rows[1][j], rows[2][j]}; }

}  // namespace

CameraView::CameraView(const Camera& camera, std::uint32_t height) : eye(camera.eye), rows{}, lens(camera.lens) {
    const Normalised half_height(lens.half_height);
    const int height_bits = magnitude_bits(height);
    const std::int64_t zoom = (std::int64_t{height} << (60 - height_bits)) / half_height.mantissa;
    for (std::size_t k = 0; k < 3; ++k) {
        rows[0][k] = static_cast<Q30>((camera.right[k] * zoom) >> 30);
        rows[1][k] = static_cast<Q30>((-camera.up[k] * zoom) >> 30);
        rows[2][k] = -camera.back[k];
    }
    const int exponent = height_bits + 2 - guard_band_bits - half_height.bits;
    exponents = {exponent, exponent, -30};
}

MeshView view_mesh(const CameraView& camera, const Affine& world, const Mesh& mesh) {
    const Vec3 offset = difference(world * mesh.centre, camera.eye);
    const int offset_bits = magnitude_bits(offset[0], offset[1], offset[2]);
    const Narrow3 centre = narrowed(offset, 30 - offset_bits);

    // Each row's reach to a corner of mesh space, and its offset, on one scale with room for their sum.
    const int reach_exponent = world.linear.exponent + mesh.exponent + mesh_coordinate_bits;
    const int centre_exponent = offset_bits - 62;
    const int common = std::max(reach_exponent, centre_exponent) + 2;
    const int reach_shift = std::min(common - reach_exponent, 63);
    const int centre_shift = std::min(common - centre_exponent, 63);
    std::array<std::array<std::int64_t, 4>, 3> terms;
    std::array<int, 3> tops;  // each clip coordinate is below 2^top
    for (std::size_t i = 0; i < 3; ++i) {
        terms[i][3] = dot(camera.rows[i], centre) >> centre_shift;
        std::int64_t bound = std::abs(terms[i][3]);
        for (std::size_t j = 0; j < 3; ++j) {
            terms[i][j] = dot(camera.rows[i], column(world.linear.rows, j)) >> reach_shift;
            bound += std::abs(terms[i][j]);
        }
        tops[i] = magnitude_bits(bound + (bound >> 10)) + common + camera.exponents[i];
    }

    MeshView view{};
    int side_exponent = std::max(tops[0], tops[1]) - 30;
    if (camera.lens.projection == Projection::orthographic) {
        side_exponent = std::max(side_exponent, -29);
        view.fixed_divisor = static_cast<std::int32_t>(std::max<std::int64_t>(scaled(1, -side_exponent), 1));
        view.w_exponent = std::max(tops[2], magnitude_bits(camera.lens.near, camera.lens.far) - 32) - 30;
    } else {
        side_exponent = view.w_exponent = std::max(side_exponent, tops[2] - 30);
    }
    for (std::size_t i = 0; i < 3; ++i) {
        const int shift = common + camera.exponents[i] - (i < 2 ? side_exponent : view.w_exponent);
        for (std::size_t j = 0; j < 4; ++j) {
            view.rows[i][j] = static_cast<std::int32_t>(scaled(terms[i][j], j < 3 ? shift + 1 : shift));
        }
    }
    set_depth_range(view, camera.lens);
    return view;
}

bool reverses_winding(const Linear& linear) {
    const std::array<Narrow3, 1> normal = narrowed<30>(std::array<Wide3, 1>{cross(linear.rows[1], linear.rows[2])});
    return dot(linear.rows[0], normal[0]) < 0;
}

std::array<std::int32_t, 3> eye_in_mesh(const MeshView& view) {
    std::array<Narrow3, 3> rows;
    for (std::size_t i = 0; i < 3; ++i) rows[i] = {view.rows[i][0] / 2, view.rows[i][1] / 2, view.rows[i][2] / 2};
    const std::array<Narrow3, 3> inverse = cofactors(rows);
    const std::int64_t determinant = dot(rows[0], inverse[0]);

    // The point where x, y and w are all 0; or the direction in which only w changes, and falls.
    const bool orthographic = view.fixed_divisor != 0;
    const Narrow3 offset = orthographic ? Narrow3{0, 0, 1} : Narrow3{view.rows[0][3], view.rows[1][3], view.rows[2][3]};
    const Wide3 away{dot(offset, column(inverse, 0)), dot(offset, column(inverse, 1)), dot(offset, column(inverse, 2))};
    const std::int64_t size = orthographic ? 0 : std::abs(determinant);
    const int bits = magnitude_bits(away[0], away[1], away[2], size);
    const std::int64_t divisor = std::max(scaled(size, 30 - bits), std::int64_t{1} << 22);
    std::array<std::int32_t, 3> eye;
    for (std::size_t j = 0; j < 3; ++j) {
        eye[j] = static_cast<std::int32_t>(scaled(away[j], 44 - bits) / (determinant < 0 ? divisor : -divisor));
    }
    return eye;
}

SunInMesh sun_in_mesh(const Linear& world, const Direction& sun) {
    const std::array<Narrow3, 3> axes{column(world.rows, 0), column(world.rows, 1), column(world.rows, 2)};
    const std::int64_t length = dot(axes[0], axes[0]);
    const int unevenness = magnitude_bits(dot(axes[1], axes[1]) - length, dot(axes[2], axes[2]) - length,
                                          dot(axes[0], axes[1]), dot(axes[1], axes[2]), dot(axes[2], axes[0]));
    SunInMesh result{
        .keeps_angles = unevenness < magnitude_bits(length) - 8, .direction = sun, .world_from_normal = {}};
    if (result.keeps_angles) {
        const std::int64_t inverse_length = (std::int64_t{1} << 59) / square_root(static_cast<std::uint64_t>(length));
        for (std::size_t j = 0; j < 3; ++j) {
            result.direction[j] = static_cast<Q30>(((dot(axes[j], sun) >> 30) * inverse_length) >> 29);
        }
        return result;
    }
    result.world_from_normal = world_from_normal(world);
    return result;
}

std::array<std::array<std::int32_t, 3>, 3> world_from_normal(const Linear& world) {
    std::array<Narrow3, 3> inverse = cofactors(world.rows);
    const std::int32_t divisor = dot(world.rows[0], inverse[0]) < 0 ? -(1 << 15) : 1 << 15;
    for (Narrow3& row : inverse) {
        for (std::int32_t& entry : row) entry /= divisor;
    }
    return inverse;
}

}  // namespace multum
