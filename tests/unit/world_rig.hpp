// A world and a renderer with their memory, and a few things to put in them.
#pragma once

#include <multum/multum.hpp>

#include "support/pictures.hpp"
#include "support/props.hpp"
#include "support/studio.hpp"

namespace multum::test {

/// Throws std::runtime_error with the message of a refusal.
inline void done(const std::optional<Error>& error) {
    if (error) throw std::runtime_error(error->message);
}

inline std::optional<Error::Code> code_of(const std::optional<Error>& error) {
    return error ? std::optional(error->code) : std::nullopt;
}
template <class T>
std::optional<Error::Code> code_of(const Result<T>& result) {
    return result ? std::nullopt : std::optional(result.error().code);
}

/// Dirty, and at an odd address.
class LentMemory {
public:
    std::span<std::byte> take(std::size_t size) {
        return std::span(blocks_.emplace_back(size + 1, std::byte{0xa5})).subspan(1);
    }

private:
    std::vector<std::vector<std::byte>> blocks_;
};

inline constexpr std::uint32_t rig_width = 96;
inline constexpr std::uint32_t rig_height = 64;

class WorldRig {
    LentMemory memory_;
    posix::ThreadPool pool_;
    RendererConfig config_;

public:
    explicit WorldRig(const std::vector<Model>& models, RendererConfig config = {rig_width, rig_height})
        : pool_(config.threads),
          config_((config.executor = pool_.executor(), config)),
          world(accepted(World::create(models, memory_.take(World::memory_needed(models))))),
          renderer(accepted(Renderer::create(config_, world, memory_.take(Renderer::memory_needed(config_, world))))) {}

    Instance spawn(std::uint32_t model, const Placement& placement = {}, const Parent& parent = {}) {
        return accepted(world.spawn(model, placement, parent));
    }

    Picture draw(const Frame& frame) {
        Picture picture(frame.width != 0 ? frame.width : config_.width,
                        frame.height != 0 ? frame.height : config_.height, config_.format);
        stats = accepted(renderer.draw(world, frame, picture.target()));
        return picture;
    }

    World world;
    Renderer renderer;
    FrameStats stats;
};

/// As a lone scene, in the pose of animation 0 if there is a time.
inline Picture draw_alone(const BakedAssets& assets, const Frame& frame, std::optional<Micros> time = {}) {
    Studio studio(assets, {rig_width, rig_height});
    if (time) studio.scene().animate(0, *time);
    return studio.draw(frame);
}

inline std::size_t pixels_covered(const Picture& picture) {
    return count_differing(picture,
                           paint(picture.width(), picture.height(), [](auto, auto) { return Frame{}.background; }));
}

inline Node node_of(const Placement& placement) { return {placement.position, placement.scale, placement.rotation}; }

}  // namespace multum::test
