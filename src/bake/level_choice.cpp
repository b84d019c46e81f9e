#include "bake/level_choice.hpp"

#include <cmath>
#include <map>

namespace multum {
namespace {

/// Shares of its triangles that a level has at most, of the one before: as a rule, and if it is there to split a step.
constexpr double usual_share = 0.8;
constexpr double mild_share = 0.95;

/// A choice of versions that is changed one shape at a time.
class Selection {
public:
    Selection(std::span<Shape* const> shapes, const Silhouette& finest)
        : shapes_(shapes),
          finest_(finest),
          choice_{std::vector<std::size_t>(shapes.size())},
          unions_(2 * shapes.size()) {
        for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
            if (shapes[shape]->versions.empty()) continue;
            choice_.triangles += version(shape).tree.root.triangles;
            choice_.error = std::max(choice_.error, version(shape).error);
            update_loss(shape);
        }
    }

    [[nodiscard]] const Choice& choice() const { return choice_; }

    void move(std::size_t shape, int versions) {
        choice_.triangles -= version(shape).tree.root.triangles;
        choice_.versions[shape] += versions;
        choice_.triangles += version(shape).tree.root.triangles;
        update_loss(shape);
    }

private:
    [[nodiscard]] const BakedVersion& version(std::size_t shape) const {
        return shapes_[shape]->versions[choice_.versions[shape]];
    }

    void update_loss(std::size_t shape) {
        std::size_t at = shapes_.size() + shape;
        unions_[at] = version(shape).silhouette;
        for (at /= 2; at > 0; at /= 2) (unions_[at] = unions_[2 * at]) |= unions_[(2 * at) + 1];
        choice_.silhouette_loss = unions_[1].loss_from(finest_);
    }

    std::span<Shape* const> shapes_;
    const Silhouette& finest_;
    Choice choice_;
    std::vector<Silhouette> unions_;  // a binary tree over the shapes; entry 1 is its root
};

}  // namespace

Silhouette first_silhouette(std::span<Shape* const> shapes) {
    Silhouette all;
    for (const Shape* shape : shapes) {
        if (!shape->versions.empty()) all |= shape->versions.front().silhouette;
    }
    return all;
}

std::vector<Choice> choose_levels(std::span<Shape* const> shapes, const Silhouette& finest, std::size_t most) {
    std::multimap<std::uint32_t, std::size_t> steps;
    double fewest = 0;
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
        const std::span versions = shapes[shape]->versions;
        if (versions.empty()) continue;
        for (const BakedVersion& version : versions.subspan(1)) steps.emplace(version.error, shape);
        fewest += versions.back().tree.root.triangles;
    }
    Selection selection(shapes, finest);
    const Choice& now = selection.choice();
    std::vector<Choice> levels{now};
    if (steps.empty()) return levels;

    const double share = std::min(usual_share, std::pow(fewest / now.triangles, 1.0 / static_cast<double>(most - 2)));
    std::uint32_t error = now.error;
    const auto add_level_if_below = [&](double share_of_last) {
        if (levels.size() == most || now.triangles > share_of_last * levels.back().triangles) return;
        const std::uint32_t risen = std::max(error, levels.back().error + 1);
        levels.emplace_back(now).error = risen;
    };
    std::vector<bool> stopped(shapes.size());
    for (const auto& [step_error, shape] : steps) {
        if (stopped[shape]) continue;
        if (step_error > error) add_level_if_below(share);
        selection.move(shape, 1);
        if (const std::uint32_t loss = now.silhouette_loss; loss_step(levels.back().silhouette_loss, loss) > max_pop) {
            selection.move(shape, -1);
            if (loss_step(now.silhouette_loss, loss) <= max_pop) add_level_if_below(mild_share);
            stopped[shape] = loss_step(levels.back().silhouette_loss, loss) > max_pop;
            if (stopped[shape]) continue;
            selection.move(shape, 1);
        }
        error = std::max(error, step_error);
    }
    add_level_if_below(usual_share);
    return levels;
}

}  // namespace multum
