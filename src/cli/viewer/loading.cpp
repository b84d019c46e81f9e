#include "cli/viewer/loading.hpp"

namespace multum::cli::viewer {

Loading::Loading(Options options, posix::ThreadPool& pool)
    : options_(std::move(options)), step_(options_.scene.path.empty() ? "generating" : "reading") {
    options_.lod.forced_level = -1;  // a key can turn LOD on, so all levels are built
    const auto begin = [this](const char* step) {
        step_ = step;
        report(0);
    };
    const auto advance = [this](std::size_t done, std::size_t total) {
        report(static_cast<double>(done) / static_cast<double>(total));
    };
    result_ = std::async(std::launch::async, [this, &pool, progress = Progress{begin, advance}] {
        return load(options_, OutputFiles(), pool, progress);
    });
}

bool Loading::finishes_within(Micros time) const {
    return result_.wait_for(std::chrono::microseconds(time)) == std::future_status::ready;
}

void Loading::report(double share) {
    if (abandoned_) throw std::runtime_error("no longer wanted");
    share_ = static_cast<float>(share);
}

}  // namespace multum::cli::viewer
