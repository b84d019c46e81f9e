#include "bake/simplify.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>

#include "bake/attribute_error.hpp"
#include "bake/bindings.hpp"
#include "bake/thinning.hpp"
#include "bake/topology.hpp"

namespace multum {
namespace {

constexpr float largest_step = 0.1F;  // error, as a share of a patch's size

constexpr std::size_t max_simplified_at_once = 1 << 17;  // meshoptimizer then works in about 20 MB
/// Starting this many versions back gives the errors of starting from the finest, in time that stays linear.
constexpr std::size_t versions_kept = 3;

/// Its error counts from `surface`.
Version collapse_edges(const Surface& surface, std::size_t wanted_triangles) {
    std::vector<std::uint32_t> indices;
    double largest_error = 0;
    for_each_patch(surface, max_simplified_at_once, [&](const Patch& patch) {
        auto positions = float_positions(patch.surface);
        for (std::size_t index = 0; surface.motion != nullptr && index < positions.size(); ++index)
            positions[index] = surface.motion->in_trial_pose(patch.surface.vertices[index]);
        const std::vector<std::uint32_t>& corners = patch.surface.indices;
        const auto share =
            static_cast<std::size_t>(std::uint64_t{wanted_triangles} * corners.size() / surface.indices.size());
        std::vector<std::uint32_t> kept(corners.size());
        float error = 0;
        kept.resize(meshopt_simplify(kept.data(), corners.data(), corners.size(), positions[0].data(), positions.size(),
                                     sizeof positions[0], 3 * share, largest_step, meshopt_SimplifyLockBorder, &error));
        error *= meshopt_simplifyScale(positions[0].data(), positions.size(), sizeof positions[0]);
        largest_error = std::max<double>(largest_error, error);
        for (const std::uint32_t index : kept) indices.push_back(patch.origins[index]);
    });
    largest_error = std::max(largest_error, attribute_error(surface, indices));
    return {welded(surface, std::move(indices)), largest_error};
}

/// The simplifier cannot move a vertex where three or more normals meet, which is every vertex of a faceted mesh.
/// Such corners take their triangle's normal from here on.
std::optional<Surface> without_facet_normals(const Surface& surface) {
    const std::vector<std::uint32_t> firsts = first_in_place(surface);
    std::vector<std::uint32_t> other_normals(firsts.size());
    for (std::size_t index = 0; index < firsts.size(); ++index) {
        if (surface.vertices[index].normal != surface.vertices[firsts[index]].normal) ++other_normals[firsts[index]];
    }
    if (std::ranges::max(other_normals) == 0) return std::nullopt;
    Surface joined = surface;
    for (std::size_t index = 0; index < firsts.size(); ++index) {
        if (other_normals[firsts[index]] > 0) joined.vertices[index].normal = {};
    }
    weld(joined);
    return joined;
}

}  // namespace

std::optional<Simplifier::Step> Simplifier::propose(double share) {
    const std::size_t triangles = current().surface.triangle_count();
    if (triangles <= fewest_triangles) return std::nullopt;
    const auto wanted = static_cast<std::size_t>(static_cast<double>(triangles) * share);
    Version& base = recent_.front();
    if (auto step = if_enough({collapse_edges(base.surface, wanted)}, share, base.error)) return step;
    if (std::optional<Surface> joined = without_facet_normals(base.surface)) {
        base.surface = std::move(*joined);
        if (auto step = if_enough({collapse_edges(base.surface, wanted)}, share, base.error)) return step;
    }
    return if_enough({thin_out(current().surface, loose_, share), true}, share, current().error);
}

/// A step must drop half of the triangles that it was meant to.
std::optional<Simplifier::Step> Simplifier::if_enough(Step step, double share, double base_error) const {
    const auto triangles = static_cast<double>(step.version.surface.triangle_count());
    if (triangles == 0 ||
        triangles > static_cast<double>(current().surface.triangle_count()) * (1 + std::max(share, 0.5)) / 2)
        return std::nullopt;
    // The errors are root mean squares, so those of successive steps add in squares.
    step.version.error = std::max(std::hypot(base_error, step.version.error), current().error);
    return step;
}

void Simplifier::take(Step step) {
    if (step.thinned) recent_.clear();
    recent_.push_back(std::move(step.version));
    if (recent_.size() > versions_kept) recent_.pop_front();
}

}  // namespace multum
