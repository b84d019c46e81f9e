#include "cli/lod_report.hpp"

#include <print>

#include <nlohmann/json.hpp>

#include "cli/load.hpp"
#include "cli/lod_chains.hpp"
#include "cli/lod_path.hpp"
#include "cli/output.hpp"
#include "cli/report/json.hpp"
#include "cli/viewpoint.hpp"
#include "posix/files.hpp"

namespace multum::cli {
namespace {

struct Report {
    std::vector<MeshSummary> meshes;
    PathReport path;
    std::vector<std::string> failures;
};

template <class Title, class... Cells>
void print_row(int title_width, const Title& title, const Cells&... cells) {
    std::print("  {:{}}", title, title_width);
    (std::print("{:>12}", cells), ...);
    std::println();
}

void print_mesh(const MeshSummary& mesh) {
    std::println("{}", describe_with_objects(mesh));
    print_row(6, "level", "triangles", "error", "loss", "step");
    for (std::size_t index = 0; index < mesh.levels.size(); ++index) {
        const auto& [triangles, error, loss, step] = mesh.levels[index];
        print_row(6, "LOD" + std::to_string(index), triangles, std::format("{:.3g}", error), loss,
                  step ? std::to_string(*step) : "-");
    }
    std::println();
}

void print_text(const LodReportOptions& options, const Report& report) {
    std::ranges::for_each(report.meshes, print_mesh);
    const PathReport& path = report.path;
    std::println(
        "{} frames at {}x{}{}", path.frames, options.shared.size.width, options.shared.size.height,
        path.is_dolly ? ", pulling the camera far back and returning with a 2% shake" : " along the camera's path");
    print_row(18, "", "switches", "reversals", "triangles");
    const auto print_counts = [](const char* title, const PathCounts& counts) {
        print_row(18, title, counts.switches, counts.reversals, std::llround(counts.triangles));
    };
    print_counts("with hysteresis", path.with_hysteresis);
    print_counts("without hysteresis", path.without_hysteresis);
    print_counts("level 0 only", path.finest);
    std::println();
    for (const std::string& failure : report.failures) std::println("FAIL {}", failure);
    if (report.failures.empty()) std::println("No step in silhouette loss is above {} permille", options.max_pop);
    std::fflush(stdout);
}

Json json_of(const MeshSummary& mesh) {
    Json levels = Json::array();
    for (const auto& [triangles, error, loss, step] : mesh.levels) {
        levels.push_back({{"triangles", triangles},
                          {"error", error},
                          {"silhouette_loss", loss},
                          {"step", step ? Json(*step) : Json()}});
    }
    return {{"index", mesh.index},
            {"name", mesh.name},
            {"objects", mesh.objects},
            {"group", mesh.stands_for_group},
            {"levels", levels}};
}

Json json_of(const PathCounts& counts) {
    return {{"switches", counts.switches}, {"reversals", counts.reversals}, {"triangles", counts.triangles}};
}

std::string to_json(const LodReportOptions& options, const Report& report) {
    Json meshes = Json::array();
    for (const MeshSummary& mesh : report.meshes) meshes.push_back(json_of(mesh));
    const PathReport& path = report.path;
    const Json root{{"version", MULTUM_VERSION},
                    {"scene", describe(options.shared.scene)},
                    {"max_pop", options.max_pop},
                    {"passed", report.failures.empty()},
                    {"failures", report.failures},
                    {"path",
                     {{"kind", path.is_dolly ? "dolly" : "animation"},
                      {"frames", path.frames},
                      {"with_hysteresis", json_of(path.with_hysteresis)},
                      {"without_hysteresis", json_of(path.without_hysteresis)},
                      {"level0", json_of(path.finest)}}},
                    {"meshes", meshes}};
    return text_of(root);
}

}  // namespace

void lod_report(const LodReportOptions& options) {
    const Options& shared = options.shared;
    check_camera(shared.camera);
    OutputFiles outputs;
    outputs.add("--json", options.json);

    posix::ThreadPool pool(shared.threads);
    const LoadedScene loaded = load(shared, outputs, pool);
    Report report{summarise_meshes(loaded.view()),
                  follow_path(shared, loaded.view(), pool, options.fps, options.frames)};
    report.failures = steps_above(report.meshes, options.max_pop);

    print_text(options, report);
    if (!options.json.empty()) posix::replace_file(options.json, to_json(options, report));
    if (report.failures.empty()) return;
    throw GateFailure(report.failures.front() + ", above --max-pop " + std::to_string(options.max_pop));
}

}  // namespace multum::cli
