// What a renderer draws: the instances of each model. A lone scene is one instance of one model.
#pragma once

#include <bit>

#include <multum/lod.hpp>
#include <multum/scene.hpp>

#include "fixed/linear.hpp"

namespace multum {

inline constexpr Argb no_tint = 0xffffffff;

struct Actor {
    Affine world;
    const Scene* scene = nullptr;  // its pose, which others may share
    std::uint64_t serial = 0;      // 0 for a free slot
    std::uint64_t travel = 0;      // no point of it has gone further since it was spawned, as `Q32`; wraps around
    Argb tint = no_tint;
    bool is_placed = false;  // otherwise `world` is the identity

    [[nodiscard]] Affine node_to_world(std::uint32_t node) const {
        const Affine& local = scene->world()[node];
        return is_placed ? world * local : local;
    }
};

/// The instances of one model.
struct Troupe {
    const Assets* assets = nullptr;
    std::span<Actor> actors;         // by slot
    std::span<std::uint32_t> shown;  // a bit for each slot
    std::span<Lamp> lamps;           // each slot's own, or none
    const LodSettings* lod = nullptr;

    const Scene* rest = nullptr;  // the pose that `reach` holds for; null for a lone scene
    Q32 reach = 0;                // from the origin to the farthest point

    /// For an excerpt, the numbers that its nodes and objects have in the whole; see `Excerpt`.
    std::span<const std::uint32_t> node_numbers;
    std::span<const std::uint32_t> object_numbers;

    [[nodiscard]] bool is_solo() const { return rest == nullptr; }

    template <class Visit>
    void for_each_shown(const Visit& visit) const {
        for (std::uint32_t word = 0; word < shown.size(); ++word) {
            for (std::uint32_t bits = shown[word]; bits != 0; bits &= bits - 1)
                visit((32 * word) + static_cast<std::uint32_t>(std::countr_zero(bits)));
        }
    }
};

using Cast = std::span<const Troupe>;

/// The cast of a lone scene. It keeps a copy of the scene's handle, for picking after the frame.
class SoloCast {
public:
    /// For laying out a draw list. It borrows `assets`.
    Cast of(const Assets& assets) {
        troupe_ = {.assets = &assets, .actors = {&actor_, 1}, .shown = {&shown_, 1}};
        return {&troupe_, 1};
    }

    Cast of(const Scene& scene) {
        actor_.scene = &scene_.emplace(scene);
        return of(scene_->assets());
    }

private:
    std::optional<Scene> scene_;
    Actor actor_;
    std::uint32_t shown_ = 1;
    Troupe troupe_;
};

}  // namespace multum
