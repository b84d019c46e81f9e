#pragma once

#include <vector>

#include <multum/budget.hpp>
#include <multum/renderer.hpp>

#include "cli/loaded_scene.hpp"
#include "cli/lod_rules.hpp"
#include "cli/monitor.hpp"
#include "cli/options.hpp"
#include "cli/viewpoint.hpp"

namespace multum::cli {

struct TimedFrame {
    FrameStats stats;
    double milliseconds = 0;  // from animation to the last pixel stored
};

/// It borrows from the options and the pool.
RendererConfig renderer_config(const Options& options, posix::ThreadPool& pool);

/// A scene, a camera and a renderer, set up as the flags say. Sessions may share assets and a pool.
class Session {
public:
    /// The assets' tables and the pool outlive the session.
    Session(const Options& options, const LoadedAssets& assets, posix::ThreadPool& pool);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    /// `target` has the options' size and format. A `budget` may fill only its start, with packed rows.
    TimedFrame draw(Micros time, const Target& target, const FrameBudget* budget = nullptr);
    /// The two halves of that, for a caller who changes the frame that the flags ask for.
    Frame pose(Micros time);
    FrameStats draw(const Frame& frame, const Target& target);
    /// Brings memory and code into use by drawing a frame, which then leaves no trace in those that follow.
    void warm_up(Micros time, const Target& target);
    /// Under a mesh budget, draws until the loader has brought in all that it can for this time.
    void settle(Micros time, const Target& target);

    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// The memory of the scene's pose and of the renderer.
    [[nodiscard]] std::size_t working_bytes() const { return scene_memory_.size() + renderer_memory_.size(); }
    [[nodiscard]] std::string_view simd() const { return renderer_.simd(); }

private:
    Scene posed_scene(const Assets& assets, Micros time);
    Renderer new_renderer();

    std::string simd_;  // `config_` views it
    RendererConfig config_;
    posix::LevelLoader* loader_;
    std::uint32_t animation_;
    std::vector<std::byte> scene_memory_;
    Scene scene_;
    Viewpoint viewpoint_;
    LodRules lod_rules_;
    Frame frame_;
    std::vector<std::byte> renderer_memory_;
    Renderer renderer_;
    std::optional<Monitor> monitor_;
};

}  // namespace multum::cli
