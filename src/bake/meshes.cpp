#include <cmath>
#include <map>

#include <multum/convert.hpp>

#include "bake/level_choice.hpp"
#include "bake/parallel.hpp"
#include "bake/reference.hpp"
#include "bake/simplify.hpp"
#include "bake/stages.hpp"
#include "bake/tables.hpp"
#include "mesh/cluster.hpp"

namespace multum {
namespace {

using Kind = Draft::Kind;
using Shapes = std::vector<Shape*>;

/// An authored level may differ in colour alone. Each counts as at least this share of the radius further off.
constexpr double least_authored_step = 1.0 / 512;

/// A level that does not draw a split mesh in this share of its triangles is no better than the pieces.
constexpr double distant_saving = 0.25;

struct Plan {
    const Draft* draft;
    Grid grid;
    Extent frame;
    double triangles = 0;
    std::vector<Shapes> levels;          // a shape for each primitive of the draft
    std::optional<Reference> reference;  // if authored or split
    std::vector<double> distances;       // of authored levels from the reference
};

/// With a step of the grid to spare.
Extent on_grid(const Survey& box, const Grid& grid) {
    Extent extent{{}, {}};
    for (std::size_t axis = 0; box.triangles > 0 && axis < 3; ++axis) {
        const auto coordinate = [&](double place, double side) {
            const double exact = std::ldexp(place - grid.centre[axis], -grid.exponent);
            return static_cast<std::int32_t>(std::clamp(exact + std::ldexp(side, grid.shift), 1 - 0x1p29, 0x1p29 - 1));
        };
        extent.low[axis] = coordinate(box.low[axis], -1);
        extent.high[axis] = coordinate(box.high[axis], 1);
    }
    return extent;
}

class MeshBaker {
public:
    MeshBaker(BakedAssets& assets, const source::Scene& scene, Drafts& drafts, const BakeOptions& options)
        : assets_(assets), scene_(scene), geometries_(drafts.geometries), options_(options) {
        for (const Draft& draft : drafts.meshes) plans_.push_back(plan(draft));
    }

    void build() {
        Shapes queue;
        queue.reserve(shapes_.size());
        for (auto& [key, shape] : shapes_) queue.push_back(&shape);
        std::ranges::sort(queue, std::greater{}, [&](const Shape* shape) {
            return std::pair(geometries_[shape->geometry].indices.size(), shape->geometry);
        });
        run_tasks(options_, queue.size() + plans_.size(), [&](std::size_t index) {
            if (index < queue.size()) {
                build_versions(*queue[index], geometries_[queue[index]->geometry]);
            } else {
                measure(plans_[index - queue.size()]);
            }
        });
    }

    void store() {
        std::uint64_t words = cluster_tail_words;
        for (const auto& [key, shape] : shapes_) {
            for (const BakedVersion& version : shape.versions) words += version.tree.words.size();
        }
        assets_.cluster_words.reserve(checked_size(words, "words of geometry"));
        assets_.cluster_words.resize(cluster_tail_words);
        for (const Plan& plan : plans_) {
            MeshRecipe recipe{to_vec3(plan.grid.centre), plan.grid.exponent, levels_of(plan), plan.draft->name};
            if (plan.reference && plan.reference->radius() > 0) {
                const double rounding = std::ldexp(2, plan.grid.shift);
                recipe.group = {.extent = plan.frame, .radius = rounded_error(plan.reference->radius() + rounding)};
            }
            add_mesh(assets_, recipe);
        }
    }

private:
    Plan plan(const Draft& draft) {
        std::vector<Survey> parts;
        for (const Primitives& level : draft.levels) {
            for (const source::Primitive& primitive : level) parts.push_back(geometries_.survey(primitive.geometry));
        }
        const bool has_steps =
            std::ranges::any_of(parts, [](const Survey& part) { return part.triangles > fewest_triangles; });
        if (draft.levels[0].empty()) {
            for (const PlacedGeometry& member : draft.finest) parts.push_back(geometries_.survey(member));
        }
        Survey box;
        for (const Survey& part : parts) box.include(part);
        const Grid grid = draft.kind == Kind::piece ? plans_[draft.whole].grid : choose_grid(parts);
        Plan plan{&draft, grid, on_grid(box, grid), static_cast<double>(box.triangles)};

        Chain chain = options_.build_levels && has_steps ? Chain::full : Chain::finest;
        if (draft.kind == Kind::authored) chain = Chain::measured;
        if (draft.kind == Kind::split) chain = Chain::distant;
        for (const Primitives& level : draft.levels) plan.levels.push_back(shapes_for(plan, level, chain));
        return plan;
    }

    Shapes shapes_for(const Plan& plan, const Primitives& primitives, Chain chain) {
        Shapes shapes;
        for (const auto& [geometry, material_index] : primitives) {
            const source::Material& material = scene_.materials[material_index];
            const ShapeKey key{geometry, plan.grid, plan.frame.low, plan.frame.high, chain};
            Shape& shape = shapes_.try_emplace(key, Shape{geometry, plan.grid, plan.frame, chain}).first->second;
            const bool meets_nothing = primitives.size() == 1 || material.alpha_mode != AlphaMode::opaque;
            shape.textured = shape.textured || material.image != none || material.emission_image != none;
            shape.stroked = shape.stroked || material.stroke != Stroke::filled;
            shape.loose = shape.loose && meets_nothing && plan.draft->kind != Kind::piece;
            shape.alone = shape.alone && primitives.size() == 1;
            if (plan.draft->deformed && !shape.motion) shape.motion.emplace(assets_, geometries_[geometry], plan.grid);
            shapes.push_back(&shape);
        }
        return shapes;
    }

    void measure(Plan& plan) const {
        const Draft& draft = *plan.draft;
        if (draft.kind != Kind::authored && draft.kind != Kind::split) return;
        const Reference& reference = plan.reference.emplace(geometries_, draft.finest, plan.grid, plan.frame);
        for (const Primitives& level : draft.levels) {
            const double least =
                plan.distances.empty() ? 0 : plan.distances.back() + (least_authored_step * reference.radius());
            plan.distances.push_back(plan.distances.empty() ? 0 : std::max(reference.distance_to(level), least));
        }
    }

    std::vector<LevelRecipe> levels_of(const Plan& plan) {
        if (plan.draft->kind == Kind::authored) return authored_levels(plan);
        const Shapes& shapes = plan.levels[0];
        const bool is_split = plan.draft->kind == Kind::split;
        std::vector<LevelRecipe> levels(is_split ? 1 : 0);
        const std::vector<Choice> choices =
            choose_levels(shapes, is_split ? plan.reference->silhouette() : first_silhouette(shapes),
                          max_mesh_levels - levels.size());
        if (is_split &&
            (choices[0].silhouette_loss > max_pop || choices[0].triangles > distant_saving * plan.triangles))
            return levels;
        for (const Choice& choice : choices) levels.push_back(stored_level(plan, 0, choice));
        return levels;
    }

    std::vector<LevelRecipe> authored_levels(const Plan& plan) {
        const std::vector<double>& coverages = plan.draft->coverages;
        std::vector<LevelRecipe> levels;
        for (std::size_t index = 0; index < plan.levels.size(); ++index) {
            const Shapes& shapes = plan.levels[index];
            const std::uint32_t loss =
                index == 0 ? 0 : first_silhouette(shapes).loss_from(plan.reference->silhouette());
            levels.push_back(stored_level(
                plan, index, {std::vector<std::size_t>(shapes.size()), rounded_error(plan.distances[index]), loss}));
            if (index < coverages.size())
                levels.back().least_coverage = static_cast<std::uint32_t>(std::ceil(coverages[index] * full_coverage));
        }
        return levels;
    }

    /// `list` says which of the draft's lists of primitives the choice is of.
    LevelRecipe stored_level(const Plan& plan, std::size_t list, const Choice& choice) {
        LevelRecipe level{.error = choice.error, .silhouette_loss = choice.silhouette_loss};
        for (std::size_t primitive = 0; primitive < choice.versions.size(); ++primitive) {
            std::vector<BakedVersion>& versions = plan.levels[list][primitive]->versions;
            if (versions.empty()) continue;
            BakedVersion& version = versions[choice.versions[primitive]];
            if (!std::exchange(version.stored, true)) version.tree = {.root = add_tree(assets_, version.tree)};
            level.parts.push_back({version.tree.root, plan.draft->levels[list][primitive].material});
        }
        return level;
    }

    using ShapeKey = std::tuple<std::uint32_t, Grid, Point, Point, Chain>;

    BakedAssets& assets_;
    const source::Scene& scene_;
    Geometries& geometries_;
    const BakeOptions& options_;
    std::map<ShapeKey, Shape> shapes_;
    std::vector<Plan> plans_;  // for each draft
};

/// Leaves out those with nothing to draw.
void add_objects(BakedAssets& assets, std::span<const Object> objects) {
    std::vector<std::uint32_t> numbers;
    for (Object object : objects) {
        const bool is_empty = assets.meshes[object.mesh].radius == 0;
        numbers.push_back(is_empty ? none : checked_size(assets.objects.size(), "objects"));
        if (object.stand_in != none) object.stand_in = numbers[object.stand_in];
        if (!is_empty) assets.objects.push_back(object);
    }
}

}  // namespace

void bake_meshes(BakedAssets& assets, const source::Scene& scene, const BakeOptions& options) {
    Drafts drafts = draft_meshes(scene);
    if (options.build_levels) split_wide_meshes(drafts);
    MeshBaker baker(assets, scene, drafts, options);
    baker.build();
    baker.store();
    add_objects(assets, drafts.objects);
}

}  // namespace multum
