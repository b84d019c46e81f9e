// The level that each object has in one view, from frame to frame.
#pragma once

#include <cstdint>

#include <multum/lod.hpp>
#include <multum/result.hpp>
#include <multum/scene.hpp>

#include "fixed/arena.hpp"
#include "lod/dissolve.hpp"
#include "lod/gauge.hpp"
#include "scene/cast.hpp"

namespace multum {

/// What is wrong with the settings, if anything.
std::optional<Error> check(const LodSettings& settings);

/// One instance of the assets in this frame.
struct Role {
    Role(const Scene& posed) : scene(posed) {}
    Role(const Actor& placed, std::uint32_t first_state, Q32 step)
        : scene(*placed.scene), actor(&placed), first(first_state), travel(placed.travel), stride(step) {}

    const Scene& scene;
    const Actor* actor = nullptr;  // without one, the scene is in the world
    std::uint32_t first = 0;       // its objects follow this many of other instances
    std::uint64_t travel = 0;      // its own counts as the camera's does
    Q32 stride = 0;                // since the last frame
};

class ViewLevels {
public:
    /// Takes its state from the arena, and touches none of it if the arena only counts.
    ViewLevels(const Assets& assets, Arena& arena, std::uint32_t instances = 1);

    /// Call it when a new instance takes another's place.
    void forget(const Role& role);

    /// `settings` have passed `check`. `height` and `width` are the target's, in pixels. Only the coverage measure
    /// needs the width; without it the target counts as square.
    void begin_frame(const Camera& camera, std::uint32_t height, Micros time, const LodSettings& settings,
                     std::uint32_t width = 0);

    /// The level to draw, counted from the mesh's first. Call it each frame for each object in view, on one thread.
    std::uint32_t level(const Role& role, std::uint32_t object) {
        State& state = states_[role.first + object];
        if (!follows_on(role, state) || static_cast<std::int32_t>(clock_ - state.due) >= 0)
            return evaluate(role, object);
        state.stamp = frame_ | (state.stamp & level_mask);
        return state.stamp & level_mask;
    }

    /// The same, with any level that is fading out.
    ShownLevels show(const Role& role, std::uint32_t object) {
        const std::uint32_t chosen = level(role, object);
        if (settings_.residency != nullptr) use(role, object, chosen);
        return states_[role.first + object].leaving == level_mask ? ShownLevels{chosen} : fading(role, object);
    }

    /// The pixels that its stand-ins leave to an object. Call it each frame, in order, for each object that has one.
    Stipple admit(const Role& role, std::uint32_t object);
    /// What `admit` last gave; all pixels for an object without a stand-in.
    [[nodiscard]] Stipple admitted(const Role& role, std::uint32_t object) const {
        return states_[role.first + object].admitted;
    }

    /// Objects that changed level since `begin_frame`.
    [[nodiscard]] std::uint32_t switches() const { return switches_; }
    /// Those of them whose switch before went the other way.
    [[nodiscard]] std::uint32_t reversals() const { return reversals_; }
    /// Objects that were evaluated since `begin_frame`.
    [[nodiscard]] std::uint32_t evaluations() const { return evaluations_; }

private:
    static constexpr std::uint32_t level_mask = 31;  // also stands for no level
    static constexpr std::uint32_t frame_step = level_mask + 1;

    /// The frame count, the clock and the odometer wrap around, and are compared by difference.
    struct State {
        std::uint64_t trip_end = 0;        // odometer reading past which the level is in doubt
        std::uint64_t settled_end = 0;     // up to this reading, its turn would change nothing
        Q32 distance = 0;                  // at its last turn; 0 if not measured
        std::uint32_t due = 0;             // clock reading
        std::uint32_t stamp = level_mask;  // the last frame in view, plus the level
        std::uint32_t fade_start = 0;      // clock reading
        std::uint8_t leaving = level_mask;
        std::int8_t heading = 0;  // of the last switch: 1 if it coarsened, -1 if it refined
        Stipple admitted = whole_block;
    };

    /// Whether the object was in the last frame, with no cut or change of view since its evaluation.
    [[nodiscard]] bool follows_on(const Role& role, const State& state) const {
        return state.stamp - (frame_ - frame_step) < 2 * frame_step && (state.stamp & level_mask) != level_mask &&
               static_cast<std::int64_t>(odometer_ + role.travel - state.trip_end) <= 0;
    }

    std::uint32_t evaluate(const Role& role, std::uint32_t object);
    std::uint32_t choose(const Role& role, std::uint32_t object, std::uint32_t current);
    void pace(Q32 stride, State& state, const Gauge::Subject& subject, const Gauge::History& history,
              Gauge::Verdict& verdict) const;
    [[nodiscard]] bool is_settled(const Role& role, std::uint32_t object) const;
    void use(const Role& role, std::uint32_t object, std::uint32_t level) const;
    ShownLevels fading(const Role& role, std::uint32_t object);
    [[nodiscard]] bool is_fading(const State& state) const;
    [[nodiscard]] std::uint32_t next_turn(std::uint32_t object, const LodRule& rule) const;

    std::span<State> states_;
    std::uint64_t odometer_ = 0;  // the camera's travel, as `Q32`
    std::uint32_t frame_ = 0;     // in steps of `frame_step`
    std::uint32_t clock_ = 0;     // the low bits of the time
    std::uint32_t into_interval_ = 0;
    std::uint32_t switches_ = 0;
    std::uint32_t reversals_ = 0;
    std::uint32_t evaluations_ = 0;

    // The way from the last frame to this one.
    std::uint32_t last_frame_ = 0;
    std::uint32_t elapsed_ = 0;  // up to the length of a fade
    Q32 stride_ = 0;
    bool can_fade_ = false;

    // This frame's view, against which the next is compared.
    Gauge gauge_;
    LodSettings settings_;
    Camera camera_;
    Micros time_ = 0;
    std::uint32_t width_ = 0;
    std::uint32_t height_ = 0;
    std::uint32_t revision_ = 0;
};

}  // namespace multum
