#pragma once

#include <optional>
#include <span>

#include <multum/fixed.hpp>
#include <multum/lod_selector.hpp>

namespace multum {

class LevelResidency;

inline constexpr Micros max_lod_interval = 1'000'000'000;

/// Where on an object its distance is measured to.
enum class LodAnchor : std::uint8_t {
    surface,  // the nearest point of its bounding box and sphere
    centre,   // its bounding sphere's centre
};

struct LodRule {
    LodMeasure measure = LodMeasure::distance;
    LodAnchor anchor = LodAnchor::surface;
    /// Replaces `measure` and the derived thresholds. In `Q32` scene units, pixels or permille of the target.
    const LodTable* table = nullptr;
    /// Whether the screen coverages of a mesh's author, if it has any, replace `measure`.
    bool authored = true;
    /// Every switch happens at this many times its distance. Above 0.
    Q32 bias = q32_one;
    /// Replace those of the settings.
    std::optional<Q32> hysteresis;
    std::optional<Micros> interval;

    friend bool operator==(const LodRule&, const LodRule&) = default;
};

/// What the pointers and the span refer to must last while a frame is drawn.
struct LodSettings {
    /// An object refines once its level's error would pass this many pixels.
    Q32 max_error = q32_one;
    /// It coarsens once the coarser level's error is below `max_error * (1 - hysteresis)`. At least 0, below 1.
    Q32 hysteresis = q32_one / 4;
    /// Scene time between two evaluations of an object, up to `max_lod_interval`; 0 evaluates every frame.
    Micros interval = 200'000;
    /// Always draw this level, or a mesh's coarsest if it has fewer. Negative: select by the rules.
    std::int32_t forced_level = -1;
    /// Scene time over which one level dissolves into the next, up to `max_lod_interval`; 0 switches at once.
    Micros fade = 150'000;
    /// A fade draws the object twice, so only steps of more than this many pixels have one.
    Q32 fade_above = q32_one;
    LodRule rule;
    /// Replace `rule`, by mesh index. The span may be shorter than the list of meshes.
    std::span<const std::optional<LodRule>> mesh_rules;
    /// Which levels are loaded, for streaming; without it, all are.
    LevelResidency* residency = nullptr;

    /// Compares what is borrowed by address.
    friend bool operator==(const LodSettings& a, const LodSettings& b) {
        return a.max_error == b.max_error && a.hysteresis == b.hysteresis && a.interval == b.interval &&
               a.forced_level == b.forced_level && a.fade == b.fade && a.fade_above == b.fade_above &&
               a.rule == b.rule && a.mesh_rules.data() == b.mesh_rules.data() &&
               a.mesh_rules.size() == b.mesh_rules.size() && a.residency == b.residency;
    }
};

}  // namespace multum
