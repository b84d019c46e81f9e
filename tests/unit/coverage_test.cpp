// Triangles that tile the screen cover each pixel exactly once, wherever they are clipped.
#include <doctest/doctest.h>

#include <multum/convert.hpp>

#include "support/pictures.hpp"
#include "support/props.hpp"
#include "support/random.hpp"
#include "support/random_scenes.hpp"
#include "support/studio.hpp"

namespace multum::test::coverage_test {
namespace {

constexpr Argb black = 0;
constexpr Argb grey = 0x808080;
constexpr Argb white = 0xffffff;

/// Over black, one layer gives `grey` and two give more.
constexpr Material veil{.colour = {65535, 65535, 65535, 32896}, .alpha_mode = AlphaMode::blend, .unlit = true};
constexpr Material chalk{.unlit = true};

// Two cells each way. Pixel centres lie on the view axis across, and half a pixel off it down.
constexpr std::uint32_t width = 139;
constexpr std::uint32_t height = 134;

Picture draw(const Surface& surface, const Material& material, const Camera& camera, const Node& node = {}) {
    BakedAssets assets;
    add_object(assets, surface, material, node);
    return Studio(assets, {.width = width, .height = height}).draw({.camera = camera, .background = black});
}

/// Opaque layers cannot be counted by blending, so two random halves of the triangles are drawn apart.
/// A pixel is `grey` if exactly one half covers it.
Picture draw_halves(const Surface& surface, const Camera& camera, Random& random) {
    std::array halves{surface, surface};
    for (Surface& half : halves) half.indices.clear();
    for (std::size_t first = 0; first < surface.indices.size(); first += 3) {
        Surface& half = halves[first < 6 ? first / 3 : random.below(2)];
        for (std::size_t k = 0; k < 3; ++k) half.indices.push_back(surface.indices[first + k]);
    }
    const Painter first = pixels_of(draw(halves[0], chalk, camera));
    const Painter second = pixels_of(draw(halves[1], chalk, camera));
    return paint(width, height,
                 [&](std::uint32_t x, std::uint32_t y) { return first(x, y) == second(x, y) ? first(x, y) : grey; });
}

Picture filled(Argb colour) {
    return paint(width, height, [&](std::uint32_t, std::uint32_t) { return colour; });
}

void check_tiles_screen(const std::string& name, const Surface& surface, const Camera& camera, Random& random) {
    CHECK(mismatch(name + "-blended", draw(surface, veil, camera), filled(grey)) == "");
    CHECK(mismatch(name + "-halves", draw_halves(surface, camera, random), filled(grey)) == "");
    CHECK(mismatch(name + "-opaque", draw(surface, chalk, camera), filled(white)) == "");
}

/// A jittered grid about the screen's centre, whose outermost vertices lie `reach` pixels out.
struct Net {
    std::int32_t cell;  // pixels
    std::int32_t cells;
    std::int32_t reach;
};

constexpr Lens net_perspective{.half_height = height * q32_one / 256};
constexpr Lens net_orthographic{height * q32_one / 64, 0, 8 * q32_one, Projection::orthographic};

/// Each vertex has a depth of its own, and one in two lies on a pixel's centre.
Surface weave(const Net& net, const Lens& lens, Random& random) {
    constexpr std::int32_t pixel = 16;
    return grid(net.cells, net.cells, [&](std::int32_t column, std::int32_t row) {
        const bool centred = random.one_in(2);
        const auto place = [&](std::int32_t line) {
            if (line == 0 || line == net.cells) return (line == 0 ? -pixel : pixel) * net.reach;
            const std::int32_t most = net.cell * pixel / 5;
            const std::int32_t jitter = random.integer(-most, most);
            return ((line - (net.cells / 2)) * net.cell * pixel) + (centred ? jitter / pixel * pixel : jitter);
        };
        const std::int32_t eighths = random.integer(4, 24);
        const std::int32_t step = lens.projection == Projection::perspective ? 64 * eighths : 2048;
        return Vertex{.position = {place(column) * step, (place(row) + (pixel / 2)) * step, -eighths * (unit / 8)}};
    });
}

TEST_CASE("a net of triangles covers each pixel once, with corners on pixel centres and beyond the guard band") {
    Random random(1);
    for (const Lens& lens : {net_perspective, net_orthographic}) {
        for (const Net& net : {Net{1, 30, 75}, Net{3, 40, 90}, Net{7, 24, 100}, Net{20, 8, 4096}, Net{62, 4, 200},
                               Net{9, 6, 4097}, Net{2, 10, 15000}, Net{40, 2, 15000}, Net{0, 1, 9000}}) {
            const std::string name =
                "net-" + std::to_string(net.cell) + (lens == net_perspective ? "" : "-orthographic");
            check_tiles_screen(name, weave(net, lens, random), {.lens = lens}, random);
        }
    }
}

TEST_CASE("the count shows a missing triangle and a doubled one") {
    Random random(2);
    const Camera camera{.lens = net_perspective};
    Surface surface = weave({30, 4, 70}, camera.lens, random);
    SUBCASE("missing") { surface.indices.resize(surface.indices.size() - 3); }
    SUBCASE("doubled") { append(surface, Surface(surface)); }
    CHECK(count_differing(draw(surface, veil, camera), filled(grey)) > 100);
    CHECK(count_differing(draw_halves(surface, camera, random), filled(grey)) > 100);
}

TEST_CASE("a closed room covers each pixel once, though its walls pass through the near plane and behind the eye") {
    Random random(3);
    for (const std::int32_t cells : {1, 1, 1, 2, 2, 3, 6, 14}) {
        Surface room = ball(cells);
        room.has_colours = false;
        std::ranges::reverse(room.indices);
        const auto inside = [&] { return Tenths{random.integer(-5, 5), random.integer(-5, 5), random.integer(-5, 5)}; };
        const Tenths eye = inside();
        const Lens lens{.half_height = random.integer(1, 12) * q32_one / 4,
                        .near = q32_one / random.integer(100, 5000)};
        const std::string name = "room-" + std::to_string(random.bits());
        check_tiles_screen(name, room, looking(eye, inside(), lens), random);
    }
}

/// The plane whose distance is 4 + (x * slope_x + y * slope_y) / 4.
struct Ramp {
    std::int32_t slope_x;
    std::int32_t slope_y;

    [[nodiscard]] Surface surface(std::int32_t cells, std::int32_t reach, Random& random) const {
        const std::int32_t cell = 2 * reach * (unit / 256) / cells;
        return grid(cells, cells, [&](std::int32_t column, std::int32_t row) {
            const auto place = [&](std::int32_t line) {
                return 256 * (((line - (cells / 2)) * cell) + random.integer(-cell / 5, cell / 5));
            };
            const std::int32_t x = place(column);
            const std::int32_t y = place(row);
            return Vertex{.position = {x, y, (-4 * unit) - (x / 4 * slope_x) - (y / 4 * slope_y)}};
        });
    }

    [[nodiscard]] bool shows_at(double x, double y, const Lens& lens) const {
        const double pixel = 2 * from_q32(lens.half_height) / height;
        const double rise = (((x - (width / 2.0)) * slope_x) + (((height / 2.0) - y) * slope_y)) * pixel / 4;
        const double distance = lens.projection == Projection::perspective ? 4 / (1 - rise) : 4 + rise;
        return distance >= from_q32(lens.near) && distance <= from_q32(lens.far);
    }

    /// One layer between the near and far planes. Within a hundredth of a pixel of either, none is right too.
    [[nodiscard]] Picture expected(const Lens& lens, const Painter& drawn) const {
        return paint(width, height, [&](std::uint32_t x, std::uint32_t y) {
            int votes = 0;
            for (const double down : {0.49, 0.51}) {
                for (const double across : {0.49, 0.51}) votes += shows_at(x + across, y + down, lens) ? 1 : 0;
            }
            return votes == 4 || (votes > 0 && drawn(x, y) != black) ? grey : black;
        });
    }
};

TEST_CASE("a ramp covers each pixel between the near and far planes once, and no other") {
    Random random(4);
    for (const Lens& lens : {Lens{q32_one, 5 * q32_one / 2, 9 * q32_one},
                             Lens{3 * q32_one, 5 * q32_one / 2, 6 * q32_one, Projection::orthographic}}) {
        for (const auto& [cells, reach] : {std::pair{2, 80}, {6, 80}, {16, 16}, {40, 12}}) {
            const Ramp ramp{random.integer(-5, 5), random.integer(4, 8)};
            const Surface surface = ramp.surface(cells, reach, random);
            const std::string name = "ramp-" + std::to_string(random.bits());
            for (const Picture& drawn :
                 {draw(surface, veil, {.lens = lens}), draw_halves(surface, {.lens = lens}, random)}) {
                CHECK(mismatch(name, drawn, ramp.expected(lens, pixels_of(drawn))) == "");
                CHECK(count_differing(drawn, filled(black)) > 2000);
                CHECK(count_differing(drawn, filled(grey)) > 2000);
            }
        }
    }
}

TEST_CASE("a picture matches the middle of a wider one") {
    constexpr std::uint32_t side = 64;
    std::uint32_t seed = 0;
    for (const Shape shape : {Shape::tiny, Shape::medium, Shape::huge, Shape::clipped, Shape::ground}) {
        for (const AlphaMode alpha_mode : {AlphaMode::opaque, AlphaMode::cutout, AlphaMode::blend}) {
            RandomScene made =
                random_scene({.shape = shape, .alpha_mode = alpha_mode, .width = 100, .height = 100}, ++seed);
            made.frame.camera.lens.half_height = q32_one / 2;
            const BakedAssets assets = bake(made.scene, {.build_levels = false});
            const Picture narrow = Studio(assets, {.width = side, .height = side}).draw(made.frame);

            // Both margins are whole cells, so that the pixels share their mip levels and planes alike.
            made.frame.camera.lens.half_height *= 5;
            const Painter wide = pixels_of(Studio(assets, {.width = 9 * side, .height = 5 * side}).draw(made.frame));
            const Picture crop = paint(
                side, side, [&](std::uint32_t x, std::uint32_t y) { return wide(x + (4 * side), y + (2 * side)); });
            CHECK(mismatch("crop-" + std::to_string(seed), narrow, crop) == "");
        }
    }
}

}  // namespace
}  // namespace multum::test::coverage_test
