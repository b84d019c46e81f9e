// How a pack's frames scale with threads. Each frame is drawn every way in turn, so a machine's load hits all alike.
#include <cstdio>
#include <deque>
#include <print>
#include <stdexcept>
#include <vector>

#include <multum/mapped_file.hpp>
#include <multum/pack.hpp>
#include <multum/renderer.hpp>
#include <multum/thread_pool.hpp>

#include "posix/clock.hpp"

namespace multum {
namespace {

template <class T>
T accepted(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return std::move(*result);
}

class Painter {
public:
    Painter(const Assets& assets, std::uint32_t threads, const Executor& executor)
        : config_{.width = 1280, .height = 720, .threads = threads, .executor = executor},
          memory_(Renderer::memory_needed(config_, assets)),
          pixels_(std::size_t{config_.width} * config_.height * bytes_per_pixel(config_.format)),
          renderer_(accepted(Renderer::create(config_, assets, memory_))) {}

    void draw(const Scene& scene, const Frame& frame) { accepted(renderer_.draw(scene, frame, {pixels_})); }

private:
    RendererConfig config_;
    std::vector<std::byte> memory_;
    std::vector<std::byte> pixels_;
    Renderer renderer_;
};

template <class Work>
double milliseconds_of(const Work& work) {
    const posix::Stopwatch watch;
    work();
    return watch.milliseconds();
}

/// Makes the calls one after the other, and adds their time to a double.
void run_in_turn(void* total_ms, std::uint32_t count, Executor::Job job, void* argument) {
    *static_cast<double*>(total_ms) += milliseconds_of([&] {
        for (std::uint32_t index = 0; index < count; ++index) job(argument, index);
    });
}

void measure(const char* path, posix::ThreadPool& pool) {
    constexpr int frames = 192;
    constexpr Micros length = 8'000'000;
    const posix::MappedFile file(path);
    const Pack pack = accepted(Pack::open(file.bytes()));
    const Assets& assets = pack.assets();
    if (assets.cameras.empty()) throw std::runtime_error("the pack has no camera");
    std::vector<std::byte> scene_memory(Scene::memory_needed(assets));
    Scene scene = accepted(Scene::create(assets, scene_memory));

    const std::uint32_t threads = pool.threads();
    const Executor executor = pool.executor();
    double shareable_ms = 0;
    Painter in_turn(assets, threads, {.run = run_in_turn, .context = &shareable_ms});
    Painter shared(assets, threads, executor);
    std::deque<Painter> separate;
    while (separate.size() < threads) separate.emplace_back(assets, 1, Executor{});

    double alone_ms = 0;
    double shared_ms = 0;
    double separate_ms = 0;  // the sum of all
    double in_turn_ms = 0;
    for (int index = 0; index < frames; ++index) {
        const Micros time = length * index / frames;
        const double animating_ms = milliseconds_of([&] { scene.animate(0, time); });
        const Frame frame{.camera = scene.camera(0), .time = time};
        in_turn_ms += animating_ms + milliseconds_of([&] { in_turn.draw(scene, frame); });
        alone_ms += milliseconds_of([&] { separate[0].draw(scene, frame); });
        shared_ms += milliseconds_of([&] { shared.draw(scene, frame); });
        std::vector<double> times(threads);
        auto draw_own = [&](std::uint32_t own) {
            times[own] = milliseconds_of([&] { separate[own].draw(scene, frame); });
        };
        executor.run(
            executor.context, threads,
            [](void* draw, std::uint32_t own) { (*static_cast<decltype(&draw_own)>(draw))(own); }, &draw_own);
        for (const double own_ms : times) separate_ms += own_ms;
    }
    std::println(
        "{}: {} threads are {:.2f} times as fast as one, and as many separate renderers {:.2f}; {:.1f}% is serial",
        path, threads, alone_ms / shared_ms, threads * threads * alone_ms / separate_ms,
        100 * (1 - (shareable_ms / in_turn_ms)));
}

}  // namespace
}  // namespace multum

int main(int count, char** arguments) try {
    if (count < 2) throw std::runtime_error("usage: multum_thread_bench PACK...");
    multum::posix::ThreadPool pool(multum::posix::usable_cores());
    for (int i = 1; i < count; ++i) multum::measure(arguments[i], pool);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
