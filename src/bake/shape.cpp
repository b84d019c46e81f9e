#include "bake/shape.hpp"

#include <cmath>

#include "bake/clustering.hpp"
#include "bake/simplify.hpp"
#include "bake/strokes.hpp"
#include "bake/topology.hpp"

namespace multum {
namespace {

/// The share of its triangles that a step keeps.
constexpr double usual_step = 0.5;
/// Tried in turn when that changes the outline too much. The last is only for a first step: any change to a cloud of
/// small parts loses much at first, and less later on.
constexpr std::array milder_shares{0.7, 0.84, 0.92};
constexpr double distant_share = 1.0 / 16;

const Motion* motion_of(const Shape& shape) { return shape.motion ? &*shape.motion : nullptr; }

Simplifier first_version(const Shape& shape, const source::Geometry& geometry) {
    Simplifier simplifier({quantise(geometry, shape.grid, shape.textured, motion_of(shape))}, shape.loose);
    if (shape.chain != Chain::distant) return simplifier;
    const auto triangles = [&] { return static_cast<double>(simplifier.current().surface.triangle_count()); };
    const double wanted = distant_share * triangles();
    while (triangles() * usual_step > wanted) {
        std::optional<Simplifier::Step> step = simplifier.propose(wanted / triangles());
        if (!step) break;
        simplifier = Simplifier(std::move(step->version), shape.loose);
    }
    return simplifier;
}

class ChainBuilder {
public:
    ChainBuilder(Shape& shape, const source::Geometry& geometry)
        : shape_(shape), simplifier_(first_version(shape, geometry)) {}

    void build() {
        if (!keep_current(silhouette_of(simplifier_.current())) || shape_.chain < Chain::full) return;
        while (std::optional<Candidate> next = next_version()) {
            simplifier_.take(std::move(next->step));
            if (!keep_current(std::move(next->silhouette))) return;
        }
    }

private:
    struct Candidate {
        Simplifier::Step step;
        Silhouette silhouette;
    };

    [[nodiscard]] Silhouette silhouette_of(const Version& version) const {
        Silhouette silhouette;
        if (shape_.chain != Chain::finest)
            silhouette.add(shape_.frame, float_positions(version.surface), version.surface.indices);
        return silhouette;
    }

    bool keep_current(Silhouette silhouette) {
        Tree tree = build_compact_tree(simplifier_.current().surface);
        if (tree.root.triangles == 0) return false;
        shape_.versions.push_back({std::move(tree), rounded_error(simplifier_.current().error), std::move(silhouette)});
        return true;
    }

    std::optional<Candidate> propose(double share) {
        std::optional<Simplifier::Step> step = simplifier_.propose(share);
        if (!step) return std::nullopt;
        Silhouette silhouette = silhouette_of(step->version);
        return Candidate{std::move(*step), std::move(silhouette)};
    }

    [[nodiscard]] bool pops(const Candidate& next) const {
        const Silhouette& finest = shape_.versions.front().silhouette;
        return loss_step(shape_.versions.back().silhouette.loss_from(finest), next.silhouette.loss_from(finest)) >
               max_pop;
    }

    std::optional<Candidate> next_version() {
        std::optional<Candidate> usual = propose(usual_step);
        if (!usual || has_popped_ || !pops(*usual)) return usual;
        const std::size_t tries = milder_shares.size() - (shape_.versions.size() == 1 ? 0 : 1);
        for (const double share : std::span(milder_shares).first(tries)) {
            if (std::optional<Candidate> milder = propose(share); milder && !pops(*milder)) return milder;
        }
        // The step may still be a small one for a mesh of which this is a part.
        has_popped_ = true;
        return shape_.alone ? std::nullopt : std::move(usual);
    }

    Shape& shape_;
    Simplifier simplifier_;
    bool has_popped_ = false;
};

}  // namespace

void build_versions(Shape& shape, const source::Geometry& geometry) {
    if (!shape.stroked) {
        ChainBuilder(shape, geometry).build();
    } else if (!geometry.indices.empty()) {
        shape.versions.push_back({build_stroke_tree(geometry, shape.grid, shape.textured, motion_of(shape))});
    }
}

std::uint32_t rounded_error(double error) { return static_cast<std::uint32_t>(std::min(std::ceil(error), 0x1p31)); }

}  // namespace multum
