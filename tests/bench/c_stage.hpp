#pragma once

#include <multum/multum.h>

#include <stdexcept>

#include "bench/feature.hpp"

namespace multum::bench {

inline void check(multum_error error) {
    if (error.code != MULTUM_OK) throw std::runtime_error(error.message);
}

/// Room for a frame, or for a strip.
inline std::vector<std::byte> pixels_for(const RendererConfig& config) {
    const std::uint32_t rows = config.strip_rows == 0 ? config.height : config.strip_rows;
    return std::vector<std::byte>(bytes_per_pixel(config.format) * config.width * rows);
}

/// A world of one model, with a renderer, through the C API.
class CStage {
public:
    CStage(std::span<const std::byte> bytes, const RendererConfig& config, std::uint32_t capacity)
        : pixels_(pixels_for(config)) {
        check(multum_pack_open(&pack_, bytes.data(), bytes.size()));
        const multum_model model{.assets = multum_pack_assets(&pack_), .capacity = capacity};
        world_memory_.resize(multum_world_memory_needed(&model, 1));
        check(multum_world_create(&world, &model, 1, world_memory_.data(), world_memory_.size()));
        const multum_renderer_config settings{.width = config.width,
                                              .height = config.height,
                                              .format = static_cast<multum_format>(config.format),
                                              .quarter_turns = static_cast<std::uint32_t>(config.rotation),
                                              .strip_rows = config.strip_rows,
                                              .track_changes = config.track_changes,
                                              .supersample = config.supersample};
        renderer_memory_.resize(multum_renderer_memory_needed(&settings, world));
        check(multum_renderer_create(&renderer, &settings, world, renderer_memory_.data(), renderer_memory_.size()));
    }
    CStage(const CStage&) = delete;
    CStage& operator=(const CStage&) = delete;

    multum_stats draw(const multum_frame& frame) {
        const multum_target target{
            .pixels = pixels_.data(), .size = pixels_.size(), .sink = [](void*, const multum_region*) {}};
        multum_stats stats{};
        check(multum_draw(&stats, renderer, world, &frame, &target));
        return stats;
    }

    multum_world* world = nullptr;
    multum_renderer* renderer = nullptr;

private:
    multum_pack pack_{};
    std::vector<std::byte> world_memory_;
    std::vector<std::byte> renderer_memory_;
    std::vector<std::byte> pixels_;
};

}  // namespace multum::bench
