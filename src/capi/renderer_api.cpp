// Overlays, frames and drawing, for C.
#include <algorithm>

#include <multum/telemetry.hpp>

#include "capi/bridge.hpp"

using namespace multum;
using namespace multum::capi;

namespace {

RendererConfig renderer_config_of(const multum_renderer_config& config) {
    return {.width = config.width,
            .height = config.height,
            .format = in_a_byte<Format>(config.format),
            .threads = std::max(config.threads, 1U),
            .executor = from_c(config.executor),
            .clock = from_c(config.clock),
            .tile_width = config.tile_width,
            .tile_height = config.tile_height,
            .simd = config.simd != nullptr ? config.simd : "",
            .supersample = config.supersample,
            .rotation = in_a_byte<Rotation>(config.quarter_turns),
            .strip_rows = config.strip_rows,
            .track_changes = config.track_changes};
}

std::span<Mark> all_marks(const multum_overlay& overlay) {
    return {reinterpret_cast<Mark*>(overlay.marks), overlay.capacity};
}

std::size_t marks_in_use(const multum_overlay& overlay) { return std::min(overlay.count, overlay.capacity); }

Frame frame_of(const multum_frame& given) {
    Frame frame{.camera = from_c(given.camera),
                .time = given.time,
                .light = from_c(given.light),
                .background = given.background,
                .anisotropy = given.anisotropy,
                .lod = {.max_error = given.lod.max_error,
                        .hysteresis = given.lod.hysteresis,
                        .interval = given.lod.interval,
                        .forced_level = given.lod.forced_level,
                        .fade = given.lod.fade},
                .overlay = all_marks(given.overlay).first(marks_in_use(given.overlay)),
                .view = in_a_byte<View>(given.view),
                .width = given.width,
                .height = given.height};
    if (given.filter >= 0) frame.filter = in_a_byte<Filter>(given.filter);
    if (given.fog.start == 0 && given.fog.end == 0) return frame;
    frame.fog = {given.fog.start, given.fog.end};
    if (given.fog.colour != 0) frame.fog->colour = given.fog.colour;
    return frame;
}

template <class Add>
bool append_marks(multum_overlay& overlay, const Add& add) {
    Overlay rest(all_marks(overlay).subspan(marks_in_use(overlay)));
    add(rest);
    overlay.count += rest.marks().size();
    return !rest.truncated();
}

}  // namespace

bool multum_overlay_rectangle(multum_overlay* overlay, int x, int y, int width, int height, multum_argb colour) {
    return append_marks(*overlay, [&](Overlay& rest) { rest.rectangle(x, y, width, height, colour); });
}

bool multum_overlay_text(multum_overlay* overlay, int x, int y, const char* line, multum_argb colour, int scale) {
    return append_marks(*overlay, [&](Overlay& rest) { rest.text(x, y, line, colour, scale); });
}

bool multum_overlay_sprite(multum_overlay* overlay, int x, int y, const multum_sprite* sprite, multum_argb colour,
                           int scale) {
    return append_marks(
        *overlay, [&](Overlay& rest) { rest.sprite(x, y, *reinterpret_cast<const Sprite*>(sprite), colour, scale); });
}

size_t multum_bytes_per_pixel(multum_format format) {
    return static_cast<std::size_t>(format) < format_layouts.size() ? bytes_per_pixel(in_a_byte<Format>(format)) : 0;
}

multum_frame multum_default_frame() {
    const Frame frame;
    const LodSettings& lod = frame.lod;
    return {.camera = to_c(frame.camera),
            .light = to_c(frame.light),
            .background = frame.background,
            .lod = {lod.max_error, lod.hysteresis, lod.interval, lod.fade, lod.forced_level},
            .filter = -1,
            .anisotropy = frame.anisotropy};
}

bool multum_frame_take_setting(multum_frame* frame, const multum_pack* pack) {
    const std::optional<Setting>& setting = from_c(pack).setting();
    if (!setting) return false;
    frame->light.sun = to_c(setting->sun);
    frame->light.ambient = setting->ambient;
    frame->background = setting->background;
    return true;
}

size_t multum_renderer_memory_needed(const multum_renderer_config* config, multum_world* world) {
    return Renderer::memory_needed(renderer_config_of(*config), from_c(world));
}

size_t multum_renderer_least_memory(const multum_renderer_config* config, multum_world* world) {
    return Renderer::least_memory(renderer_config_of(*config), from_c(world));
}

multum_error multum_renderer_create(multum_renderer** renderer, const multum_renderer_config* config,
                                    multum_world* world, void* memory, size_t size) {
    return deliver(renderer, Renderer::create(renderer_config_of(*config), from_c(world), bytes_at(memory, size)));
}

multum_error multum_draw(multum_stats* stats, multum_renderer* renderer, multum_world* world, const multum_frame* frame,
                         const multum_target* target) {
    multum_target given = *target;
    const auto take = [](void* context, const Region& region) {
        const multum_target& to = *static_cast<const multum_target*>(context);
        const multum_region copy = to_c(region);
        to.sink(to.context, &copy);
    };
    World drawn = from_c(world);
    return deliver(stats, from_c(renderer).draw(drawn, frame_of(*frame),
                                                {bytes_at(given.pixels, given.size), given.stride,
                                                 given.sink != nullptr ? Sink{take, &given} : Sink{}, given.resend}));
}

bool multum_pick(multum_hit* hit, multum_renderer* renderer, uint32_t x, uint32_t y) {
    const std::optional<Hit> found = from_c(renderer).pick(x, y);
    if (found) *hit = to_c(*found);
    return found.has_value();
}
