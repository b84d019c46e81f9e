// Times level selection for 10,000 objects in view, from a camera that crosses them at 6 m/s and 60 frames a second.
#include <chrono>
#include <cstdio>
#include <print>
#include <random>

#include "unit/lod_world.hpp"

int main() try {
    constexpr std::uint32_t objects = 10'000;
    constexpr std::size_t frames = 2000;
    constexpr double limit_ms = 0.1;

    std::mt19937 random(1);
    std::uniform_real_distribution<double> spread(-100, 100);
    std::vector<multum::Node> nodes(objects);
    for (multum::Node& node : nodes) {
        node = multum::test::node_at({spread(random), -2, spread(random)}, 1 + (spread(random) / 200));
        node.rotation = multum::to_quaternion({0, spread(random), 0, spread(random)});
    }
    multum::test::LodWorld world(nodes);

    std::vector<double> times;
    std::size_t evaluations = 0;
    for (std::size_t frame = 0; frame < frames; ++frame) {
        const auto start = std::chrono::steady_clock::now();
        world.frame(100 - (0.1 * static_cast<double>(frame)), objects);
        times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
        evaluations += world.view->evaluations();
    }
    const double first = times.front();
    std::ranges::sort(times);
    const double median = times[frames / 2];
    std::println("{} objects, {} evaluated a frame: median {:.3f} ms, first frame {:.3f} ms", objects,
                 evaluations / frames, median, first);
    return median < limit_ms ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
