#include "cli/lod_path.hpp"

#include <multum/convert.hpp>

#include "bake/transform.hpp"
#include "cli/find.hpp"
#include "cli/framing.hpp"
#include "cli/session.hpp"
#include "raster/draw_list.hpp"

namespace multum::cli {
namespace {

constexpr double dolly_seconds = 20;
constexpr double dolly_ratio = 256;  // of its farthest distance to its first
constexpr double shake = 0.02;
constexpr double most_frames = 10'000;  // unless asked for

/// The renderer's first stage, with a history of its own.
class Counter {
public:
    Counter(const Assets& assets, const Options& options)
        : size_(options.size), rules_(options.lod_config, options.lod, assets), list_(new_list(assets)) {}

    void add(const Scene& scene, Frame frame, std::uint32_t frames) {
        frame.lod = rules_.settings();
        FrameStats stats;
        list_.build(cast_.of(scene), frame, size_.width, size_.height, *find_back_end({}), RendererConfig{}, stats);
        counts.switches += stats.lod_switches;
        counts.reversals += list_.levels(0).reversals();
        counts.triangles += static_cast<double>(stats.triangles) / frames;
    }

    PathCounts counts;

private:
    DrawList new_list(const Assets& assets) {
        Arena counter;
        const DrawList measured(cast_.of(assets), size_.width, size_.height, counter);
        memory_.resize(counter.bytes_needed());
        Arena arena(memory_);
        return {cast_.of(assets), size_.width, size_.height, arena};
    }

    Size size_;
    LodRules rules_;
    std::vector<std::byte> memory_;
    SoloCast cast_;
    DrawList list_;
};

/// `progress` goes from 0 to 1.
Camera on_dolly(Camera camera, const Box& bounds, double progress, bool odd_frame) {
    const source::Double3 eye = from_vec3(camera.eye);
    const double distance = source::length(source::minus(eye, centre_of(bounds)));
    const double ratio = std::pow(dolly_ratio, 1 - std::abs((2 * progress) - 1)) * (odd_frame ? 1 + shake : 1 - shake);
    const source::Double3 back{from_q30(camera.back[0]), from_q30(camera.back[1]), from_q30(camera.back[2])};
    if (camera.lens.projection == Projection::perspective) {
        camera.eye = to_vec3(source::plus(eye, back, distance * (ratio - 1)));
        camera.lens.far = 0;
    } else {
        camera.lens.half_height = std::max<Q32>(to_q32(from_q32(camera.lens.half_height) * ratio), 1);
    }
    return camera;
}

}  // namespace

PathReport follow_path(const Options& options, const LoadedAssets& assets, posix::ThreadPool& pool, double fps,
                       std::optional<std::uint32_t> frames) {
    Session session(options, assets, pool);
    const auto pose = [&](std::uint32_t index) { return session.pose(options.time + to_micros(index / fps)); };
    const auto frames_in = [&](double seconds) {
        return frames.value_or(static_cast<std::uint32_t>(std::clamp(std::round(seconds * fps), 1.0, most_frames)));
    };
    const std::uint32_t animation = find_animation(assets, options.animation);
    const Micros end = animation == none ? 0 : assets.animations[animation].duration.get();
    PathReport report{.is_dolly = true, .frames = frames_in(to_seconds(end - options.time))};
    const Vec3 start = pose(0).camera.eye;
    const Box bounds = session.scene().bounds();
    for (std::uint32_t index = 1; report.is_dolly && index < report.frames; ++index)
        report.is_dolly = pose(index).camera.eye == start;
    if (report.is_dolly) report.frames = frames_in(dolly_seconds);

    Options bare = options;
    remove_hysteresis(bare.lod_config, bare.lod);
    Options forced = options;
    forced.lod.forced_level = 0;
    Counter with(assets, options);
    Counter without(assets, bare);
    Counter finest(assets, forced);
    for (std::uint32_t index = 0; index < report.frames; ++index) {
        Frame frame = pose(index);
        if (report.is_dolly) frame.camera = on_dolly(frame.camera, bounds, 1.0 * index / report.frames, index % 2 == 1);
        for (Counter* counter : {&with, &without, &finest}) counter->add(session.scene(), frame, report.frames);
    }
    report.with_hysteresis = with.counts;
    report.without_hysteresis = without.counts;
    report.finest = finest.counts;
    return report;
}

}  // namespace multum::cli
