#include "cli/session.hpp"

#include <utility>

#include "cli/checked.hpp"
#include "cli/diagnostics.hpp"
#include "cli/exposure.hpp"
#include "cli/find.hpp"
#include "cli/framing.hpp"
#include "posix/clock.hpp"

namespace multum::cli {
namespace {

/// All of a frame but its camera and time.
Frame frame_settings(const Options& options, const std::optional<Setting>& setting, const Scene& scene,
                     const Viewpoint& viewpoint, const LodSettings& lod) {
    Frame frame{.filter = options.filter,
                .anisotropy = options.textures.anisotropy,
                .fog = options.look.fog,
                .lod = lod,
                .view = options.view};
    if (setting) {
        frame.light = {.sun = setting->sun, .ambient = setting->ambient};
        frame.background = setting->background;
    } else if (viewpoint.is_framed()) {
        frame.light.sun = framing_sun();
    }
    // A scene's own lamps take the sun's place, unless a flag asks for one.
    frame.light.exposure = options.look.exposure.value_or(options.look.sun ? 0 : fitting_exposure(scene));
    if (frame.light.exposure != 0 && !scene.assets().lamps.empty()) frame.light.sun = {};
    frame.light.highlights = options.look.highlights;
    frame.light.sun = options.look.sun.value_or(frame.light.sun);
    frame.light.ambient = options.look.ambient.value_or(frame.light.ambient);
    frame.background =
        options.look.background.value_or(frame.background & (has_alpha(options.format) ? 0xffffff : ~0U));
    return frame;
}

std::size_t renderer_bytes(const Options& options, const RendererConfig& config, const Assets& assets) {
    if (!options.working_bytes) return Renderer::memory_needed(config, assets);
    const std::size_t scene_bytes = Scene::memory_needed(assets);
    const std::size_t least = scene_bytes + Renderer::least_memory(config, assets);
    if (*options.working_bytes < least) {
        throw std::runtime_error("--working-memory: this scene, size and thread count need at least " +
                                 std::to_string(least) + " bytes");
    }
    return *options.working_bytes - scene_bytes;
}

void tell_of_slowness() {
    static bool told = false;
    if (std::exchange(told, true)) return;
    print_diagnostic(
        "note: drawing with the portable back end, which is many times slower, since this CPU or "
        "build has neither NEON with VFPv4 nor SSE4");
}

}  // namespace

RendererConfig renderer_config(const Options& options, posix::ThreadPool& pool) {
    return {.width = options.size.width,
            .height = options.size.height,
            .format = options.format,
            .threads = pool.threads(),
            .executor = pool.executor(),
            .clock = options.stage_clock,
            .tile_width = options.tile.width,
            .tile_height = options.tile.height,
            .simd = options.simd,
            .supersample = options.supersample,
            .rotation = options.rotation,
            .strip_rows = options.strip_rows,
            .track_changes = options.track_changes};
}

Session::Session(const Options& options, const LoadedAssets& assets, posix::ThreadPool& pool)
    : simd_(options.simd),
      config_(renderer_config(options, pool)),
      loader_(assets.loader),
      animation_(find_animation(assets, options.animation)),
      scene_memory_(Scene::memory_needed(assets)),
      scene_(posed_scene(assets, options.time)),
      viewpoint_(options.camera, options.size, scene_),
      lod_rules_(options.lod_config, options.lod, assets),
      frame_(frame_settings(options, assets.setting, scene_, viewpoint_, lod_rules_.settings())),
      renderer_memory_(renderer_bytes(options, config_, assets)),
      renderer_(new_renderer()) {
    config_.simd = simd_;  // the options may go first
    if (options.simd.empty() && simd() == "portable") tell_of_slowness();
    if (options.overlay) monitor_.emplace(options);
}

TimedFrame Session::draw(Micros time, const Target& target, const FrameBudget* budget) {
    const posix::Stopwatch stopwatch;
    pose(time);
    if (monitor_) frame_.overlay = monitor_->marks();
    const FrameStats stats = draw(budget ? budget->steered(frame_) : frame_, target);
    if (monitor_) monitor_->record(stopwatch.micros(), stats);
    return {.stats = stats, .milliseconds = stopwatch.milliseconds()};
}

Frame Session::pose(Micros time) {
    scene_.animate(animation_, time);
    frame_.camera = viewpoint_.camera(scene_);
    frame_.time = time;
    return frame_;
}

FrameStats Session::draw(const Frame& frame, const Target& target) {
    if (loader_ == nullptr) return checked(renderer_.draw(scene_, frame, target));
    Frame paged = frame;
    paged.lod.residency = &loader_->residency();
    const FrameStats stats = checked(renderer_.draw(scene_, paged, target));
    loader_->update();
    return stats;
}

void Session::settle(Micros time, const Target& target) {
    if (loader_ == nullptr) return;
    for (std::optional<std::uint32_t> seen; seen != loader_->residency().revision(); loader_->wait()) {
        seen = loader_->residency().revision();
        draw(pose(time), target);
    }
}

void Session::warm_up(Micros time, const Target& target) {
    draw(time, target);
    renderer_ = new_renderer();
    if (monitor_) monitor_->clear();
}

Scene Session::posed_scene(const Assets& assets, Micros time) {
    Scene scene = checked(Scene::create(assets, scene_memory_));
    scene.animate(animation_, time);
    return scene;
}

Renderer Session::new_renderer() { return checked(Renderer::create(config_, scene_.assets(), renderer_memory_)); }

}  // namespace multum::cli
