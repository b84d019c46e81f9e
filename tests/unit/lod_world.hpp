// Copies of a ball with four levels, and one view of them.
#pragma once

#include <vector>

#include <multum/convert.hpp>

#include "lod/view_levels.hpp"

namespace multum::test {

inline Node node_at(const std::array<double, 3>& position, double scale = 1) {
    return {.translation = to_vec3(position), .scale = to_vec3({scale, scale, scale})};
}

class LodWorld {
public:
    /// Of a ball of radius 1.
    static constexpr std::array<double, 4> errors{0, 0x1p-13, 0x1p-7, 0x1p-4};
    static constexpr Micros frame_time = 16'667;

    explicit LodWorld(std::vector<Node> nodes = {Node{}}) : nodes_(std::move(nodes)) {
        for (const double error : errors)
            levels_.push_back({.triangles = 1, .error = static_cast<std::uint32_t>(error * 0x1p28)});
        for (std::uint32_t i = 0; i < nodes_.size(); ++i) objects_.push_back({.node = i});
        assets = {.levels = levels_,
                  .meshes = {&mesh_, 1},
                  .nodes = nodes_,
                  .objects = objects_,
                  .key_times = key_times_,
                  .key_values = key_values_,
                  .tracks = {&track_, 1},
                  .animations = {&animation_, 1}};
        scene_memory_.resize(Scene::memory_needed(assets));
        scene_ = *Scene::create(assets, scene_memory_);
        Arena counter;
        const ViewLevels measured(assets, counter);
        view_memory_.resize(counter.bytes_needed());
        Arena arena(view_memory_);
        view.emplace(assets, arena);
    }
    LodWorld(const LodWorld&) = delete;
    LodWorld& operator=(const LodWorld&) = delete;

    /// Runs the next frame from `z` on the Z axis, with the first `in_view` objects. Returns the last one's level.
    std::uint32_t frame(double z, std::uint32_t in_view = 1) {
        view->begin_frame({.eye = to_vec3({0, 0, z}), .lens = lens}, height, time, settings, 2 * height);
        time += frame_time;
        std::uint32_t level = none;
        for (std::uint32_t object = 0; object < in_view; ++object) level = view->level(*scene_, object);
        return level;
    }

    [[nodiscard]] const Scene& scene() const { return *scene_; }
    /// What the last frame drew of the first object.
    ShownLevels shown() { return view->show(*scene_, 0); }

    /// The first object comes 100 units up the Z axis in 10 seconds.
    void animate() { scene_->animate(0, time); }

    Assets assets;
    std::optional<ViewLevels> view;
    LodSettings settings;
    Lens lens{.half_height = q32_one / 2};  // one unit at distance 1 is `height` pixels
    std::uint32_t height = 1024;
    Micros time = 0;

private:
    Mesh mesh_{.exponent = -28, .radius = 1U << 28, .bounds = {.half = {8192, 8192, 8192}}, .level_count = 4};
    std::array<Packed<Micros>, 2> key_times_{0, 10'000'000};
    std::array<Packed<Q32>, 6> key_values_{0, 0, 0, 0, 0, 100 * q32_one};
    Track track_{.key_count = 2};
    Animation animation_{.track_count = 1};
    std::vector<Level> levels_;
    std::vector<Node> nodes_;
    std::vector<Object> objects_;
    std::vector<std::byte> scene_memory_;
    std::vector<std::byte> view_memory_;
    std::optional<Scene> scene_;
};

}  // namespace multum::test
