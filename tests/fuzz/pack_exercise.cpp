#include "fuzz/pack_exercise.hpp"

#include <algorithm>
#include <deque>
#include <random>
#include <vector>

#include <multum/level_loader.hpp>
#include <multum/names.hpp>
#include <multum/world.hpp>

#include "pack/format.hpp"

namespace multum::fuzz {
namespace {

/// Inputs are cut to this, and are not drawn if they need more working memory.
constexpr std::size_t most_fuzzed_bytes = std::size_t{16} << 20;

/// Starts at a multiple of 4 that is none of 8, and ends where its allocation does.
struct OddCopy {
    explicit OddCopy(std::span<const std::byte> from)
        : memory(pack_alignment + std::min(from.size(), most_fuzzed_bytes)),
          bytes(std::span(memory).subspan(pack_alignment)) {
        std::copy_n(from.begin(), bytes.size(), bytes.begin());
    }

    std::vector<std::byte> memory;
    std::span<std::byte> bytes;
};

/// Each table in an allocation of its own, where ASan sees a read that would end up in the next one.
class SeparateTables {
public:
    explicit SeparateTables(const Assets& packed) : assets(packed) {
        std::span<const Setting> no_setting;
        for_each_table(assets, no_setting, [this]<class Entry>(const SectionKind&, std::span<const Entry>& table) {
            const std::span copy = copies_.emplace_back(std::as_bytes(table)).bytes;
            table = {reinterpret_cast<const Entry*>(copy.data()), table.size()};
        });
    }

    Assets assets;

private:
    std::deque<OddCopy> copies_;
};

class Choices {
public:
    explicit Choices(std::uint32_t seed) : engine_(seed) {}

    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(engine_() % count); }
    bool one_in(std::size_t count) { return below(count) == 0; }

private:
    std::mt19937 engine_;
};

Camera any_camera(const Scene& scene, Choices& choices) {
    const std::size_t cameras = scene.assets().cameras.size();
    if (cameras > 0 && !choices.one_in(4)) return scene.camera(choices.below(cameras));
    const Box box = scene.bounds();
    const Result<Camera> camera = Camera::look_at(box.high, box.low, {});
    return camera ? *camera : Camera{};
}

Frame any_frame(const Scene& scene, Micros time, Choices& choices) {
    Frame frame{.camera = any_camera(scene, choices), .time = time};
    frame.light.exposure = choices.one_in(2) ? q32_one : 0;
    frame.light.highlights = choices.one_in(2);
    frame.anisotropy = choices.one_in(4) ? 2 : 1;
    if (choices.one_in(4)) frame.fog = Fog{.start = q32_one, .end = 9 * q32_one};
    if (choices.one_in(4)) frame.view = static_cast<View>(choices.below(static_cast<std::size_t>(View::wireframe) + 1));
    if (choices.one_in(2)) frame.lod.forced_level = static_cast<std::int32_t>(choices.below(2));
    frame.lod.rule.measure = static_cast<LodMeasure>(choices.below(3));
    return frame;
}

/// Makes a renderer for a scene's assets or a world, and has `draw(renderer, time, target)` draw two frames with it.
template <class Subject, class Draw>
bool draw_frames(const Subject& subject, Choices& choices, const Draw& draw) {
    const SimdBackEnds back_ends = simd_back_ends();
    const RendererConfig config{.width = 16 + choices.below(150),
                                .height = 16 + choices.below(32),
                                .simd = back_ends.names[choices.one_in(8) ? choices.below(back_ends.count) : 0]};
    const std::size_t bytes =
        choices.one_in(4) ? Renderer::least_memory(config, subject) : Renderer::memory_needed(config, subject);
    if (bytes > most_fuzzed_bytes) return false;
    std::vector<std::byte> memory(bytes);
    std::vector<std::byte> pixels(bytes_per_pixel(config.format) * config.width * config.height);
    Result<Renderer> renderer = Renderer::create(config, subject, memory);
    if (!renderer) return false;

    bool drawn = false;
    const Micros start = choices.below(2'000'000);
    for (const Micros time : {start, start + 50'000})
        drawn |= static_cast<bool>(draw(*renderer, time, Target{.pixels = pixels}));
    if (drawn) renderer->pick(config.width / 2, config.height / 2);
    return drawn;
}

bool draw_scene(Scene& scene, Choices& choices) {
    return draw_frames(scene.assets(), choices, [&](Renderer& renderer, Micros time, const Target& target) {
        scene.animate(choices.below(scene.assets().animations.size() + 1), time);
        return renderer.draw(scene, any_frame(scene, time, choices), target);
    });
}

/// Two instances of the whole scene, or of a named node or mesh.
bool draw_world(const Scene& scene, Choices& choices) {
    const Assets& assets = scene.assets();
    Model model{.assets = &assets, .capacity = 2};
    const Named table = choices.one_in(2) ? Named::node : Named::mesh;
    const char* name = name_of(assets, table, choices.below(count_of(assets, table) + 1));
    if (*name != '\0') (table == Named::node ? model.node : model.mesh) = name;
    const std::size_t bytes = World::memory_needed({&model, 1});
    if (bytes > most_fuzzed_bytes) return false;
    std::vector<std::byte> memory(bytes);
    Result<World> world = World::create({&model, 1}, memory);
    if (!world) return false;
    const Result<Instance> instance = world->spawn(0);
    if (!instance || !world->spawn(0, {.position{q32_one, 0, 0}}, {*instance})) return false;
    return draw_frames(*world, choices, [&](Renderer& renderer, Micros time, const Target& target) {
        world->animate(*instance, choices.below(assets.animations.size() + 1), time);
        return renderer.draw(*world, any_frame(scene, time, choices), target);
    });
}

}  // namespace

bool exercise_pack(std::span<const std::byte> input) {
    const OddCopy copy(input);
    seal_pack(copy.bytes);
    const Result<Pack> pack = Pack::open(copy.bytes);
    if (!pack) return false;

    const SeparateTables tables(*pack);
    posix::LevelLoader::least_budget(tables.assets, 64);
    Choices choices(checksum(pack->bytes()));
    if (Scene::memory_needed(tables.assets) > most_fuzzed_bytes) return false;
    std::vector<std::byte> memory(Scene::memory_needed(tables.assets));
    Result<Scene> scene = Scene::create(tables.assets, memory);
    return choices.one_in(4) ? draw_world(*scene, choices) : draw_scene(*scene, choices);
}

}  // namespace multum::fuzz
