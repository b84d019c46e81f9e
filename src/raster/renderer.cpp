#include <multum/renderer.hpp>

#include <bit>
#include <new>

#include <multum/world.hpp>

#include "fixed/arena.hpp"
#include "fixed/scalar.hpp"
#include "raster/draw_list.hpp"
#include "raster/stage_timer.hpp"
#include "raster/tiler.hpp"
#include "scene/assets_id.hpp"

namespace multum {
namespace {

std::optional<Error> check(const Camera& camera) {
    const auto bad = [](const char* message) { return Error{Error::Code::bad_camera, message}; };
    const Lens& lens = camera.lens;
    if (magnitude_bits(camera.eye[0], camera.eye[1], camera.eye[2], lens.near, lens.far) > 62) {
        return bad("the camera's eye, near plane or far plane is beyond 2^30 units");
    }
    for (const Direction& axis : {camera.right, camera.up, camera.back}) {
        for (const Q30 component : axis) {
            if (magnitude(component) > q30_one) return bad("the camera's axes must have unit length");
        }
    }
    if (lens.half_height <= 0) return bad("the camera's field of view must be above 0");
    if (lens.projection > Projection::orthographic) return bad("there is no such projection");
    const bool perspective = lens.projection == Projection::perspective;
    if (perspective && lens.near <= 0) return bad("a perspective camera's near plane must be above 0");
    if (lens.far <= lens.near && (!perspective || lens.far != 0)) {
        return bad("the camera's far plane must lie beyond its near plane");
    }
    return {};
}

std::optional<Error> check_look(const Frame& frame) {
    if (frame.anisotropy > 8 || !std::has_single_bit(frame.anisotropy)) {
        return Error{Error::Code::bad_look, "the anisotropy must be 1, 2, 4 or 8"};
    }
    if (frame.view > View::wireframe || frame.filter > Filter::trilinear) {
        return Error{Error::Code::bad_look, "there is no such view or filter"};
    }
    if (frame.fog && (frame.fog->end <= frame.fog->start || frame.fog->start < 0 || frame.fog->end > wide_limit)) {
        return Error{Error::Code::bad_look, "the fog must start at 0 or further, and end beyond its start"};
    }
    return {};
}

/// Those of `Frame::lod` number the meshes of one model.
std::optional<Error> check_for_world(const Frame& frame, Cast cast) {
    if (!frame.lod.mesh_rules.empty() || frame.lod.residency != nullptr)
        return Error{Error::Code::bad_lod_settings, "in a world, mesh rules and residency belong in Model::lod"};
    if (!frame.texture_lines.empty()) return Error{Error::Code::bad_target, "texture_lines is for lone scenes only"};
    for (const Troupe& troupe : cast) {
        if (const std::optional<Error> error = troupe.lod != nullptr ? check(*troupe.lod) : std::nullopt) return error;
    }
    return {};
}

/// Undoes the projection for the centre of a pixel. `depth` is as in `Picked`.
void locate(Hit& hit, const Frame& frame, std::uint32_t x, std::uint32_t y, std::int32_t depth) {
    const Camera& camera = frame.camera;
    const Lens& lens = camera.lens;
    const std::int32_t nearness = std::max(depth - depth_floor, 1);
    Q32 half_height = lens.half_height;
    if (lens.projection == Projection::perspective) {
        hit.distance = multiply_q32(lens.near, divide_q32(q30_one, nearness));
        half_height = multiply_q32(half_height, hit.distance);
    } else {
        hit.distance = saturated(lens.far) - multiply_scaled(saturated(lens.far) - saturated(lens.near), nearness, -30);
    }
    const auto across = [&](std::uint32_t pixel, std::uint32_t size) {
        return multiply_q32(half_height, ((Q32{pixel} * 2) + 1 - size) * q32_one / frame.height);
    };
    const Vec3 steps{across(x, frame.width), -across(y, frame.height), -hit.distance};
    for (std::size_t i = 0; i < 3; ++i)
        hit.position[i] = saturated(camera.eye[i] + dot(steps, {camera.right[i], camera.up[i], camera.back[i]}));
}

}  // namespace

struct Renderer::State {
    std::uint64_t scene_id = 0;  // of the assets or the world that the renderer was created for
    /// In the world's memory; null for assets. It no longer equals `scene_id` once another world is created there.
    const std::uint64_t* current_world_id = nullptr;
    SoloCast solo;
    Frame frame;  // the last, with its size filled in
    DrawList draws;
    Tiler tiler;

    /// `config` and `cast` have passed their checks.
    State(const RendererConfig& config, Cast cast, std::size_t log_bytes, Arena& arena)
        : draws(cast, config.width * samples_across(config), config.height * samples_across(config), arena),
          tiler(config, log_bytes, arena) {}

    struct Needs {
        std::size_t least = 0;
        std::size_t threads = 1;
        std::size_t ample_log = 0;  // bytes for each thread

        [[nodiscard]] std::size_t ample() const { return std::max(least, least + (threads * ample_log)); }
    };

    static Needs needs(const RendererConfig& config, Cast cast) {
        if (check(config) || DrawList::check(cast)) return {};
        Arena counter;
        counter.take<std::byte>(sizeof(State));
        const State measured(config, cast, 0, counter);
        return {counter.bytes_needed(), measured.tiler.config().threads, measured.tiler.ample_log_bytes()};
    }

    static Result<Renderer> create(const RendererConfig& config, Cast cast, std::uint64_t scene_id,
                                   std::span<std::byte> memory) {
        if (const std::optional<Error> error = check(config)) return *error;
        if (const std::optional<Error> error = DrawList::check(cast)) return *error;
        const Needs needed = needs(config, cast);
        if (memory.size() < needed.least) {
            return Error{Error::Code::too_little_memory, "the working memory is smaller than Renderer::least_memory"};
        }
        Arena arena(memory);
        // NOLINTNEXTLINE(misc-const-correctness): placement new writes through it
        void* const address = arena.take<std::byte>(sizeof(State)).data();
        auto* const state = new (address) State(config, cast, (memory.size() - needed.least) / needed.threads, arena);
        state->scene_id = scene_id;
        return Renderer(state);
    }

    /// Takes the frame on, unless something is wrong.
    std::optional<Error> accept(std::uint64_t next_scene_id, const Frame& next, const Target& target) {
        const RendererConfig& config = tiler.config();
        const std::uint32_t width = next.width != 0 ? next.width : config.width;
        const std::uint32_t height = next.height != 0 ? next.height : config.height;
        if (width > config.width || height > config.height) {
            return Error{Error::Code::bad_size, "the frame is larger than the renderer was created for"};
        }
        if (const std::optional<Error> error = tiler.check(target, width, height)) return error;
        if (next_scene_id != scene_id) {
            return Error{Error::Code::wrong_scene,
                         "the renderer was created for other assets or another world; call Renderer::create again"};
        }
        if (const std::optional<Error> error = check(next.camera)) return error;
        if (const std::optional<Error> error = check(next.lod)) return error;
        if (const std::optional<Error> error = check_look(next)) return error;
        frame = next;
        frame.width = width;
        frame.height = height;
        return {};
    }

    /// `timer` has run since the frame began.
    void draw(Cast cast, const Target& target, FrameStats& stats, StageTimer& timer) {
        const RendererConfig& config = tiler.config();
        const std::uint32_t samples = samples_across(config);
        draws.build(cast, frame, frame.width * samples, frame.height * samples, tiler.back_end(), config, stats);
        timer.end(Stage::select);
        // Without an exposure, the list holds only the lamps that were made at run time.
        if (frame.light.exposure <= 0) frame.light.exposure = q32_one;
        tiler.draw(draws, frame, frame.width, frame.height, target, stats);
        frame.texture_lines = {};  // picking samples cut-outs
    }
};

std::size_t Renderer::memory_needed(const RendererConfig& config, const Assets& assets) {
    return State::needs(config, SoloCast().of(assets)).ample();
}

std::size_t Renderer::memory_needed(const RendererConfig& config, const World& world) {
    return State::needs(config, world.cast()).ample();
}

std::size_t Renderer::least_memory(const RendererConfig& config, const Assets& assets) {
    return State::needs(config, SoloCast().of(assets)).least;
}

std::size_t Renderer::least_memory(const RendererConfig& config, const World& world) {
    return State::needs(config, world.cast()).least;
}

Result<Renderer> Renderer::create(const RendererConfig& config, const Assets& assets, std::span<std::byte> memory) {
    return State::create(config, SoloCast().of(assets), compute_assets_id(assets), memory);
}

Result<Renderer> Renderer::create(const RendererConfig& config, const World& world, std::span<std::byte> memory) {
    Result<Renderer> renderer = State::create(config, world.cast(), world.get_id(), memory);
    if (renderer) renderer->state_->current_world_id = &world.get_id();
    return renderer;
}

Result<FrameStats> Renderer::draw(const Scene& scene, const Frame& frame, const Target& target) {
    const std::size_t lines = frame.texture_lines.size();
    if (lines != 0 && lines < (scene.assets().texels.size_bytes() + texture_line_bytes - 1) / texture_line_bytes) {
        return Error{Error::Code::bad_target, "texture_lines has fewer entries than the texels have lines"};
    }
    if (const std::optional<Error> error = state_->accept(compute_assets_id(scene.assets()), frame, target))
        return *error;
    FrameStats stats;
    StageTimer timer(state_->tiler.config().clock, stats.stage_times);
    state_->draw(state_->solo.of(scene), target, stats, timer);
    return stats;
}

Result<FrameStats> Renderer::draw(World& world, const Frame& frame, const Target& target) {
    if (const std::optional<Error> error = check_for_world(frame, world.cast())) return *error;
    if (const std::optional<Error> error = state_->accept(world.get_id(), frame, target)) return *error;
    const RendererConfig& config = state_->tiler.config();
    FrameStats stats;
    StageTimer timer(config.clock, stats.stage_times);
    world.update(config.executor, config.threads);
    state_->draw(world.cast(), target, stats, timer);
    return stats;
}

std::optional<Hit> Renderer::pick(std::uint32_t x, std::uint32_t y) {
    if (x >= state_->frame.width || y >= state_->frame.height) return {};
    if (state_->current_world_id != nullptr && *state_->current_world_id != state_->scene_id) return {};
    const Picked picked = state_->tiler.pick(x, y);
    if (picked.draw == nullptr) return {};
    Hit hit = state_->draws.identify(*picked.draw);
    locate(hit, state_->frame, x, y, picked.depth);
    return hit;
}

std::string_view Renderer::simd() const { return state_->tiler.back_end().name; }

}  // namespace multum
