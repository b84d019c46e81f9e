#include "raster/tiler.hpp"

#include <bit>
#include <cstring>

#include "fixed/vector.hpp"

namespace multum {
namespace {

constexpr std::uint32_t parts_across(std::uint32_t pixels, std::uint32_t side) { return (pixels + side - 1) / side; }

/// With strips, tiles have at most this many rows unless a strip has more.
constexpr std::uint32_t thrifty_rows = 32;

std::size_t row_bytes(const RendererConfig& config) {
    return (is_sideways(config.rotation) ? config.height : config.width) * bytes_per_pixel(config.format);
}

/// The target's rows that are drawn in one go; 0 for all. A cluster is worked on again in each band that it touches,
/// so several thin strips make one band if a small buffer holds them.
std::uint32_t band_rows(const RendererConfig& config) {
    constexpr std::size_t most_bytes = 32768;
    const auto room = static_cast<std::uint32_t>(std::min<std::size_t>(most_bytes / row_bytes(config), thrifty_rows));
    return config.strip_rows == 0 ? 0 : config.strip_rows * std::max(room / config.strip_rows, 1U);
}

/// The most pixels across and down the picture that the blocks of one band span.
std::array<std::uint32_t, 2> band_span(const RendererConfig& config) {
    std::array size{config.width, config.height};
    if (config.strip_rows == 0) return size;
    const bool from_top = config.rotation == Rotation::upright || config.rotation == Rotation::quarter;
    std::uint32_t& along = size[is_sideways(config.rotation) ? 0 : 1];
    const bool whole_blocks = band_rows(config) % 4 == 0 && (from_top || along % 4 == 0);
    along = std::min(along, band_rows(config) + (whole_blocks ? 0 : 6));
    return size;
}

/// Large tiles repeat the least work; several threads need enough of them to finish together.
RendererConfig with_choices_made(RendererConfig config) {
    if (config.executor.run == nullptr) config.threads = 1;
    const std::uint32_t samples = samples_across(config);
    const std::uint32_t least = samples * (config.track_changes ? ChangeGrid::square_size : 4);
    const auto [width, height] = band_span(config);
    if (config.tile_width == 0) config.tile_width = max_tile_size;
    config.tile_width = std::max(config.tile_width, least);
    if (config.tile_height == 0) {
        config.tile_height = std::min(std::bit_ceil(height * samples), max_tile_size);
        if (config.strip_rows != 0)
            config.tile_height =
                std::min(config.tile_height, samples * std::bit_ceil(std::max(config.strip_rows, thrifty_rows)));
        const std::uint32_t columns = parts_across(width * samples, config.tile_width);
        const std::uint32_t wanted = (config.strip_rows == 0 ? 12 : 2) * (config.threads - 1);
        while (config.tile_height > 16 && columns * parts_across(height * samples, config.tile_height) < wanted)
            config.tile_height /= 2;
    }
    config.tile_height = std::max(config.tile_height, least);
    return config;
}

/// Bands that end inside a square each have a hash of their own for it.
std::size_t most_hashes(const RendererConfig& config) {
    if (!config.track_changes) return 0;
    const bool sideways = is_sideways(config.rotation);
    const std::uint32_t rows = sideways ? config.width : config.height;
    const std::uint32_t cuts = config.strip_rows == 0 ? 0 : (rows - 1) / band_rows(config);
    return std::size_t{parts_across(sideways ? config.height : config.width, ChangeGrid::square_size)} *
           (parts_across(rows, ChangeGrid::square_size) + cuts);
}

/// The dither belongs to the picture, and turns with it.
Dither dither_for(const Orientation& orientation, std::uint32_t scale) {
    // In 255ths: floor(255 * (rank + 1/2) / 16), for Bayer's ranks 0 8 2 10, 12 4 14 6, 3 11 1 9, 15 7 13 5.
    constexpr std::array<std::array<std::uint8_t, 4>, 4> thresholds{
        {{7, 135, 39, 167}, {199, 71, 231, 103}, {55, 183, 23, 151}, {247, 119, 215, 87}}};
    Dither dither{};
    for (std::int32_t y = 0; y < 4; ++y) {
        for (std::int32_t x = 0; x < 4; ++x) {
            const Rect at = orientation.turned({x, y, x + 1, y + 1});
            for (std::int32_t column = at.left & 3; column < 12; column += 4)
                dither[at.top & 3][column] = static_cast<std::uint16_t>(parts_across(thresholds[y][x] * scale, 255));
        }
    }
    return dither;
}

}  // namespace

std::optional<Error> check(const RendererConfig& config) {
    if (config.width < 1 || config.width > max_target_size || config.height < 1 || config.height > max_target_size) {
        return Error{Error::Code::bad_size, "the width and height must be from 1 to 4096"};
    }
    if (config.supersample && std::max(config.width, config.height) > max_target_size / 2) {
        return Error{Error::Code::bad_size, "with supersampling, the width and height must be at most 2048"};
    }
    if (config.strip_rows > max_target_size) return Error{Error::Code::bad_size, "a strip has at most 4096 rows"};
    if (static_cast<std::size_t>(config.format) >= format_layouts.size()) {
        return Error{Error::Code::bad_target, "there is no such pixel format"};
    }
    if (config.rotation > Rotation::three_quarters) {
        return Error{Error::Code::bad_target, "the rotation must be from 0 to 3 quarter turns"};
    }
    for (const std::uint32_t side : {config.tile_width, config.tile_height}) {
        if (side != 0 && (side < 4 || side > max_tile_size || !std::has_single_bit(side))) {
            return Error{Error::Code::bad_tile_size, "a tile's sides must be powers of two from 4 to 128"};
        }
    }
    if (config.threads < 1 || config.threads > max_threads) {
        return Error{Error::Code::bad_thread_count, "the thread count must be from 1 to 256"};
    }
    if (find_back_end(config.simd) == nullptr) {
        return Error{Error::Code::unknown_simd, "this CPU has no SIMD back end of that name"};
    }
    return {};
}

Tiler::Tiler(const RendererConfig& config, std::size_t log_bytes, Arena& arena)
    : config_(with_choices_made(config)),
      back_end_(find_back_end(config.simd)),
      workers_(arena.take<Worker>(config_.threads)),
      hashes_(arena.take<std::uint64_t>(most_hashes(config))),
      band_(arena.take<std::byte>(band_rows(config) > config.strip_rows ? band_rows(config) * row_bytes(config) : 0)) {
    const std::size_t pixels = (std::size_t{cell_size} * config_.tile_height) + colour_overrun;
    const std::size_t log_words = log_bytes / Arena::alignment * (Arena::alignment / sizeof(std::uint32_t));
    for (std::uint32_t worker = 0; worker < config_.threads; ++worker) {
        const WorkerMemory memory{arena.take<std::byte>(back_end_->scratch_bytes), arena.take<std::int32_t>(pixels),
                                  arena.take<Argb>(pixels), arena.take<std::uint32_t>(log_words)};
        if (arena.fits()) workers_[worker].memory = memory;
    }
}

std::size_t Tiler::ample_log_bytes() const {
    // Strips are for little memory, and accept a second pass over crowded tiles.
    const std::size_t bytes_per_sample = config_.strip_rows == 0 ? 16 : 4;
    return bytes_per_sample * cell_size * config_.tile_height;
}

Tiler::Rows Tiler::rows_of(const Target& target, std::uint32_t width, std::uint32_t height) const {
    if (is_sideways(config_.rotation)) std::swap(width, height);
    const std::size_t bytes = width * bytes_per_pixel(config_.format);
    const std::size_t stride = target.stride == 0 ? bytes : target.stride;
    const std::size_t per_strip = config_.strip_rows == 0 ? height : std::min(config_.strip_rows, height);
    const std::size_t room = target.pixels.size() < bytes ? 0 : ((target.pixels.size() - bytes) / stride) + 1;
    return {bytes, stride, per_strip, config_.strip_rows == 0 && room >= height ? 1 : room / per_strip};
}

std::optional<Error> Tiler::check(const Target& target, std::uint32_t width, std::uint32_t height) const {
    const auto bad = [](const char* message) { return Error{Error::Code::bad_target, message}; };
    const Rows rows = rows_of(target, width, height);
    if (rows.stride < rows.bytes) return bad("the target's stride is shorter than a row");
    if (config_.strip_rows != 0 && target.sink.take == nullptr) return bad("drawing in strips needs a sink");
    if (rows.strips != 0) return {};
    return bad(config_.strip_rows == 0 ? "the target is too small for the frame"
                                       : "the target is too small for a strip");
}

void Tiler::draw(const DrawList& draws, const Frame& frame, std::uint32_t width, std::uint32_t height,
                 const Target& target, FrameStats& stats) {
    const Rows rows = rows_of(target, width, height);
    const auto samples = static_cast<std::int32_t>(samples_across(config_));
    const Orientation orientation{static_cast<std::int32_t>(width), static_cast<std::int32_t>(height),
                                  config_.rotation};
    const bool all_changed =
        target.resend || orientation.width * samples != job_.width || orientation.height * samples != job_.height;
    const Direction& sun = frame.light.sun;
    job_ = {.frame = &frame,
            .draws = &draws,
            .sun = normalised({sun[0], sun[1], sun[2]}).value_or(Direction{}),
            .fog = fog_ramp(frame),
            .width = orientation.width * samples,
            .height = orientation.height * samples,
            .supersample = config_.supersample,
            .clock = config_.clock,
            .output = {.layout = layout_of(config_.format),
                       .orientation = orientation,
                       .stride = band_.empty() ? rows.stride : rows.bytes,
                       .dither = {dither_for(orientation, 2048), dither_for(orientation, 1024)}}};
    for (Worker& worker : workers_) worker.stats = {};

    Output& output = job_.output;
    const Orientation back = orientation.inverse();
    const auto step = static_cast<std::int32_t>(band_.empty() ? rows.per_strip : band_rows(config_));
    std::size_t hashes_used = 0;
    for (output.top = 0; output.top < back.height; output.top += step) {
        output.band = back.turned({0, output.top, back.width, std::min(output.top + step, back.height)});
        output.pixels = band_.empty() ? strip_in(target, rows) : band_.data();
        if (config_.track_changes) output.changes = {&hashes_[hashes_used], output.band, all_changed};
        hashes_used += output.changes.size();
        draw_band();
        hand_over(target, rows);
    }
    for (const Worker& worker : workers_) {
        stats.redrawn_tiles += worker.stats.redrawn;
        for (std::size_t i = 0; i < stats.stage_times.size(); ++i) stats.stage_times[i] += worker.stats.stage_times[i];
    }
}

Picked Tiler::pick(std::uint32_t x, std::uint32_t y) {
    const auto column = static_cast<std::int32_t>(x * samples_across(config_));
    const auto row = static_cast<std::int32_t>(y * samples_across(config_));
    const Tile tile = tile_at(Rect{column, row, column + 1, row + 1}.blocks().times(4));
    return back_end_->pick(job_, workers_[0].memory, tile, pixel_number(column - tile.cell_x, row - tile.cell_y));
}

/// `area` is whole blocks of one cell, in samples of the picture.
Tile Tiler::tile_at(const Rect& area) const {
    const std::int32_t cell_x = area.left & -cell_size;
    const std::int32_t cell_y = area.top & -cell_size;
    return {cell_x, cell_y, job_.width - 1 - (2 * cell_x), job_.height - 1 - (2 * cell_y),
            area.moved(-cell_x, -cell_y)};
}

void Tiler::draw_band() {
    area_ = job_.output.band.blocks().times(4 * static_cast<std::int32_t>(samples_across(config_)));
    const auto tile_height = static_cast<std::int32_t>(config_.tile_height);
    row_step_ = area_.bottom - area_.top <= tile_height ? cell_size : tile_height;
    const Rect columns = area_.in_units(std::countr_zero(config_.tile_width));
    const Rect rows = area_.in_units(std::countr_zero(static_cast<std::uint32_t>(row_step_)));
    tiles_ = {columns.left, rows.top, columns.right, rows.bottom};
    next_tile_.store(0, std::memory_order_relaxed);
    const Executor::Job job = [](void* self, std::uint32_t worker) { static_cast<Tiler*>(self)->draw_tiles(worker); };
    config_.threads == 1 ? job(this, 0) : config_.executor.run(config_.executor.context, config_.threads, job, this);
}

void Tiler::draw_tiles(std::uint32_t worker) {
    const std::int32_t columns = tiles_.right - tiles_.left;
    const std::int32_t count = columns * (tiles_.bottom - tiles_.top);
    const auto width = static_cast<std::int32_t>(config_.tile_width);
    TileStats stats = workers_[worker].stats;  // a copy, since workers share cache lines
    for (std::int32_t index = 0; (index = next_tile_.fetch_add(1, std::memory_order_relaxed)) < count;) {
        // Every other row runs backwards, so that each tile borders on the last, and finds some of its data in the
        // cache.
        const std::int32_t row = index / columns;
        const std::int32_t x =
            (row % 2 == 0 ? tiles_.left + (index % columns) : tiles_.right - 1 - (index % columns)) * width;
        const std::int32_t y = (tiles_.top + row) * row_step_;
        back_end_->draw_tile(job_, workers_[worker].memory, tile_at(area_.within({x, y, x + width, y + row_step_})),
                             stats);
    }
    workers_[worker].stats = stats;
}

/// The strip of the target whose turn it is.
std::byte* Tiler::strip_in(const Target& target, const Rows& rows) {
    next_strip_ %= rows.strips;
    return target.pixels.data() + (next_strip_ * rows.per_strip * rows.stride);
}

void Tiler::hand_over(const Target& target, const Rows& rows) {
    ChangeGrid& changes = job_.output.changes;
    bool sent = !changes.is_tracking();
    if (sent) send(job_.output.band, target, rows);
    for (; const std::optional<Rect> change = changes.take_change(); sent = true) send(*change, target, rows);
    if (sent && band_.empty()) ++next_strip_;
}

/// Gives the sink the part of a rectangle of the picture that is in the band.
void Tiler::send(const Rect& rect, const Target& target, const Rows& rows) {
    const Output& output = job_.output;
    const Rect turned = output.orientation.turned(rect.within(output.band));
    const auto step = static_cast<std::int32_t>(rows.per_strip);
    for (std::int32_t top = turned.top; target.sink.take != nullptr && top < turned.bottom; top += step) {
        Region region{static_cast<std::uint32_t>(turned.left),
                      static_cast<std::uint32_t>(top),
                      static_cast<std::uint32_t>(turned.right - turned.left),
                      static_cast<std::uint32_t>(std::min(step, turned.bottom - top)),
                      output.address(turned.left, top),
                      rows.stride};
        if (!band_.empty()) {
            std::byte* strip = strip_in(target, rows);
            ++next_strip_;
            for (std::size_t y = 0; y < region.height; ++y)
                std::memcpy(strip + (y * rows.stride), region.pixels + (y * output.stride),
                            region.width * bytes_per_pixel(config_.format));
            region.pixels = strip;
        }
        target.sink.take(target.sink.context, region);
    }
}

}  // namespace multum
