// Turns an object and a view into thresholds and a measure for the selector.
#pragma once

#include <multum/lod.hpp>

#include "scene/placed_bounds.hpp"

namespace multum {

/// The rule that holds for a mesh.
inline const LodRule& rule_of(const LodSettings& settings, std::uint32_t mesh) {
    const auto rules = settings.mesh_rules;
    return mesh < rules.size() && rules[mesh] ? *rules[mesh] : settings.rule;
}

/// What selection needs of a camera, a target and the settings.
class Gauge {
public:
    struct Subject {
        std::span<const Level> levels;  // the mesh's own, at least two
        const LodRule& rule;
        PlacedBounds bounds;
    };

    struct History {
        std::uint32_t current;
        LevelSet ready;
        Q32 earlier_distance;  // one interval ago; 0 if not known
    };

    struct Verdict {
        LodChoice choice;
        Q32 distance;
        Q32 cut;           // a camera that travels this far at once has made a cut
        Q32 leeway;        // it may travel this far before the choice is in doubt
        Q32 settled = -1;  // within this travel, judging an object that stays put again would change nothing
    };

    /// Room for a pair between each two levels.
    using Room = std::array<LodPair, max_mesh_levels - 1>;

    Gauge() = default;
    Gauge(const Camera& camera, std::uint32_t width, std::uint32_t height, const LodSettings& settings);

    [[nodiscard]] Verdict judge(const Subject& subject, const History& history) const;
    /// How many pixels lie between two of the subject's levels, where it is nearest.
    [[nodiscard]] Q32 step(const Subject& subject, std::uint32_t from, std::uint32_t to) const;
    /// The thresholds of any measure, as distances from the subject's centre for a perspective camera that stands
    /// still. Those that count from the surface count from the bounding sphere.
    std::span<const LodPair> switch_distances(const Subject& subject, Room& room) const;

private:
    using Pairs = std::span<LodPair>;

    struct Thresholds {
        LodMeasure measure;
        Pairs pairs;  // levels beyond them are not used
    };

    [[nodiscard]] Q32 distance_to(const PlacedBounds& bounds, LodAnchor anchor) const;
    [[nodiscard]] Q32 value_of(LodMeasure measure, const Subject& subject, Q32 distance) const;
    Thresholds thresholds(const Subject& subject, Room& room) const;
    void derive_distances(const Subject& subject, Pairs pairs) const;
    void derive_errors(const Subject& subject, Pairs pairs) const;
    void derive_coverages(const Subject& subject, bool authored, Pairs pairs) const;

    Vec3 eye_{};
    Q32 flat_distance_ = 0;  // of every object from an orthographic camera; 0 for perspective
    Q32 focal_length_ = 0;   // pixels that one unit covers at distance 1
    Q32 pixel_share_ = 0;    // permille of the target that a pixel is
    Q32 max_error_ = 0;
    Q32 hysteresis_ = 0;
    Q32 reach_ = 0;  // distance at which an error of one unit is `max_error_`
};

}  // namespace multum
