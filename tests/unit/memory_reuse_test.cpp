// Changing levels: worlds and packs that are created again in the same memory.
#include <doctest/doctest.h>

#include <algorithm>

#include "bake/pack_writer.hpp"
#include "unit/world_rig.hpp"

namespace multum::test::memory_reuse_test {
namespace {

constexpr RendererConfig renderer_config{rig_width, rig_height};

/// One object with `mesh`. Packs of different meshes have their object tables at the same offset.
std::vector<std::byte> make_pack_bytes(const Surface& mesh) {
    BakedAssets assets;
    add_object(assets, mesh, {}, {.name = add_name(assets, "object")});
    return write_pack(assets.view());
}

/// A world of one visible instance, and a renderer that has drawn it.
struct ReuseFixture {
    std::vector<std::byte> pack_memory = std::vector<std::byte>(1 << 16);
    std::vector<std::byte> world_memory = std::vector<std::byte>(1 << 18);
    LentMemory renderer_memory;
    Picture image{rig_width, rig_height, Format::xrgb8888};

    Pack pack = load_pack(ball(1));
    Model model{.assets = &pack.assets()};
    World world = create_world();
    Instance old_instance = accepted(world.spawn(0));
    Renderer old_renderer = create_renderer(world);
    Frame frame{.camera = Camera::framing(world.bounds(), rig_width, rig_height)};

    ReuseFixture() {
        accepted(old_renderer.draw(world, frame, image.target()));
        REQUIRE(old_renderer.pick(rig_width / 2, rig_height / 2));
    }

    Pack load_pack(const Surface& mesh) {
        std::ranges::copy(make_pack_bytes(mesh), pack_memory.begin());
        return accepted(Pack::open(pack_memory));
    }
    World create_world() { return accepted(World::create({&model, 1}, world_memory)); }
    Renderer create_renderer(const auto& scene) {
        const std::span memory = renderer_memory.take(Renderer::memory_needed(renderer_config, scene));
        return accepted(Renderer::create(renderer_config, scene, memory));
    }

    void check_next_world_rejects_old_handles() {
        world = create_world();
        const Instance instance = accepted(world.spawn(0));
        while (world.spawn(0)) {
        }
        CHECK(code_of(old_renderer.draw(world, frame, image.target())) == Error::Code::wrong_scene);
        CHECK_FALSE(old_renderer.pick(rig_width / 2, rig_height / 2));
        CHECK(code_of(world.remove(old_instance)) == Error::Code::stale_instance);

        Renderer renderer = create_renderer(world);
        CHECK(accepted(renderer.draw(world, frame, image.target())).objects == model.capacity);
        CHECK(world.contains(instance));
    }
};

TEST_CASE_FIXTURE(ReuseFixture,
                  "World::create invalidates the renderers and instances of an identical previous world") {
    for (int generation = 0; generation < 3; ++generation) check_next_world_rejects_old_handles();
}

TEST_CASE_FIXTURE(ReuseFixture, "World::create invalidates those of a different world, even if memory was cleared") {
    const Lamp lamp;
    for (const bool clears_memory : {false, true}) {
        SUBCASE(clears_memory ? "cleared" : "not cleared") {
            if (clears_memory) std::ranges::fill(world_memory, std::byte{0});
            SUBCASE("capacity") { model.capacity = 200; }
            SUBCASE("pack") { pack = load_pack(ball(2)); }
            SUBCASE("node") { model.node = "object"; }
            SUBCASE("lamp") { model.lamp = &lamp; }
            check_next_world_rejects_old_handles();
        }
    }
}

TEST_CASE_FIXTURE(ReuseFixture, "a failed World::create leaves the previous world valid") {
    model.node = "missing";
    CHECK(code_of(World::create({&model, 1}, world_memory)) == Error::Code::not_found);
    CHECK(world.contains(old_instance));
    CHECK(old_renderer.draw(world, frame, image.target()));
}

TEST_CASE_FIXTURE(ReuseFixture, "Renderer::draw rejects a Scene of another pack that was loaded to the same address") {
    Renderer renderer = create_renderer(pack.assets());
    const Object* const old_objects = pack.assets().objects.data();
    pack = load_pack(ball(2));
    REQUIRE(pack.assets().objects.data() == old_objects);
    CHECK(code_of(renderer.draw(accepted(Scene::create(pack, world_memory)), frame, image.target())) ==
          Error::Code::wrong_scene);
    pack = load_pack(ball(1));
    CHECK(renderer.draw(accepted(Scene::create(pack, world_memory)), frame, image.target()));
}

}  // namespace
}  // namespace multum::test::memory_reuse_test
