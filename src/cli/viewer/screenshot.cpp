#include "cli/viewer/screenshot.hpp"

#include <nlohmann/json.hpp>

#include "cli/output.hpp"
#include "cli/report/json.hpp"
#include "headless/png.hpp"
#include "posix/files.hpp"

namespace multum::cli::viewer {
namespace {

namespace fs = std::filesystem;

fs::path numbers_path(fs::path picture) { return picture.replace_extension(".json"); }

fs::path free_path(const fs::path& folder) {
    for (int number = 1;; ++number) {
        const std::string digits = std::to_string(number);
        const std::string zeros(4 - std::min<std::size_t>(digits.size(), 4), '0');
        fs::path path = folder / std::string("multum-").append(zeros).append(digits).append(".png");
        if (!fs::exists(path) && !fs::exists(numbers_path(path))) return path;
    }
}

Json json_of(const FrameTimes& times) {
    return {{"frames", times.frames},           {"missed", times.missed},     {"mean_ms", to_ms(times.mean)},
            {"stddev_ms", to_ms(times.jitter)}, {"p99_ms", to_ms(times.p99)}, {"worst_ms", to_ms(times.worst)}};
}

Json json_of(const Telemetry& telemetry, std::span<const Panel> modes) {
    Json json{{"drawing", json_of(telemetry.drawing)},
              {"interval", json_of(telemetry.interval)},
              {"triangles", telemetry.triangles},
              {"objects", telemetry.objects},
              {"objects_per_level", telemetry.objects_per_level},
              {"switches_per_second", telemetry.switches_per_second}};
    for (std::size_t stage = 0; stage < stage_names.size(); ++stage) {
        json["stage_ms"][stage_names[stage]] = to_ms(telemetry.stage_times[stage] / 1000);
    }
    for (const Panel& mode : modes) {
        Json& entry = json["modes"][mode.title] = json_of(mode.history->summary(mode.budget));
        entry["triangles"] = mode.triangles;
    }
    return json;
}

}  // namespace

fs::path save_screenshot(const fs::path& folder, const headless::Picture& picture, const Telemetry& telemetry,
                         std::span<const Panel> modes) {
    if (!folder.empty()) create_output_directory(folder);
    fs::path path = free_path(folder);
    posix::replace_file(numbers_path(path), text_of(json_of(telemetry, modes)));
    headless::write_png(path, picture);
    return path;
}

}  // namespace multum::cli::viewer
