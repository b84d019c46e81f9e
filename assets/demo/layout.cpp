#include "demo/layout.hpp"

#include "demo/buildings.hpp"
#include "demo/flight.hpp"
#include "demo/nature.hpp"
#include "demo/scenery.hpp"

namespace multum::demo {
namespace {

/// The room that a model needs at scale 1, and how its instances differ.
struct Habit {
    float radius = 0;
    float height = 0;
    float least_scale = 1;
    float most_scale = 1;
    float most_turns = 0.08F;
};

/// An ellipse of ground.
struct Area {
    Vec centre;
    Vec radii;
};

class Planner {
public:
    Planner(Stage& stage, const Land& land) : stage_(&stage), land_(land), random_(stage.noise("layout")) {}

    void reserve(Vec centre, float radius) { taken_.push_back({centre, radius}); }

    /// Places a mesh unless something is in the way.
    bool try_place(std::uint32_t mesh, const Habit& habit, Vec site, float lift = 0) {
        const Placement placement{land_.on_ground(site) + (up * lift),
                                  random_.between(-habit.most_turns, habit.most_turns),
                                  random_.between(habit.least_scale, habit.most_scale)};
        const float radius = habit.radius * placement.scale;
        if (!is_free(placement.position, radius) ||
            blocks_flight(placement.position, radius, habit.height * placement.scale)) {
            return false;
        }
        reserve(site, radius);
        stage_->place(mesh, placement);
        return true;
    }

    void plant(const Variants& variants, const Habit& habit, Vec site) {
        try_place(random_.one_of(variants), habit, site);
    }

    void scatter(const Variants& variants, const Habit& habit, int count, const Area& area) {
        fill(count, area, [&](Vec site) { return try_place(random_.one_of(variants), habit, site); });
    }

    bool build(const std::vector<House>& houses, Vec site) {
        const House& house = random_.one_of(houses);
        return try_place(house.mesh, {house.radius, 11, 0.95F, 1.05F, 0.035F}, site, 0.5F);
    }

    /// Offers random sites to `place` until it has taken `count`, or the area seems full.
    void fill(int count, const Area& area, const std::function<bool(Vec)>& place) {
        for (int attempts = 60 * count; count > 0 && attempts > 0; --attempts) {
            const Vec heading = compass(random_.between(0, 1));
            count -= static_cast<int>(place(area.centre + (heading * area.radii * std::sqrt(random_.between(0, 1)))));
        }
    }

private:
    struct Circle {
        Vec centre;
        float radius = 0;
    };

    [[nodiscard]] bool is_free(Vec site, float radius) const {
        const auto overlaps = [&](const Circle& other) {
            return length(site.x - other.centre.x, site.z - other.centre.z) < radius + other.radius;
        };
        return std::max(std::abs(site.x), std::abs(site.z)) < valley_reach - 3 && site.y > -0.3F + (0.25F * radius) &&
               road_distance(site) > road_half_width + radius &&
               std::max({farm_.lavender.depth(site), farm_.wheat.depth(site), farm_.stubble.depth(site)}) <
                   -radius / 2 &&
               std::ranges::none_of(taken_, overlaps);
    }

    static bool blocks_flight(Vec site, float radius, float height) {
        constexpr int steps = 200;
        for (int step = 0; step < steps; ++step) {
            const Vec offset = flight_eye(ratio(step, steps)) - site;
            if (offset.y < height + 2 && length(offset.x, offset.z) < (1.5F * radius) + 1.5F) {
                return true;
            }
        }
        return false;
    }

    Stage* stage_;
    Land land_;
    Farm farm_;
    Random random_;
    std::vector<Circle> taken_;
};

constexpr Habit oak_habit{3.2F, 9.5F, 0.8F, 1.3F};
constexpr Habit olive_habit{2.4F, 5, 0.9F, 1.3F};
constexpr Habit pine_habit{3, 13, 0.85F, 1.2F};
constexpr Habit cypress_habit{1.1F, 11.5F, 0.75F, 1.2F};
constexpr Habit shrub_habit{1.1F, 2, 0.7F, 1.2F};
constexpr Habit rock_habit{1, 1.3F, 0.6F, 2.2F, 0.5F};

constexpr Area village{{2, 0, -40}, {42, 0, 36}};

Vec roadside(int z, float offset) { return road_at(static_cast<float>(z)) + Vec{offset, 0, 0}; }

void build_village(Stage& stage, const Land& land, Planner& planner) {
    const BuildingMaterials materials = make_building_materials(stage);
    add_road_walls(stage, materials.masonry);
    add_church(stage, materials, land.on_ground(church_site) + (up * 0.4F));
    add_windmill(stage, materials, land.on_ground(windmill_site));
    planner.reserve(church_site + Vec{-3, 0, 5}, 11);
    planner.reserve(church_site + Vec{0, 0, -5}, 9);
    planner.reserve(windmill_site, 8);

    const std::vector<House> houses = make_houses(stage, materials);
    for (int z = -38; z < 0; z += 10) {
        planner.build(houses, roadside(z, -8.8F));
        planner.build(houses, roadside(z + 2, 9.2F));
    }
    planner.fill(28, village, [&](Vec site) { return planner.build(houses, site); });
}

}  // namespace

void populate(Stage& stage, const Land& land) {
    Planner planner(stage, land);
    build_village(stage, land, planner);
    add_lavender(stage, land);

    const Plants plants = make_plants(stage);
    for (int z = 6; z < 66; z += 9) {
        planner.plant(plants.cypresses, cypress_habit, roadside(z, -5.4F));
        planner.plant(plants.cypresses, cypress_habit, roadside(z - 4, 5.4F));
    }
    for (int z = 10; z < 96; z += 9) {
        planner.plant(plants.shrubs, shrub_habit, roadside(z, z % 2 == 0 ? -5 : 5));
    }
    const Variants rocks = make_rocks(stage);
    planner.scatter(rocks, rock_habit, 16, {{-26, 0, 52}, {18, 0, 24}});
    planner.scatter(rocks, rock_habit, 14, {{-50, 0, 10}, {40, 0, 70}});
    planner.scatter(plants.cypresses, cypress_habit, 18, village);
    planner.scatter(plants.shrubs, shrub_habit, 8, {{0, 0, -4}, {30, 0, 12}});
    planner.scatter(plants.pines, pine_habit, 6, {{-50, 0, -25}, {25, 0, 20}});
    planner.scatter(plants.pines, pine_habit, 6, {{55, 0, -35}, {25, 0, 30}});
    planner.scatter(plants.olives, olive_habit, 16, {{62, 0, -2}, {30, 0, 30}});
    planner.scatter(plants.olives, olive_habit, 6, {{25, 0, 85}, {35, 0, 10}});
    planner.scatter(plants.oaks, oak_habit, 22, {{-80, 0, -25}, {20, 0, 70}});
    planner.scatter(plants.oaks, oak_habit, 36, {{0, 0, -78}, {100, 0, 30}});
    planner.scatter(plants.oaks, oak_habit, 12, {{85, 0, -10}, {14, 0, 80}});
    planner.scatter(plants.cypresses, cypress_habit, 12, {{-60, 0, -45}, {36, 0, 50}});
    planner.scatter(plants.cypresses, cypress_habit, 12, {{66, 0, -30}, {30, 0, 60}});
}

}  // namespace multum::demo
