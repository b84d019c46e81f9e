// What only a world offers, through the C++ and the C API.
#include <cmath>

#include <multum/convert.hpp>
#include <multum/multum.hpp>

#include "bench/c_stage.hpp"
#include "cli/checked.hpp"

namespace multum::bench {
namespace {

constexpr RendererConfig window{.width = 640, .height = 360};
constexpr std::uint32_t sprite_side = 16;

void require(const std::optional<Error>& error) {
    if (error) throw std::runtime_error(error->message);
}

/// A world of one model, with a renderer.
struct CppStage {
    CppStage(std::span<const std::byte> bytes, std::uint32_t capacity)
        : pack(cli::checked(Pack::open(bytes))),
          models{{{.assets = &pack.assets(), .capacity = capacity}}},
          world_memory(World::memory_needed(models)),
          world(cli::checked(World::create(models, world_memory))),
          renderer_memory(Renderer::memory_needed(window, world)),
          renderer(cli::checked(Renderer::create(window, world, renderer_memory))) {}

    void draw(const Frame& frame) { cli::checked(renderer.draw(world, frame, {.pixels = pixels})); }

    Pack pack;
    std::array<Model, 1> models;
    std::vector<std::byte> world_memory;
    World world;
    std::vector<std::byte> renderer_memory;
    Renderer renderer;
    std::vector<std::byte> pixels = pixels_for(window);
};

/// Instances stand in a wall that fills the default camera's view, and shift a little in each frame.
std::array<double, 3> place_in_wall(std::uint32_t index, std::uint32_t count, std::uint32_t frame) {
    const auto side = static_cast<std::uint32_t>(std::sqrt(count));
    const std::uint32_t row = index / side;
    return {(3.0 * (index % side)) - (1.5 * side) + (0.1 * (frame % 8)), (3.0 * row) - (1.5 * side), -4.0 * side};
}

/// With `respawn`, every instance is removed and spawned in each frame; otherwise it is moved.
Job instances_job(Workshop& workshop, std::uint32_t count, bool respawn) {
    const std::span bytes = workshop.pack({.kind = Recipe::Kind::ring, .count = 72}).bytes;
    const auto cpp = [=, stage = std::make_shared<CppStage>(bytes, count),
                      all = std::vector<Instance>(count)](std::uint32_t frame) mutable {
        for (std::uint32_t i = 0; i < count; ++i) {
            const Placement placement{.position = to_vec3(place_in_wall(i, count, frame))};
            if (all[i] && !respawn) {
                require(stage->world.move(all[i], placement));
                continue;
            }
            if (all[i]) require(stage->world.remove(all[i]));
            all[i] = cli::checked(stage->world.spawn(0, placement));
        }
        stage->draw({});
    };
    const auto c = [=, stage = std::make_shared<CStage>(bytes, window, count),
                    all = std::vector<multum_instance>(count)](std::uint32_t frame) mutable {
        for (std::uint32_t i = 0; i < count; ++i) {
            const auto [x, y, z] = place_in_wall(i, count, frame);
            if (all[i].serial != 0 && !respawn) {
                check(multum_move(stage->world, all[i], multum_at(x, y, z)));
                continue;
            }
            if (all[i].serial != 0) check(multum_remove(stage->world, all[i]));
            check(multum_spawn(&all[i], stage->world, 0, multum_at(x, y, z)));
        }
        stage->draw(multum_default_frame());
    };
    return {cpp, c};
}

/// One pixel of a crowd.
Job pick_job(Workshop& workshop, std::uint32_t count) {
    const std::span bytes = workshop.pack({.kind = Recipe::Kind::crowd, .count = count}).bytes;
    const auto cpp = std::make_shared<CppStage>(bytes, 1);
    cpp->draw({.camera = cli::checked(cpp->world.camera(cli::checked(cpp->world.spawn(0)), 0))});
    const auto c = std::make_shared<CStage>(bytes, window, 1);
    multum_instance instance{};
    multum_frame frame = multum_default_frame();
    check(multum_spawn(&instance, c->world, 0, multum_at(0, 0, 0)));
    check(multum_instance_camera(&frame.camera, c->world, instance, 0));
    c->draw(frame);
    return {[cpp](std::uint32_t call) { cpp->renderer.pick(call * 37 % window.width, call * 23 % window.height); },
            [c](std::uint32_t call) {
                multum_hit hit{};
                multum_pick(&hit, c->renderer, call * 37 % window.width, call * 23 % window.height);
            }};
}

/// Each is a sprite and a character, over an empty world.
Job labels_job(Workshop& workshop, std::uint32_t count) {
    const std::span bytes = workshop.pack({.kind = Recipe::Kind::ring, .count = 72}).bytes;
    const std::vector<Argb> image(std::size_t{sprite_side} * sprite_side, 0x80ffc040);
    const auto x = [](std::uint32_t i) { return static_cast<int>(i * 37 % window.width); };
    const auto y = [](std::uint32_t i) { return static_cast<int>(i * 23 % (window.height - 1)); };
    const auto cpp = [=, stage = std::make_shared<CppStage>(bytes, 1),
                      marks = std::vector<Mark>(std::size_t{2} * count)](std::uint32_t) mutable {
        const Sprite sprite{image.data(), sprite_side, sprite_side};
        Overlay overlay(marks);
        for (std::uint32_t i = 0; i < count; ++i) {
            overlay.sprite(x(i), y(i), sprite);
            overlay.text(x(i), y(i), "A");
        }
        stage->draw({.overlay = overlay.marks()});
    };
    const auto c = [=, stage = std::make_shared<CStage>(bytes, window, 1),
                    marks = std::vector<multum_mark>(std::size_t{2} * count)](std::uint32_t) mutable {
        const multum_sprite sprite{image.data(), sprite_side, sprite_side};
        multum_frame frame = multum_default_frame();
        frame.overlay = {marks.data(), marks.size()};
        for (std::uint32_t i = 0; i < count; ++i) {
            multum_overlay_sprite(&frame.overlay, x(i), y(i), &sprite, 0xffffffff, 1);
            multum_overlay_text(&frame.overlay, x(i), y(i), "A", 0xffffffff, 1);
        }
        stage->draw(frame);
    };
    return {cpp, c};
}

Job texture_job(Workshop& workshop, std::uint32_t texels) {
    const auto side = static_cast<std::uint32_t>(std::sqrt(texels));
    const std::vector<Argb> image = make_scene({.texture_side = side}, workshop.seed()).images[0]().texels;
    const auto memory = std::make_shared<std::vector<std::byte>>(TextureBuffer::memory_needed(side, side));
    const auto c_memory = std::make_shared<std::vector<std::byte>>(memory->size());
    multum_texture* c = nullptr;
    check(multum_texture_create(&c, side, side, c_memory->data(), c_memory->size()));
    return {[image, memory, cpp = cli::checked(TextureBuffer::create(side, side, *memory))](std::uint32_t) mutable {
                require(cpp.update(image));
            },
            [image, c_memory, c](std::uint32_t) { check(multum_texture_update(c, image.data(), image.size(), 0)); }};
}

Job mesh_job(Workshop& workshop, std::uint32_t triangles) {
    const source::Geometry ring =
        make_scene({.kind = Recipe::Kind::ring, .count = triangles}, workshop.seed()).geometries[0];
    std::vector<MeshVertex> vertices;
    std::vector<multum_vertex> c_vertices;
    for (const auto& [x, y, z] : ring.positions) {
        vertices.push_back({.position = to_vec3({x, y, z}), .normal = to_direction({x, y, z})});
        c_vertices.push_back({multum_to_vec3(x, y, z), 0, 0, multum_to_direction(x, y, z), 0xffffffff});
    }
    const auto memory = std::make_shared<std::vector<std::byte>>(MeshBuffer::memory_needed({triangles}));
    const auto c_memory = std::make_shared<std::vector<std::byte>>(memory->size());
    const multum_mesh_config config{triangles};
    multum_mesh* c = nullptr;
    check(multum_mesh_create(&c, &config, c_memory->data(), c_memory->size()));
    return {[vertices, ring, memory, cpp = cli::checked(MeshBuffer::create({triangles}, *memory))](
                std::uint32_t) mutable { require(cpp.update(vertices, ring.indices)); },
            [c_vertices, ring, c_memory, c](std::uint32_t) {
                check(multum_mesh_update(c, c_vertices.data(), c_vertices.size(), ring.indices.data(),
                                         ring.indices.size()));
            }};
}

}  // namespace

std::vector<Feature> world_features() {
    return {{"instances, moved",
             "object",
             {5000, 100'000},
             [](Workshop& w, std::uint32_t n) { return instances_job(w, n, false); }},
            {"instances, respawned",
             "object",
             {5000, 100'000},
             [](Workshop& w, std::uint32_t n) { return instances_job(w, n, true); }},
            {"picking", "object", {5000, 100'000}, pick_job},
            {"text and sprites", "label", {500, 8000}, labels_job},
            {"texture update", "texel", {256 * 256, 2048 * 2048}, texture_job},
            {"mesh update", "triangle", {5000, 320'000}, mesh_job}};
}

}  // namespace multum::bench
