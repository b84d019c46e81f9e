// The C layer gives what the C++ calls give.
#include <doctest/doctest.h>

#include <multum/multum.h>

#include "bake/pack_writer.hpp"
#include "unit/world_rig.hpp"

namespace multum::test::capi_test {
namespace {

void ok(const multum_error& error) {
    if (error.code != MULTUM_OK || error.message != nullptr) throw std::runtime_error(error.message);
}

/// A ball with a camera, which animation "rise" lifts by one unit in a second.
std::vector<std::byte> ball_pack() {
    BakedAssets assets;
    add_object(assets, ball(2), {}, {.name = add_name(assets, "ball")});
    assets.cameras = {{}};
    assets.key_times = {0, 1'000'000};
    assets.key_values = {0, 0, 0, 0, q32_one, 0};
    assets.tracks = {{.key_count = 2}};
    assets.animations = {{.duration = 1'000'000, .track_count = 1, .name = add_name(assets, "rise")}};
    return write_pack(assets.view());
}

const std::array<Argb, 4> checks{0xffff0000, 0x8000ff00, 0xff0000ff, 0xffffffff};
const std::array<std::uint32_t, 3> triangle{0, 1, 2};

/// Two balls, one hidden, a textured triangle and a lamp, all made through C.
struct CWorld : LentMemory {
    std::vector<std::byte> bytes = ball_pack();
    multum_pack pack{};
    multum_world* world = nullptr;
    multum_instance ball{};
    multum_instance sail{};

    CWorld() {
        ok(multum_pack_open(&pack, bytes.data(), bytes.size()));
        multum_texture* texture = nullptr;
        std::size_t size = multum_texture_memory_needed(2, 2);
        ok(multum_texture_create(&texture, 2, 2, take(size).data(), size));
        ok(multum_texture_update(texture, checks.data(), checks.size(), 0));

        multum_mesh* mesh = nullptr;
        const multum_mesh_config config{.triangles = 1, .textures = multum_texture_assets(texture)};
        size = multum_mesh_memory_needed(&config);
        ok(multum_mesh_create(&mesh, &config, take(size).data(), size));
        multum_material material = multum_default_material();
        material.texture = 0;
        material.alpha_mode = MULTUM_ALPHA_BLEND;
        ok(multum_mesh_set_material(mesh, &material));
        const std::array<multum_vertex, 3> corners{
            {{multum_to_vec3(0, 0, 0), 0, 0, {}, 0xffffffff},
             {multum_to_vec3(2, 0, 0), MULTUM_Q32_ONE, 0, multum_to_direction(3, 0, 3), 0xffffffff},
             {multum_to_vec3(0, 2, 0), 0, MULTUM_Q32_ONE, {}, 0xff808080}}};
        ok(multum_mesh_update(mesh, corners.data(), 3, triangle.data(), 3));

        multum_lamp lamp = multum_default_lamp();
        const std::array<multum_model, 3> models{{{.assets = multum_pack_assets(&pack), .capacity = 2},
                                                  {.assets = multum_mesh_assets(mesh), .capacity = 1},
                                                  {.capacity = 1, .lamp = &lamp}}};
        size = multum_world_memory_needed(models.data(), models.size());
        ok(multum_world_create(&world, models.data(), models.size(), take(size).data(), size));

        multum_instance other{};
        ok(multum_spawn(&ball, world, 0, multum_at(-1, 0, 0)));
        ok(multum_tint(world, ball, 0xff80ffff));
        ok(multum_animate(world, ball, 0, multum_to_micros(1.5), true));
        ok(multum_spawn(&other, world, 0, multum_at(0, 0, 0)));
        ok(multum_set_hidden(world, other, true));
        ok(multum_spawn(&sail, world, 1, multum_at(9, 9, 9)));
        ok(multum_reparent(world, sail, ball, 0));
        multum_placement place = multum_at(1.5, -1, 0);
        place.rotation = multum_rotation_then(multum_to_rotation(0, 0, 1, 20), multum_to_rotation(0, 1, 0, 30));
        ok(multum_move(world, sail, place));
        ok(multum_spawn(&other, world, 2, multum_at(0, 1, 2)));
        lamp.colour[2] = multum_to_unorm16(0.25);
        ok(multum_set_lamp(world, other, &lamp));
    }

    multum_renderer* renderer(const multum_renderer_config& config) {
        multum_renderer* made = nullptr;
        const std::size_t size = multum_renderer_least_memory(&config, world);
        CHECK(multum_renderer_memory_needed(&config, world) > size);
        ok(multum_renderer_create(&made, &config, world, take(size).data(), size));
        return made;
    }
};

/// The same through C++.
Picture draw_in_cpp(const RendererConfig& config, const Frame& frame) {
    LentMemory memory;
    const std::vector<std::byte> bytes = ball_pack();
    const Pack pack = accepted(Pack::open(bytes));
    TextureBuffer texture = accepted(TextureBuffer::create(2, 2, memory.take(TextureBuffer::memory_needed(2, 2))));
    done(texture.update(checks));
    const MeshConfig sail{1, {.texture = 0, .alpha_mode = AlphaMode::blend}, &texture.assets()};
    MeshBuffer mesh = accepted(MeshBuffer::create(sail, memory.take(MeshBuffer::memory_needed(sail))));
    done(mesh.update(std::vector<MeshVertex>{
        {}, {at({20, 0, 0}), {q32_one, 0}, {1, 0, 1}}, {at({0, 20, 0}), {0, q32_one}, {}, 0xff808080}}));
    const Lamp lamp{.colour = {65535, 65535, 16384}};
    WorldRig rig({{&pack.assets()}, {&mesh.assets()}, {.lamp = &lamp}}, config);
    const Instance ball = rig.spawn(0, {at({-10, 0, 0})});
    done(rig.world.tint(ball, 0xff80ffff));
    done(rig.world.animate(ball, 0, 500'000));
    rig.spawn(1,
              {at({15, -10, 0}),
               rotation_then(rotation_about({0, 0, 1}, 20 * q32_one), rotation_about({0, 1, 0}, 30 * q32_one))},
              {ball, 0});
    rig.spawn(2, {at({0, 10, 20})});
    return rig.draw(frame);
}

TEST_CASE_FIXTURE(CWorld, "a frame through C equals one through C++, also in changed rectangles of turned strips") {
    multum_frame frame = multum_default_frame();
    ok(multum_camera_look_at(&frame.camera, multum_to_vec3(0, 1, 6), {}, multum_orthographic_lens(2, 1, 20)));
    frame.fog = {multum_to_q32(5), multum_to_q32(9), 0xff102030};
    frame.light.ambient = 9000;
    frame.filter = MULTUM_FILTER_NEAREST;
    std::array<multum_mark, 4> marks{};
    frame.overlay = {marks.data(), marks.size()};
    const multum_sprite icon{checks.data(), 2, 2};
    CHECK(multum_overlay_rectangle(&frame.overlay, 1, 2, 30, 9, 0x80000000));
    CHECK(multum_overlay_sprite(&frame.overlay, 50, 40, &icon, 0xffffffff, 5));
    CHECK_FALSE(multum_overlay_text(&frame.overlay, 2, 3, "OK!", 0xffffff00, 1));

    std::array<Mark, 4> cpp_marks;
    Overlay overlay(cpp_marks);
    const Sprite sprite{checks.data(), 2, 2};
    overlay.rectangle(1, 2, 30, 9, 0x80000000);
    overlay.sprite(50, 40, sprite, 0xffffffff, 5);
    overlay.text(2, 3, "OK", 0xffffff00);
    const Frame same{.camera = looking({0, 10, 60}, {}, orthographic_lens(2, 1, 20)),
                     .light = {.ambient = 9000},
                     .filter = Filter::nearest,
                     .fog = Fog{5 * q32_one, 9 * q32_one, 0xff102030},
                     .overlay = overlay.marks()};
    const Picture expected =
        draw_in_cpp({.width = 64, .height = 64, .format = Format::rgb565_be, .rotation = Rotation::quarter}, same);

    int runs = 0;
    const auto run = [](void* counter, std::uint32_t count, void (*job)(void*, std::uint32_t), void* argument) {
        ++*static_cast<int*>(counter);
        while (count-- > 0) job(argument, count);
    };
    multum_renderer* const made = renderer({.width = 64,
                                            .height = 64,
                                            .format = MULTUM_RGB565_BE,
                                            .quarter_turns = 1,
                                            .strip_rows = 16,
                                            .track_changes = true,
                                            .threads = 2,
                                            .executor = {run, &runs}});
    Picture picture(64, 64, Format::rgb565_be);
    std::vector<std::uint8_t> strip(16 * 140);
    const auto sink = [](void* to, const multum_region* region) {
        const Sink copier = static_cast<Picture*>(to)->sink();
        copier.take(copier.context, std::bit_cast<Region>(*region));
    };
    multum_target target{strip.data(), strip.size(), 140, sink, &picture};
    multum_stats stats{};
    ok(multum_draw(&stats, made, world, &frame, &target));
    CHECK(mismatch("c-frame", picture, expected) == "");
    CHECK((stats.triangles == 49 && stats.objects == 2 && runs > 0));

    const Picture black(64, 64, Format::rgb565_be);
    picture = black;
    ok(multum_draw(nullptr, made, world, &frame, &target));
    CHECK(mismatch("c-unchanged", picture, black) == "");
    target.resend = true;
    ok(multum_draw(nullptr, made, world, &frame, &target));
    CHECK(mismatch("c-resent", picture, expected) == "");

    multum_hit hit{};
    REQUIRE(multum_pick(&hit, made, 16, 24));
    CHECK(hit.instance.serial == ball.serial);
    CHECK_FALSE(multum_pick(&hit, made, 63, 63));
}

TEST_CASE_FIXTURE(CWorld, "names, places and errors come through C") {
    const multum_assets* assets = multum_pack_assets(&pack);
    ok(multum_pack_verify(&pack));
    std::uint32_t index = 7;
    CHECK(multum_find_named(&index, assets, MULTUM_NAMED_NODE, "rise").code == MULTUM_ERROR_NOT_FOUND);
    ok(multum_find_named(&index, assets, MULTUM_NAMED_ANIMATION, "rise"));
    CHECK(multum_duration_of(assets, index) == 1'000'000);
    CHECK(multum_count_of(assets, MULTUM_NAMED_CAMERA) == 1);
    CHECK(std::string_view(multum_name_of(assets, MULTUM_NAMED_NODE, 0)) == "ball");

    multum_affine place{};
    ok(multum_instance_transform(&place, world, ball, MULTUM_NONE));
    place.translation.z = multum_to_q32(4);
    ok(multum_set_transform(world, ball, &place));
    multum_camera camera{};
    ok(multum_instance_camera(&camera, world, ball, 0));
    CHECK(std::bit_cast<Vec3>(camera.eye) == at({-10, 5, 40}));
    multum_box box{};
    ok(multum_instance_bounds(&box, world, ball));
    CHECK(multum_from_q32(box.high.z) == doctest::Approx(5).epsilon(0.02));
    CHECK(multum_world_bounds(world).high.x > box.high.x);

    ok(multum_remove(world, ball));
    CHECK_FALSE(multum_world_contains(world, sail));
    CHECK(multum_world_count(world, 0) == 1);
    const multum_error stale = multum_move(world, ball, multum_at(0, 0, 0));
    CHECK(stale.code == MULTUM_ERROR_STALE_INSTANCE);
    CHECK(std::string_view(stale.message).starts_with("the instance was removed"));
    CHECK(multum_pack_open(&pack, bytes.data(), bytes.size() - 1).code == MULTUM_ERROR_TRUNCATED_PACK);

    multum_renderer* made = nullptr;
    multum_renderer_config config{.width = 8, .height = 8};
    CHECK(multum_renderer_create(&made, &config, world, nullptr, 1 << 30).code == MULTUM_ERROR_TOO_LITTLE_MEMORY);
    config.quarter_turns = 256;
    CHECK(multum_renderer_create(&made, &config, world, nullptr, 0).code == MULTUM_ERROR_BAD_TARGET);
    CHECK(made == nullptr);
}

TEST_CASE("every C function that takes a zeroed multum_pack, or its assets, reports an error") {
    multum_pack pack{};
    CHECK(multum_pack_open(&pack, nullptr, 0).code == MULTUM_ERROR_TRUNCATED_PACK);
    CHECK(multum_pack_verify(&pack).code == MULTUM_ERROR_NOT_A_PACK);
    multum_frame frame = multum_default_frame();
    CHECK_FALSE(multum_frame_take_setting(&frame, &pack));

    const multum_assets* assets = multum_pack_assets(&pack);
    CHECK(multum_count_of(assets, MULTUM_NAMED_NODE) == 0);
    CHECK(std::string_view(multum_name_of(assets, MULTUM_NAMED_NODE, 0)).empty());
    CHECK(multum_duration_of(assets, 0) == 0);
    CHECK(multum_find_named(nullptr, assets, MULTUM_NAMED_NODE, "ball").code == MULTUM_ERROR_NOT_A_PACK);

    std::vector<std::byte> memory(1 << 16);
    const multum_model model{.assets = assets, .capacity = 1};
    CHECK(multum_world_memory_needed(&model, 1) == 0);
    CHECK(multum_world_create(nullptr, &model, 1, memory.data(), memory.size()).code == MULTUM_ERROR_NOT_A_PACK);
    const multum_mesh_config mesh_config{.triangles = 1, .textures = assets};
    CHECK(multum_mesh_memory_needed(&mesh_config) == 0);
    CHECK(multum_mesh_create(nullptr, &mesh_config, memory.data(), memory.size()).code == MULTUM_ERROR_NOT_A_PACK);
}

TEST_CASE("the C converters equal those of C++") {
    for (const double value : {0.0, 0.3, -0.3, 1.0, -2.5e-10, 12345.678, 1e30, -1e30, double{NAN}, double{INFINITY}}) {
        CHECK(multum_to_q32(value) == to_q32(value));
        CHECK(multum_to_unorm16(value) == to_unorm16(value));
        CHECK(multum_to_micros(value) == to_micros(value));
    }
    CHECK(std::abs(multum_perspective_lens(45, 0.1, 0).half_height - Lens{}.half_height) < 100);
    CHECK(std::bit_cast<Direction>(multum_to_direction(-8, 0, 2)) == Direction{-q30_one, 0, q30_one / 4});
}

}  // namespace
}  // namespace multum::test::capi_test
