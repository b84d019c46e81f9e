// What the renderer asks of the kernels, which exist once per instruction set.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <multum/renderer.hpp>

#include "deform/vertex_poser.hpp"
#include "raster/cell.hpp"
#include "raster/changes.hpp"
#include "raster/fog_ramp.hpp"
#include "raster/mesh_view.hpp"
#include "raster/orientation.hpp"

namespace multum {

class DrawList;
struct Draw;

struct BoxInView {
    const MeshView* view;
    Bounds bounds;
};

struct PlacedBox {
    Rect pixels;           // the pixels that it may cover; empty if it is out of view
    std::int32_t nearest;  // no depth inside it is higher
    std::int32_t middle;   // w of its centre
    std::int32_t back;     // w of its far side
};

/// Thresholds by the target's row and column, modulo 4. Eight follow each of the first four columns.
using Dither = std::array<std::array<std::uint16_t, 12>, 4>;

/// The band that is being drawn, and where it goes. A band is a whole frame, or one or more strips.
struct Output {
    FormatLayout layout;
    Orientation orientation;  // of the picture
    Rect band;                // in pixels of the picture
    std::int32_t top;         // its first row of the target
    std::byte* pixels;
    std::size_t stride;
    ChangeGrid changes;
    std::array<Dither, 2> dither;  // in 2048ths and in 1024ths

    /// Of a pixel of the target that is in the band.
    [[nodiscard]] std::byte* address(std::int32_t x, std::int32_t y) const {
        return pixels + (static_cast<std::size_t>(y - top) * stride) + (static_cast<std::size_t>(x) * layout.bytes);
    }
};

/// What the tiles of a band share. It is constant while they are drawn.
struct FrameJob {
    const Frame* frame;
    const DrawList* draws;
    Direction sun;  // of unit length
    FogRamp fog;
    std::int32_t width;  // in samples
    std::int32_t height;
    bool supersample;
    Clock clock;
    Output output;
};

/// What shows at a pixel.
struct Picked {
    const Draw* draw;    // null for the background
    std::int32_t depth;  // as in `MeshView`, plus `depth_floor`
};

/// What one thread's tiles add up to.
struct TileStats {
    StageTimes stage_times;
    std::uint32_t redrawn;
};

/// Storing a narrow tile reads this many colours past its last row of blocks.
inline constexpr std::size_t colour_overrun = 128;

/// One thread's working memory. Every piece starts on a cache line.
struct WorkerMemory {
    std::span<std::byte> scratch;   // `BackEnd::scratch_bytes`
    std::span<std::int32_t> depth;  // a cell's width by the tile's height, plus `colour_overrun`
    std::span<Argb> colour;         // likewise
    std::span<std::uint32_t> log;   // any size
};

struct BackEnd {
    /// `place_boxes` works on this many at a time.
    static constexpr std::size_t box_batch = 16;

    std::string_view name;
    std::size_t scratch_bytes;
    /// `margin` is in subpixels.
    void (*place_boxes)(const std::array<BoxInView, box_batch>& boxes, std::int32_t width, std::int32_t height,
                        std::int32_t margin, std::array<PlacedBox, box_batch>& placed);
    PoseVertices pose_vertices;
    void (*draw_tile)(const FrameJob& job, const WorkerMemory& memory, const Tile& tile, TileStats& stats);
    /// `pixel` is a pixel number in the tile.
    Picked (*pick)(const FrameJob& job, const WorkerMemory& memory, const Tile& tile, std::size_t pixel);
};

/// The back end of that name, or the fastest for an empty one; null if this CPU cannot run it.
const BackEnd* find_back_end(std::string_view name);

}  // namespace multum
