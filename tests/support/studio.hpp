#pragma once

#include <stdexcept>
#include <vector>

#include <multum/thread_pool.hpp>

#include "bake/bake.hpp"
#include "headless/picture.hpp"

namespace multum::test {

using headless::Picture;

inline constexpr std::array all_filters{Filter::nearest,      Filter::bilinear,           Filter::nearest_mip,
                                        Filter::bilinear_mip, Filter::nearest_mip_linear, Filter::trilinear};
inline constexpr std::array all_wraps{Wrap::repeat, Wrap::clamp, Wrap::mirror};

/// Throws std::runtime_error with the message of a refusal.
template <class T>
T accepted(const Result<T>& result) {
    if (!result) throw std::runtime_error(result.error().message);
    return *result;
}

/// The working memory that a `Studio` hands to its renderer.
struct Workspace {
    std::optional<std::size_t> beyond_least;  // bytes; without it, `Renderer::memory_needed` in all
    std::size_t misalignment = 0;
    std::uint8_t dirt = 0xa5;  // in every byte at first
};

/// A scene and a renderer, with their memory and threads. The assets outlive it.
class Studio {
public:
    Studio(const BakedAssets& assets, const RendererConfig& config, const Workspace& workspace = {});

    Scene& scene() { return scene_; }
    Renderer& renderer() { return renderer_; }
    Picture draw(const Frame& frame);
    /// Of the last `draw`.
    [[nodiscard]] const FrameStats& stats() const { return stats_; }

private:
    posix::ThreadPool pool_;
    RendererConfig config_;
    std::vector<std::byte> scene_memory_;
    std::vector<std::byte> renderer_memory_;
    Scene scene_;
    Renderer renderer_;
    FrameStats stats_;
};

}  // namespace multum::test
