// Handles, capacities and the tree of instances.
#include <doctest/doctest.h>

#include "fixed/linear.hpp"
#include "support/allocations.hpp"
#include "support/random.hpp"
#include "unit/world_rig.hpp"

namespace multum::test::world_test {
namespace {

using enum Error::Code;

Placement random_placement(Random& random) {
    return {at({random.integer(-30, 30), random.integer(-30, 30), random.integer(-30, 30)}),
            turn(random.integer(-8, 8))};
}

/// The same rules, written in the plainest way.
struct Ledger {
    struct Entry {
        Instance handle;
        std::size_t parent;
        Placement placement;
        bool alive = true;
        bool hidden = false;
    };
    std::vector<Entry> entries{{}};  // the first is the world

    [[nodiscard]] bool is_under(std::size_t low, std::size_t high) const {
        return low == high || (low != 0 && is_under(entries[low].parent, high));
    }
    [[nodiscard]] bool is_shown(std::size_t index) const {
        return index == 0 || (!entries[index].hidden && is_shown(entries[index].parent));
    }
    [[nodiscard]] Affine transform(std::size_t index) const {
        if (index == 0) return {};
        const Placement& own = entries[index].placement;
        return transform(entries[index].parent) * Affine{rotation_and_scale(own.rotation, own.scale), own.position};
    }
    [[nodiscard]] std::vector<std::size_t> living() const {
        std::vector<std::size_t> all;
        for (std::size_t index = 1; index < entries.size(); ++index) {
            if (entries[index].alive) all.push_back(index);
        }
        return all;
    }
};

class Shuffler {
public:
    static constexpr std::uint32_t capacity = 12;

    explicit Shuffler(const Assets& assets) : rig_({{&assets, capacity}, {&assets, capacity}}) {}

    void step() {
        const std::size_t index = choose();
        if (index == 0 || random_.one_in(2)) {
            spawn(index);
            return;
        }
        Ledger::Entry& entry = ledger_.entries[index];
        const auto expected = entry.alive ? std::nullopt : std::optional(stale_instance);
        if (random_.one_in(3)) {
            reparent(index);
        } else if (random_.one_in(3)) {
            REQUIRE(code_of(rig_.world.remove(entry.handle)) == expected);
            for (const std::size_t other : ledger_.living())
                ledger_.entries[other].alive = !ledger_.is_under(other, index);
        } else if (random_.one_in(2)) {
            REQUIRE(code_of(rig_.world.set_hidden(entry.handle, entry.hidden = random_.one_in(3))) == expected);
        } else {
            REQUIRE(code_of(rig_.world.move(entry.handle, entry.placement = random_placement(random_))) == expected);
        }
    }

    /// Asks for a few instances before the frame has brought all up to date, and for all after it.
    void compare() {
        const std::vector<std::size_t> living = ledger_.living();
        for (const std::size_t index : living) {
            if (random_.one_in(4)) compare(index);
        }
        rig_.draw({.camera = looking({0, 0, 3000}, {})});
        REQUIRE(rig_.stats.objects ==
                std::ranges::count_if(living, [&](auto index) { return ledger_.is_shown(index); }));
        REQUIRE(rig_.world.count(0) + rig_.world.count(1) == living.size());
        for (const std::size_t index : living) compare(index);
    }

    [[nodiscard]] std::size_t spawned() const { return ledger_.entries.size(); }

private:
    void compare(std::size_t index) {
        REQUIRE(accepted(rig_.world.transform(ledger_.entries[index].handle)) == ledger_.transform(index));
    }

    /// Mostly a living one; sometimes the world, or any that ever was.
    std::size_t choose() {
        const std::vector<std::size_t> living = ledger_.living();
        if (living.empty() || random_.one_in(6)) return 0;
        if (random_.one_in(8)) return random_.below(static_cast<std::uint32_t>(ledger_.entries.size()));
        return living[random_.below(static_cast<std::uint32_t>(living.size()))];
    }

    void spawn(std::size_t parent) {
        const std::uint32_t model = random_.below(2);
        const auto taken = std::ranges::count_if(
            ledger_.living(), [&](auto index) { return ledger_.entries[index].handle.model == model; });
        const Placement placement = random_placement(random_);
        const Result<Instance> made = rig_.world.spawn(model, placement, {ledger_.entries[parent].handle});
        if (!ledger_.entries[parent].alive) {
            REQUIRE(code_of(made) == stale_instance);
        } else if (taken == capacity) {
            REQUIRE(code_of(made) == world_full);
        } else {
            ledger_.entries.push_back({accepted(made), parent, placement});
        }
    }

    void reparent(std::size_t index) {
        const std::size_t parent = choose();
        const auto code = code_of(rig_.world.reparent(ledger_.entries[index].handle, {ledger_.entries[parent].handle}));
        if (!ledger_.entries[index].alive || !ledger_.entries[parent].alive) {
            REQUIRE(code == stale_instance);
        } else if (ledger_.is_under(parent, index)) {
            REQUIRE(code == bad_parent);
        } else {
            REQUIRE_FALSE(code);
            ledger_.entries[index].parent = parent;
        }
    }

    Random random_{7};
    Ledger ledger_;
    WorldRig rig_;
};

BakedAssets one_ball(std::int32_t cells) {
    BakedAssets assets;
    add_object(assets, ball(cells), {});
    return assets;
}

TEST_CASE("random changes to a world give what a plain list of instances gives") {
    BakedAssets baked;
    add_object(baked, ball(1), {}, {.scale = at({100, 100, 100})});
    Shuffler shuffler(baked.view());
    for (int round = 0; round < 400; ++round) {
        for (int step = 0; step < 8; ++step) shuffler.step();
        shuffler.compare();
    }
    CHECK(shuffler.spawned() > 20 * Shuffler::capacity);
}

TEST_CASE("a stale or foreign handle is refused by every call, even when its slot is in use") {
    const Lamp lamp;
    WorldRig rig({{.lamp = &lamp}});
    WorldRig other({{.lamp = &lamp}});
    const Instance foreign = other.spawn(0);
    const Instance removed = rig.spawn(0);
    CHECK_FALSE(rig.world.contains(foreign));
    done(rig.world.remove(removed));
    CHECK_FALSE(rig.world.contains(Instance{}));
    const Instance heir = rig.spawn(0);
    REQUIRE(heir.slot == removed.slot);

    World& world = rig.world;
    for (const Instance stale :
         {removed, foreign, Instance{}, Instance{heir.serial, 1, 0}, Instance{heir.serial, 0, 1}}) {
        for (const auto code :
             {code_of(world.remove(stale)), code_of(world.reparent(stale, {})), code_of(world.move(stale, {})),
              code_of(world.set_transform(stale, {})), code_of(world.set_hidden(stale, true)),
              code_of(world.tint(stale, 0)), code_of(world.animate(stale, none, 0)),
              code_of(world.set_lamp(stale, lamp)), code_of(world.transform(stale)), code_of(world.camera(stale, 0)),
              code_of(world.bounds(stale))})
            CHECK(code == stale_instance);
    }
    CHECK(world.contains(heir));
}

TEST_CASE("each bad model, number and transform has its refusal") {
    const BakedAssets baked = one_ball(1);
    const Assets assets = baked.view();
    const Lamp dark{.intensity = -1};
    const auto refusal = [](const std::vector<Model>& models) {
        CHECK(World::memory_needed(models) == 0);
        return code_of(World::create(models, {}));
    };
    CHECK(refusal({{.assets = &assets, .node = "nothing"}}) == not_found);
    CHECK(refusal({{.assets = &assets, .node = ""}}) == not_found);
    CHECK(refusal({{.assets = &assets, .mesh = "nothing"}}) == not_found);
    CHECK(refusal({{.assets = &assets, .node = "a", .mesh = "b"}}) == bad_model);
    CHECK(refusal({{.node = "a"}}) == bad_model);
    CHECK(refusal({{.lamp = &dark}}) == bad_look);
    CHECK(refusal({{.capacity = max_instances}, {.capacity = 1}}) == bad_model);
    CHECK(refusal({{.capacity = 0xffffffff}}) == bad_model);

    const std::vector<Model> models{{&assets}};
    LentMemory memory;
    CHECK(code_of(World::create(models, memory.take(World::memory_needed(models) - 1))) == too_little_memory);
    WorldRig rig(models);
    const Instance only = rig.spawn(0);
    CHECK(code_of(rig.world.spawn(1)) == bad_model);
    CHECK(code_of(rig.world.spawn(0, {}, {only, 1})) == not_found);
    CHECK(code_of(rig.world.animate(only, 0, 0)) == not_found);
    CHECK(code_of(rig.world.camera(only, 0)) == not_found);
    CHECK(code_of(rig.world.set_lamp(only, {})) == bad_model);
    CHECK(code_of(rig.world.set_transform(only, {{.rows = {{{1, 0, 0}}}}})) == bad_transform);

    Picture picture(rig_width, rig_height, Format::xrgb8888);
    WorldRig other(models);
    CHECK(code_of(rig.renderer.draw(other.world, {}, picture.target())) == wrong_scene);
    CHECK(code_of(rig.renderer.draw(Studio(baked, {1, 1}).scene(), {}, picture.target())) == wrong_scene);
    const std::array<std::optional<LodRule>, 1> rules{};
    CHECK(code_of(rig.renderer.draw(rig.world, {.lod = {.mesh_rules = rules}}, picture.target())) == bad_lod_settings);
}

TEST_CASE("a world without models or instances draws the background") {
    const BakedAssets baked = one_ball(1);
    const Assets assets = baked.view();
    CHECK(pixels_covered(WorldRig({}).draw({})) == 0);
    WorldRig rig({{&assets, 0}, {&assets, 3}, {}});
    CHECK(code_of(rig.world.spawn(0)) == world_full);
    rig.spawn(2);
    CHECK(pixels_covered(rig.draw({.camera = Camera::framing(rig.world.bounds(), rig_width, rig_height)})) == 0);
}

TEST_CASE("a chain of 100,000 instances is spawned, moved, drawn and removed without allocating") {
    constexpr std::uint32_t count = 100'000;
    const BakedAssets baked = one_ball(1);
    const Assets assets = baked.view();
    WorldRig rig({{&assets, count}});
    std::vector<Instance> chain(count);
    Picture picture(rig_width, rig_height, Format::xrgb8888);
    const Frame frame{.camera = looking({2 * count * 10, 0, 100}, {2 * count * 10, 0, 0})};

    const std::size_t before = allocation_count();
    for (std::uint32_t i = 0; i < count; ++i)
        chain[i] = rig.spawn(0, {at({10, 0, 0})}, {i == 0 ? Instance{} : chain[i - 1]});
    rig.world.update();
    for (const Instance link : chain) done(rig.world.move(link, {at({20, 0, 0})}));
    const FrameStats stats = accepted(rig.renderer.draw(rig.world, frame, picture.target()));
    const Affine last = accepted(rig.world.transform(chain.back()));
    done(rig.world.remove(chain[0]));
    CHECK(allocation_count() == before);
    CHECK(last.translation[0] == Q32{2} * count * q32_one);
    CHECK(stats.objects == 4);
    CHECK(rig.world.count(0) == 0);
}

TEST_CASE("rotations and fields of view from integers match floating point") {
    for (int half_degrees = -1600; half_degrees < 1600; half_degrees += 15) {
        const double degrees = half_degrees / 2.0;
        const double half = degrees * std::numbers::pi / 360;
        const Quaternion made = rotation_about(at({0, 30, 40}), to_q32(degrees));
        const std::array expected{0.0, 0.6 * std::sin(half), 0.8 * std::sin(half), std::cos(half)};
        for (std::size_t i = 0; i < 4; ++i) CHECK(std::abs(from_q30(made[i]) - expected[i]) < 1e-7);
        CHECK(from_q32(half_height_of(to_q32(degrees))) ==
              doctest::Approx(from_q32(perspective_lens(degrees).half_height)));
    }
    // About X takes +Y to +Z, and then about Y takes that to +X.
    const Quaternion both =
        rotation_then(rotation_about({1, 0, 0}, 90 * q32_one), rotation_about({0, 1, 0}, 90 * q32_one));
    CHECK(from_q32((rotation_and_scale(both, Placement{}.scale) * at({0, 10, 0}))[0]) == doctest::Approx(1));
}

}  // namespace
}  // namespace multum::test::world_test
