// Draws a pack with the core alone, and prints the back end and a hash of the pixels. It is for compilers that can
// build no more of multum here.
#include <cinttypes>
#include <cstdio>
#include <vector>

#include <multum/pack.hpp>
#include <multum/renderer.hpp>

int main() {
    using namespace multum;
    const auto refuse = [](const Error& error) { return std::fprintf(stderr, "%s\n", error.message) > 0 ? 1 : 2; };
    std::vector<std::byte> bytes(std::size_t{1} << 26);
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), stdin));
    const auto pack = Pack::open(bytes);
    if (!pack) return refuse(pack.error());

    const RendererConfig config{.width = 160, .height = 90, .format = Format::rgb565};
    std::vector<std::byte> scene_memory(Scene::memory_needed(*pack));
    std::vector<std::byte> memory(Renderer::memory_needed(config, *pack));
    auto scene = Scene::create(*pack, scene_memory);
    auto renderer = Renderer::create(config, *pack, memory);
    if (!scene || !renderer) return refuse(scene ? renderer.error() : scene.error());

    std::vector<std::byte> pixels(bytes_per_pixel(config.format) * config.width * config.height);
    std::uint64_t hash = 0;
    for (const Micros time : {0, 4'000'000}) {
        scene->animate(0, time);
        const auto stats = renderer->draw(*scene, {.camera = scene->camera(0), .time = time}, {.pixels = pixels});
        if (!stats) return refuse(stats.error());
        if (stats->triangles == 0) return refuse({.message = "nothing is in view"});
        for (const std::byte byte : pixels) hash = (hash * 0x100000001b3) + std::to_integer<unsigned>(byte);
    }
    const std::string_view simd = renderer->simd();
    // NOLINTNEXTLINE(modernize-use-std-print): it is compiled against libstdc++ 12
    std::printf("%.*s %016" PRIx64 "\n", static_cast<int>(simd.size()), simd.data(), hash);
}
