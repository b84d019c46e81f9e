#pragma once

#include <multum/budget.hpp>

#include "cli/compare/camera_path.hpp"
#include "cli/viewer/state.hpp"
#include "cli/viewer/trial.hpp"
#include "display/compose.hpp"

namespace multum::cli::viewer {

/// A loaded scene, and the renderers that show it at the current size.
class Exhibit {
public:
    /// Throws as `Session` does.
    Exhibit(Options options, LoadedScene assets, std::optional<Micros> budget, posix::ThreadPool& pool);

    /// The size to draw, unless the budget lowers it. Another size starts the budget and the trial afresh.
    void resize(Size size);

    /// Poses the scene. `now` paces LOD selection, which thus goes on in a pause.
    Shot aim(const State& state, Micros now);
    /// Draws the shot just aimed.
    FrameStats draw(const Shot& shot, const Target& target) { return sized_->session.draw(shot.frame, target); }
    /// Likewise, into memory that lasts until the next call.
    display::Layer draw_layer(const Shot& shot, FrameStats& stats);
    /// The same with neither mipmaps nor LOD, by a renderer and into memory of its own.
    display::Layer draw_layer_without(const Shot& shot);

    /// The shot as the budget would have it, if there is one.
    [[nodiscard]] Shot steered(Shot shot) const;
    void record(Micros drawing_time, const FrameStats& stats);
    Trial& trial();

    [[nodiscard]] const Options& options() const { return options_; }
    [[nodiscard]] const Scene& scene() const { return sized_->session.scene(); }
    [[nodiscard]] std::string_view simd() const { return sized_->session.simd(); }
    /// Where the flags or the scene put the camera, and where the path has it in the last shot.
    [[nodiscard]] const Camera& placed_camera() const { return placed_camera_; }
    [[nodiscard]] const Camera& path_camera() const { return path_camera_; }
    /// What the camera orbits.
    [[nodiscard]] const source::Double3& focus() const { return focus_; }
    /// The most that a mesh, or a texture, has.
    [[nodiscard]] std::uint32_t mesh_levels() const { return mesh_levels_; }
    [[nodiscard]] std::uint32_t mip_levels() const { return mip_levels_; }

private:
    /// What depends on the size. The optional parts are made on first use.
    struct Sized {
        Sized(const Options& options, const LoadedAssets& assets, posix::ThreadPool& pool)
            : session(options, assets, pool) {}

        Session session;
        std::vector<std::byte> pixels;
        std::optional<FrameBudget> budget;
        std::optional<Session> session_without;
        std::vector<std::byte> pixels_without;
        std::optional<Trial> trial;
    };

    display::Layer layer_for(const Frame& frame, std::vector<std::byte>& pixels) const;

    Options options_;
    LoadedScene assets_;
    std::optional<Micros> budget_;
    posix::ThreadPool& pool_;
    std::optional<Sized> sized_;      // never empty
    std::optional<CameraPath> path_;  // nor this
    Camera placed_camera_;
    Camera path_camera_;
    source::Double3 focus_{};
    std::uint32_t mesh_levels_ = 1;
    std::uint32_t mip_levels_ = 1;
};

}  // namespace multum::cli::viewer
