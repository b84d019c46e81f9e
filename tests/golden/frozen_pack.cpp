#include "golden/frozen_pack.hpp"

#include <multum/mapped_file.hpp>

namespace multum::test {

std::filesystem::path frozen_pack_file(const char* extension) {
    return std::filesystem::path(MULTUM_GOLDEN_LIST).replace_filename("version1").replace_extension(extension);
}

std::vector<std::byte> frozen_pack_bytes() {
    const posix::MappedFile file(frozen_pack_file("mpk"));
    return {file.bytes().begin(), file.bytes().end()};
}

std::vector<GoldenFrame> draw_pack(const Pack& pack, RendererConfig config) {
    struct Take {
        std::uint32_t camera;
        std::uint32_t animation;
        Micros time;
        std::int32_t level;
    };
    config.width = 150;
    config.height = 94;
    std::vector<std::byte> scene_memory(Scene::memory_needed(pack));
    std::vector<std::byte> renderer_memory(Renderer::memory_needed(config, pack));
    std::vector<std::byte> strip(bytes_per_pixel(config.format) * config.width * config.strip_rows);
    Scene scene = accepted(Scene::create(pack, scene_memory));
    Renderer renderer = accepted(Renderer::create(config, pack, renderer_memory));
    const Setting setting = pack.setting().value_or(Setting{});

    std::vector<GoldenFrame> frames;
    for (const Take& take : {Take{0, 0, 900'000, -1}, Take{1, 1, 1'200'000, 0}, Take{0, 0, 1'700'000, 1}}) {
        scene.animate(take.animation, take.time);
        const Frame frame{.camera = scene.camera(take.camera),
                          .time = take.time,
                          .light{.sun = setting.sun, .ambient = setting.ambient, .exposure = q32_one / 2},
                          .background = setting.background,
                          .lod{.forced_level = take.level}};
        Picture picture(config.width, config.height, config.format);
        const Target target = strip.empty() ? picture.target() : Target{.pixels = strip, .sink = picture.sink()};
        const FrameStats stats = accepted(renderer.draw(scene, frame, target));
        frames.push_back({"version1-" + std::to_string(frames.size()), picture, stats});
    }
    return frames;
}

}  // namespace multum::test
