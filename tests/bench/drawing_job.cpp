// The same frames through the C++ API, the C API and the command line.
#include <multum/convert.hpp>
#include <multum/pack.hpp>
#include <multum/telemetry.hpp>

#include "bench/c_stage.hpp"
#include "cli/checked.hpp"
#include "cli/values.hpp"

namespace multum::bench {
namespace {

using cli::checked;

constexpr Q32 lamp_exposure = q32_one / 4;

Micros time_of(std::uint32_t frame) { return Micros{1'000'000} * frame / frames_per_second; }

class CppFrames {
public:
    CppFrames(const Drawing& drawing, std::span<const std::byte> pack)
        : drawing_(drawing),
          assets_(checked(Pack::open(pack)).assets()),
          scene_memory_(Scene::memory_needed(assets_)),
          renderer_memory_(Renderer::memory_needed(drawing.config, assets_)),
          scene_(checked(Scene::create(assets_, scene_memory_))),
          renderer_(checked(Renderer::create(drawing.config, assets_, renderer_memory_))) {}

    void step(std::uint32_t index) {
        Frame frame = drawing_.frame;
        frame.time = time_of(index);
        scene_.animate(0, frame.time);
        frame.camera = scene_.camera(0);
        frame.light.exposure = lamp_exposure;
        if (drawing_.overlay) {
            Overlay overlay(marks_);
            overlay.dashboard({.recorder = &recorder_}, drawing_.config.width, drawing_.config.height);
            frame.overlay = overlay.marks();
        }
        const Sink sink{[](void*, const Region&) {}};
        const FrameStats stats = checked(renderer_.draw(scene_, frame, {.pixels = pixels_, .sink = sink}));
        if (stats.triangles == 0) throw std::runtime_error("nothing was drawn");
        if (drawing_.overlay) recorder_.add(time_of(1) / 4, time_of(1), stats);
    }

private:
    Drawing drawing_;
    Assets assets_;
    std::vector<std::byte> scene_memory_;
    std::vector<std::byte> renderer_memory_;
    std::vector<std::byte> pixels_ = pixels_for(drawing_.config);
    Scene scene_;
    Renderer renderer_;
    Recorder recorder_;
    std::array<Mark, max_dashboard_marks> marks_;
};

class CFrames {
public:
    CFrames(const Drawing& drawing, std::span<const std::byte> pack) : stage_(pack, drawing.config, 1) {
        check(multum_spawn(&instance_, stage_.world, 0, multum_at(0, 0, 0)));
        const Frame& frame = drawing.frame;
        frame_.light.exposure = lamp_exposure;
        frame_.light.highlights = frame.light.highlights;
        frame_.anisotropy = frame.anisotropy;
        if (frame.filter) frame_.filter = static_cast<std::int32_t>(*frame.filter);
        if (frame.fog) frame_.fog = {frame.fog->start, frame.fog->end};
    }

    void step(std::uint32_t index) {
        frame_.time = time_of(index);
        check(multum_animate(stage_.world, instance_, 0, frame_.time, false));
        check(multum_instance_camera(&frame_.camera, stage_.world, instance_, 0));
        if (stage_.draw(frame_).triangles == 0) throw std::runtime_error("nothing was drawn");
    }

private:
    CStage stage_;
    multum_instance instance_{};
    multum_frame frame_ = multum_default_frame();
};

Command bench_command(const Drawing& drawing, const std::filesystem::path& pack) {
    const RendererConfig& config = drawing.config;
    const Frame& frame = drawing.frame;
    using std::to_string;
    Command command{"bench",
                    pack,
                    "--threads=1",
                    "--fps=" + to_string(frames_per_second),
                    "--size=" + to_string(config.width) + "x" + to_string(config.height),
                    "--format=" + std::string(cli::name_of(config.format)),
                    "--rotate=" + to_string(90 * static_cast<int>(config.rotation)),
                    "--aniso=" + to_string(frame.anisotropy),
                    "--sun=0.4,0.8,0.45",
                    "--exposure=" + to_string(from_q32(lamp_exposure))};
    if (config.supersample) command.emplace_back("--supersample");
    if (config.strip_rows != 0) command.push_back("--strip=" + to_string(config.strip_rows));
    if (config.track_changes) command.emplace_back("--changes");
    if (frame.filter) command.push_back("--filter=" + std::string(cli::name_of(*frame.filter)));
    if (frame.light.highlights) command.emplace_back("--highlights");
    if (frame.fog)
        command.push_back("--fog=" + to_string(from_q32(frame.fog->start)) + "," + to_string(from_q32(frame.fog->end)));
    if (drawing.overlay) command.emplace_back("--overlay");
    return command;
}

}  // namespace

Job drawing_job(Workshop& workshop, const Drawing& drawing) {
    const Workshop::Baked& pack = workshop.pack(drawing.recipe);
    return {.cpp = step_of<CppFrames>(drawing, pack.bytes),
            .c = drawing.overlay ? Step() : step_of<CFrames>(drawing, pack.bytes),  // C has no dashboard
            .command = bench_command(drawing, pack.path)};
}

}  // namespace multum::bench
