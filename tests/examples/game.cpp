// A tiny game that plays itself for 10 seconds and saves its last frame: game toys.mpk OUT.ppm
#include <fstream>
#include <iostream>
#include <random>
#include <vector>

#include <multum/mapped_file.hpp>
#include <multum/multum.hpp>
#include <multum/thread_pool.hpp>

#include "checked.hpp"

using namespace multum;

namespace {

constexpr std::uint32_t width = 320;
constexpr std::uint32_t height = 240;
enum Kind : std::uint8_t { ship, rock, shot, ground };

struct Mover {
    Instance instance;
    double x = 0;
    double z = 0;
};

class Game {
public:
    explicit Game(World& world) : world_(world), ship_{checked(world.spawn(ship))} {
        checked(world.spawn(ground, {.position = to_vec3({0, -1, 0})}));
    }

    void step(int tick) {
        if (tick % 12 == 0) add_rock();
        if (tick % 8 == 0) fire();
        if (!rocks_.empty()) ship_.x += std::clamp(rocks_[0].x - ship_.x, -0.2, 0.2);
        place(ship_, {});
        for (Mover& mover : shots_) mover.z -= 0.6;
        for (Mover& mover : rocks_) mover.z += 0.25;
        for (const Mover& mover : shots_) place(mover, {});
        for (const Mover& mover : rocks_) place(mover, rotation_about({1, 1, 0}, to_q32(20 * mover.z)));

        for (const Mover& target : rocks_) {
            const auto hit = std::ranges::find_if(shots_, [&](const Mover& mover) {
                return world_.contains(mover.instance) && std::hypot(mover.x - target.x, mover.z - target.z) < 0.8;
            });
            if (hit == shots_.end()) continue;
            checked(world_.remove(hit->instance));
            checked(world_.remove(target.instance));
            ++score;
        }
        const auto is_gone = [&](const Mover& mover) { return !world_.contains(mover.instance); };
        std::erase_if(shots_, is_gone);
        std::erase_if(rocks_, is_gone);
    }

    int score = 0;

private:
    void add_rock() {
        const Result<Instance> made = world_.spawn(rock);
        if (!made) return;  // all 16 are in play
        checked(world_.tint(*made, static_cast<Argb>(random_()) | 0xff808080));
        rocks_.push_back({*made, static_cast<double>(random_() % 9) - 4, -30});
    }

    void fire() {
        if (const Result<Instance> made = world_.spawn(shot)) shots_.push_back({*made, ship_.x, -1});
    }

    /// Removes what has left the field.
    void place(const Mover& mover, const Quaternion& rotation) {
        const bool has_left = mover.z > 4 || mover.z < -31 || (mover.instance.model == shot && mover.z < -12);
        checked(has_left ? world_.remove(mover.instance)
                         : world_.move(mover.instance, {to_vec3({mover.x, 0, mover.z}), rotation}));
    }

    World& world_;
    Mover ship_;
    std::vector<Mover> rocks_;
    std::vector<Mover> shots_;
    std::minstd_rand random_;
};

std::array<MeshVertex, 4> square(double half, double repeats) {
    const auto corner = [&](double x, double z) {
        return MeshVertex{to_vec3({x * half, 0, z * half}), {to_q32(x * repeats / 2), to_q32(z * repeats / 2)}};
    };
    return {corner(-1, 1), corner(1, 1), corner(1, -1), corner(-1, -1)};
}

void play(const Pack& pack, const char* picture_path) {
    std::vector<std::byte> texture_memory(TextureBuffer::memory_needed(2, 2));
    TextureBuffer tiles = checked(TextureBuffer::create(2, 2, texture_memory));
    checked(tiles.update(std::array<Argb, 4>{0xff306050, 0xff204840, 0xff204840, 0xff306050}));
    const MeshConfig tiled{.triangles = 2,
                           .material = {.texture = 0, .sampler = {.magnify = Filter::nearest}},
                           .textures = &tiles.assets()};
    std::vector<std::byte> mesh_memory(MeshBuffer::memory_needed(tiled));
    MeshBuffer floor = checked(MeshBuffer::create(tiled, mesh_memory));
    checked(floor.update(square(40, 20), std::array<std::uint32_t, 6>{0, 1, 2, 0, 2, 3}));

    const MeshConfig glowing{.triangles = 2, .material = {.colour = {65535, 50000, 0, 65535}, .unlit = true}};
    std::vector<std::byte> spark_memory(MeshBuffer::memory_needed(glowing));
    MeshBuffer spark = checked(MeshBuffer::create(glowing, spark_memory));
    checked(spark.update(square(0.15, 0), std::array<std::uint32_t, 6>{0, 1, 2, 0, 2, 3}));

    const Lamp glow{.intensity = to_q32(3), .colour = {65535, 40000, 0}};
    const std::array models{Model{.assets = &pack.assets(), .node = "ship"},
                            Model{.assets = &pack.assets(), .capacity = 16, .node = "rock"},
                            Model{.assets = &spark.assets(), .capacity = 4, .lamp = &glow},
                            Model{.assets = &floor.assets()}};
    std::vector<std::byte> world_memory(World::memory_needed(models));
    World world = checked(World::create(models, world_memory));

    posix::ThreadPool pool(posix::usable_cores());
    const RendererConfig config{width, height, Format::rgb888, pool.threads(), pool.executor()};
    std::vector<std::byte> memory(Renderer::memory_needed(config, world));
    Renderer renderer = checked(Renderer::create(config, world, memory));

    Game game(world);
    std::vector<char> pixels(std::size_t{3} * width * height);
    Frame frame{.camera = checked(Camera::look_at(to_vec3({0, 5, 8}), to_vec3({0, 0, -4}), perspective_lens(50))),
                .background = 0xff101828,
                .fog = Fog{to_q32(20), to_q32(38)}};
    std::array<Mark, 16> marks;
    for (int tick = 0; tick < 300; ++tick, frame.time += 33'333) {
        game.step(tick);
        Overlay overlay(marks);
        overlay.text(8, 8, "SCORE " + std::to_string(game.score), 0xffffffff, 2);
        frame.overlay = overlay.marks();
        checked(renderer.draw(world, frame, {std::as_writable_bytes(std::span(pixels))}));
    }

    std::cout << game.score << " rocks shot\n";
    if (const std::optional<Hit> hit = renderer.pick(width / 2, height / 2))
        std::cout << "model " << hit->instance.model << " is in the middle, " << from_q32(hit->distance) << " away\n";
    std::ofstream out(picture_path, std::ios::binary);
    out << "P6 " << width << ' ' << height << " 255\n" << std::string_view(pixels.data(), pixels.size()) << std::flush;
    if (!out) throw std::runtime_error("cannot write the picture");
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 3) throw std::runtime_error("usage: game toys.mpk OUT.ppm");
    const posix::MappedFile file(argv[1]);
    play(checked(Pack::open(file.bytes())), argv[2]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
