#include "cli/compare.hpp"

#include <print>

#include "cli/compare/contest.hpp"
#include "cli/compare/exports.hpp"
#include "cli/compare/table.hpp"
#include "cli/load.hpp"
#include "cli/output.hpp"
#include "headless/png.hpp"
#include "posix/clock.hpp"
#include "posix/files.hpp"

namespace multum::cli {

void compare(const CompareOptions& options) {
    Options shared = options.shared;
    if (!allows_mipmaps(shared.filter)) throw UsageError("--filter: compare needs one that uses mipmaps");
    check_camera(shared.camera);
    create_output_directory(options.folder);
    OutputFiles outputs;
    const auto add_output = [&](const char* file_name) {
        outputs.add("--out", options.folder / file_name);
        return options.folder / file_name;
    };
    const std::filesystem::path image_path = add_output("compare.png");
    const std::filesystem::path json_path = add_output("report.json");
    const std::filesystem::path summary_path = add_output("summary.csv");
    const std::filesystem::path frames_path = add_output("frames.csv");
    const std::filesystem::path html_path = add_output("report.html");
    shared.stage_clock = {.nanoseconds = posix::steady_nanoseconds};
    shared.time = 0;

    posix::ThreadPool pool(shared.threads);
    const LoadedScene loaded = load(shared, outputs, pool);
    Contest contest(shared, loaded.view(), pool);
    Comparison comparison = contest.run(options.frames, options.passes, options.probes);
    comparison.deadline = options.deadline;
    print_table(comparison);

    const std::string png = headless::encode_png(contest.picture(comparison, options.shared.time));
    posix::replace_file(image_path, png);
    posix::replace_file(json_path, report_json(comparison));
    posix::replace_file(summary_path, summary_csv(comparison));
    posix::replace_file(frames_path, frames_csv(comparison));
    posix::replace_file(html_path, report_html(comparison, png));
    std::println("\nWrote report.html, compare.png, report.json, summary.csv and frames.csv in {}",
                 options.folder.string());
}

}  // namespace multum::cli
