#include "support/studio.hpp"

#include <latch>

namespace multum::test {
namespace {

RendererConfig run_on(posix::ThreadPool& pool, RendererConfig config) {
    config.executor = pool.executor();
    // Waits until every thread runs, since starting one may allocate while a test is counting.
    std::latch started(pool.threads());
    const Executor::Job meet = [](void* latch, std::uint32_t) { static_cast<std::latch*>(latch)->arrive_and_wait(); };
    config.executor.run(config.executor.context, pool.threads(), meet, &started);
    return config;
}

std::size_t bytes_of(const Workspace& workspace, const RendererConfig& config, const Assets& assets) {
    return workspace.beyond_least ? Renderer::least_memory(config, assets) + *workspace.beyond_least
                                  : Renderer::memory_needed(config, assets);
}

}  // namespace

Studio::Studio(const BakedAssets& assets, const RendererConfig& config, const Workspace& workspace)
    : pool_(config.threads),
      config_(run_on(pool_, config)),
      scene_memory_(Scene::memory_needed(assets.view()), std::byte{workspace.dirt}),
      renderer_memory_(workspace.misalignment + bytes_of(workspace, config_, assets.view()), std::byte{workspace.dirt}),
      scene_(accepted(Scene::create(assets.view(), scene_memory_))),
      renderer_(accepted(
          Renderer::create(config_, assets.view(), std::span(renderer_memory_).subspan(workspace.misalignment)))) {}

Picture Studio::draw(const Frame& frame) {
    Picture picture(frame.width != 0 ? frame.width : config_.width, frame.height != 0 ? frame.height : config_.height,
                    config_.format);
    stats_ = accepted(renderer_.draw(scene_, frame, picture.target()));
    return picture;
}

}  // namespace multum::test
