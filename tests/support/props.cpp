#include "support/props.hpp"

#include "fixed/vector.hpp"
#include "support/patterns.hpp"
#include "support/studio.hpp"

namespace multum::test {
namespace {

constexpr std::int32_t tenth = unit / 10 / 64 * 64;

Direction direction_of(const Vec3& vector) { return normalised(vector).value(); }

std::array<std::int8_t, 4> to_normal(const Direction& direction) {
    const auto part = [&](std::size_t i) { return static_cast<std::int8_t>(direction[i] / (q30_one / 127)); };
    return {part(0), part(1), part(2), 0};
}

}  // namespace

Vec3 at(const Tenths& place) { return {place[0] * q32_one / 10, place[1] * q32_one / 10, place[2] * q32_one / 10}; }

Quaternion turn(std::int64_t eighths) {
    const auto part = [&](std::int64_t sevenths) {
        return static_cast<Q30>(sevenths * q30_one / (7 * (64 + (eighths * eighths))));
    };
    return {part(32 * eighths), part(48 * eighths), part(96 * eighths), part(7 * (64 - (eighths * eighths)))};
}

Camera looking(const Tenths& eye, const Tenths& target, const Lens& lens) {
    return accepted(Camera::look_at(at(eye), at(target), lens));
}

std::uint32_t add_patchwork(BakedAssets& assets, std::uint32_t width, std::uint32_t height) {
    return add_texture(assets, build_mip_chain(patchwork(width, height, width + height), AlphaUse::weights));
}

Surface panel(const Tenths& corner, const Tenths& across, const Tenths& up, std::int32_t first_uv,
              std::int32_t last_uv) {
    const auto facing = [&](std::size_t j, std::size_t k) { return Q32{(across[j] * up[k]) - (across[k] * up[j])}; };
    const std::array normal = to_normal(direction_of({facing(1, 2), facing(2, 0), facing(0, 1)}));
    return grid(1, 1, [&](std::int32_t column, std::int32_t row) {
        Vertex vertex{.uv = {column == 0 ? first_uv : last_uv, row == 0 ? first_uv : last_uv}, .normal = normal};
        for (std::size_t i = 0; i < 3; ++i)
            vertex.position[i] = (corner[i] + (column * across[i]) + (row * up[i])) * tenth;
        return vertex;
    });
}

Surface ball(std::int32_t cells) {
    Surface surface{.has_uvs = true, .has_colours = true};
    for (std::size_t face = 0; face < 6; ++face) {
        const std::int32_t sign = face < 3 ? 1 : -1;
        append(surface, grid(cells, cells, [&](std::int32_t column, std::int32_t row) {
                   Vec3 on_cube{};
                   on_cube[face % 3] = Q32{sign} * ((2 * column) - cells);
                   on_cube[(face + 1) % 3] = (2 * row) - cells;
                   on_cube[(face + 2) % 3] = Q32{sign} * cells;
                   const Direction outward = direction_of(on_cube);
                   Vertex vertex{.uv = {column * repeat / cells, row * repeat / cells}, .normal = to_normal(outward)};
                   for (std::size_t i = 0; i < 3; ++i) {
                       vertex.position[i] = outward[i] / (q30_one / unit * 64) * 64;
                       vertex.colour[i] = static_cast<std::uint8_t>(215 + (outward[i] / (q30_one / 40)));
                   }
                   vertex.colour[3] = vertex.colour[1];
                   return vertex;
               }));
    }
    return surface;
}

}  // namespace multum::test
