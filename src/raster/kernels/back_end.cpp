// Compiled once per instruction set: the kernels' entry points.
#include "raster/back_end.hpp"

#include <new>

#include "raster/kernels/skinning.hpp"
#include "raster/kernels/tile_drawer.hpp"

MULTUM_KERNELS_BEGIN
namespace {

void place_batch(const std::array<BoxInView, BackEnd::box_batch>& boxes, std::int32_t width, std::int32_t height,
                 std::int32_t margin, std::array<PlacedBox, BackEnd::box_batch>& placed) {
    for (std::size_t first = 0; first < boxes.size(); first += lanes) {
        const auto view = [&](std::size_t lane) { return boxes[first + lane].view; };
        const auto gather = [&](const auto& row) MULTUM_LAMBDA { return gather_rows(row); };
        Views views;
        for (std::size_t i = 0; i < 3; ++i)
            views.rows[i] = gather([&](std::size_t lane) { return &view(lane)->rows[i]; });
        const Columns depth = gather([&](std::size_t lane) { return &view(lane)->near; });
        views.near = depth[0];
        views.far = depth[1];
        views.depth_factor = depth[2];
        views.depth_exponent = depth[3];
        views.fixed_divisor = gather([&](std::size_t lane) { return &view(lane)->fixed_divisor; })[0];
        views.perspective = view(0)->fixed_divisor == 0;

        std::array<Aligned<std::int32_t, lanes>, 6> bounds;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            for (std::size_t j = 0; j < 3; ++j) {
                bounds[j][lane] = boxes[first + lane].bounds.centre[j];
                bounds[j + 3][lane] = boxes[first + lane].bounds.half[j];
            }
        }
        const PlacedBoxes result =
            place_boxes(views, {load(bounds[0].data()), load(bounds[1].data()), load(bounds[2].data())},
                        {load(bounds[3].data()), load(bounds[4].data()), load(bounds[5].data())},
                        {width - 1, height - 1}, {0, 0, width, height}, margin);
        Aligned<Row, lanes> pixels;
        Aligned<Row, lanes> depths;
        store_rows(result.pixels, pixels.data());
        store_rows({result.nearest, result.middle, result.back, hn::VecFromMask(d32, result.in_view)}, depths.data());
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const auto [left_edge, top, right_edge, bottom] = pixels[lane];
            const auto [nearest, middle, back, in_view] = depths[lane];
            placed[first + lane] = {{left_edge, top, right_edge & in_view, bottom}, nearest, middle, back};
        }
    }
}

void draw_tile(const FrameJob& job, const WorkerMemory& memory, const Tile& tile, TileStats& stats) {
    (new (memory.scratch.data()) TileDrawer(job, memory, tile))->draw(stats);
}

Picked pick(const FrameJob& job, const WorkerMemory& memory, const Tile& tile, std::size_t pixel) {
    return (new (memory.scratch.data()) TileDrawer(job, memory, tile))->pick(pixel);
}

}  // namespace

extern const BackEnd back_end;
constexpr BackEnd back_end{HWY_STR(MULTUM_BACK_END), sizeof(TileDrawer), place_batch, pose_vertices, draw_tile, pick};

MULTUM_KERNELS_END
