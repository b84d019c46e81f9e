// The parallel part of a frame: cuts it into bands and tiles, has threads draw them, and hands them to the sink.
#pragma once

#include <atomic>

#include "fixed/arena.hpp"
#include "raster/back_end.hpp"

namespace multum {

/// What is wrong with a config, if anything.
std::optional<Error> check(const RendererConfig& config);

/// Samples across a pixel.
constexpr std::uint32_t samples_across(const RendererConfig& config) { return config.supersample ? 2 : 1; }

class Tiler {
public:
    /// `config` has passed `check`. Each thread gets `log_bytes` of visibility log; any amount gives the same pixels.
    Tiler(const RendererConfig& config, std::size_t log_bytes, Arena& arena);

    /// With the choices made that were left open.
    [[nodiscard]] const RendererConfig& config() const { return config_; }
    [[nodiscard]] const BackEnd& back_end() const { return *back_end_; }
    /// With this much log for each thread, ordinary scenes take one pass.
    [[nodiscard]] std::size_t ample_log_bytes() const;

    /// What keeps a target from taking a picture of this size, if anything.
    [[nodiscard]] std::optional<Error> check(const Target& target, std::uint32_t width, std::uint32_t height) const;

    /// Draws a picture of this size in pixels, which has passed `check`, and adds to the tiles' part of `stats`.
    void draw(const DrawList& draws, const Frame& frame, std::uint32_t width, std::uint32_t height,
              const Target& target, FrameStats& stats);

    /// The nearest draw that shows at a pixel of the last picture. Its list and its frame must still be as they were.
    Picked pick(std::uint32_t x, std::uint32_t y);

private:
    struct Worker {
        WorkerMemory memory;
        TileStats stats;
    };

    /// A target's rows for one picture.
    struct Rows {
        std::size_t bytes;
        std::size_t stride;
        std::size_t per_strip;
        std::size_t strips;  // that it has room for
    };

    [[nodiscard]] Rows rows_of(const Target& target, std::uint32_t width, std::uint32_t height) const;
    [[nodiscard]] Tile tile_at(const Rect& area) const;
    void draw_band();
    void draw_tiles(std::uint32_t worker);
    std::byte* strip_in(const Target& target, const Rows& rows);
    void hand_over(const Target& target, const Rows& rows);
    void send(const Rect& rect, const Target& target, const Rows& rows);

    RendererConfig config_;
    const BackEnd* back_end_;
    std::span<Worker> workers_;
    std::span<std::uint64_t> hashes_;  // for `ChangeGrid`, band after band
    std::span<std::byte> band_;        // empty if a band is one strip, which is then drawn in place
    std::size_t next_strip_ = 0;       // the place in the target whose turn it is

    FrameJob job_{};
    Rect area_{};  // the band's whole blocks, in samples
    std::int32_t row_step_ = 0;
    Rect tiles_{};  // its columns and rows of tiles
    alignas(Arena::alignment) std::atomic<std::int32_t> next_tile_ = 0;
};

}  // namespace multum
