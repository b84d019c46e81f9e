// Times import and bake on one thread, and takes their peak memory, for files of two sizes of each kind. It fails if
// either grows much faster than the file. An argument divides the counts of triangles.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <print>

#include "bake/bake.hpp"
#include "bench/inputs.hpp"
#include "import/import.hpp"

namespace {

namespace fs = std::filesystem;

using multum::bench::write_gltf;
using multum::bench::write_obj;

struct Cost {
    double seconds;
    double mebibytes;
};

/// In a process of its own, so that the peak is this model's.
Cost measure(const fs::path& model) {
    const pid_t child = fork();
    if (child == 0) _exit(multum::bake(multum::import_scene(model)).objects.empty() ? 1 : 0);
    int status = 0;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0)
        throw std::runtime_error("an import failed");
    const auto seconds = [](timeval time) {
        return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_usec) / 1e6);
    };
    return {seconds(usage.ru_utime) + seconds(usage.ru_stime), static_cast<double>(usage.ru_maxrss) / 1024};
}

bool grows_in_step(const char* kind, std::uint32_t few, std::uint32_t factor,
                   const std::function<fs::path(std::uint32_t)>& write) {
    constexpr double allowed = 2;  // for sorting and for caches
    std::vector<Cost> costs;
    for (const std::uint32_t count : {few, few * factor}) {
        costs.push_back(measure(write(count)));
        std::println("{:9} {:<15} {:7.3f} s {:6.0f} MiB", count, kind, costs.back().seconds, costs.back().mebibytes);
    }
    return std::max(costs[1].seconds / costs[0].seconds, costs[1].mebibytes / costs[0].mebibytes) < allowed * factor;
}

}  // namespace

int main(int argc, char** argv) try {
    const auto triangles = static_cast<std::uint32_t>(1'000'000 / std::max(argc > 1 ? std::stoi(argv[1]) : 1, 1));
    const fs::path folder = fs::temp_directory_path() / ("multum-import-bench-" + std::to_string(getpid()));
    fs::create_directory(folder);
    bool passed = grows_in_step("glTF triangles", triangles, 10, [&](auto n) { return write_gltf(folder, n, 1); });
    passed &= grows_in_step("OBJ triangles", triangles, 10, [&](auto n) { return write_obj(folder, n); });
    passed &= grows_in_step("glTF nodes", 1000, 100, [&](auto n) { return write_gltf(folder, 32, n); });
    fs::remove_all(folder);
    return passed ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
