#include "cli/bench.hpp"

#include <format>

#include <multum/convert.hpp>

#include "cli/baseline.hpp"
#include "cli/bench_report.hpp"
#include "cli/checked.hpp"
#include "cli/load.hpp"
#include "cli/output.hpp"
#include "cli/panel_buffer.hpp"
#include "cli/session.hpp"
#include "headless/editing.hpp"
#include "headless/png.hpp"
#include "posix/files.hpp"

namespace multum::cli {
namespace {

std::filesystem::path get_dump_path(const BenchOptions& options, std::uint32_t frame_index) {
    return options.dump / std::format("{:05}.png", frame_index);
}

OutputFiles prepare_outputs(const BenchOptions& options) {
    OutputFiles outputs;
    if (!options.dump.empty()) {
        create_output_directory(options.dump);
        for (std::uint32_t frame_index = 0; frame_index < options.frames; frame_index += options.dump_every)
            outputs.add("--dump", get_dump_path(options, frame_index));
    }
    outputs.add("--json", options.json);
    outputs.add("--csv", options.csv);
    return outputs;
}

/// Draws frames at the size and bias that a budget asks for, if there is one.
class Player {
public:
    Player(const BenchOptions& options, Session& session)
        : session_(&session), options_(&options.shared), panel_(options.shared, options.hash || !options.dump.empty()) {
        session.warm_up(options.shared.time, panel_.target());
        panel_.pixels_taken();
        if (!options.budget) return;
        budget_ = checked(FrameBudget::create(
            {.budget = *options.budget, .width = options_->size.width, .height = options_->size.height}));
        stretched_ = panel_.picture();
        // Two more frames of warm-up tell the controller what the scene costs.
        for (int i = 0; i < 2; ++i) draw(options.shared.time);
    }

    FrameRecord draw(Micros time) {
        size_ = budget_ ? Size{budget_->width(), budget_->height()} : options_->size;
        const std::uint32_t lod_bias = budget_ ? budget_->lod_bias() : 0;
        const auto [stats, milliseconds] = session_->draw(time, panel_.target(), budget_ ? &*budget_ : nullptr);
        if (budget_) budget_->record(to_micros(milliseconds / 1000), stats);
        return {.time = time, .milliseconds = milliseconds, .size = size_, .lod_bias = lod_bias, .stats = stats};
    }

    std::uint64_t pixels_taken() { return panel_.pixels_taken(); }

    /// The latest frame, at the full size.
    const headless::Picture& picture() {
        if (!stretched_) return panel_.picture();
        const auto [width, height] = is_sideways(options_->rotation) ? Size{size_.height, size_.width} : size_;
        headless::stretch(panel_.target().pixels, width, height, *stretched_);
        return *stretched_;
    }

private:
    Session* session_;
    const Options* options_;
    PanelBuffer panel_;
    Size size_;
    std::optional<FrameBudget> budget_;
    std::optional<headless::Picture> stretched_;
};

BenchReport measure(const BenchOptions& options, Session& session) {
    BenchReport report{.facts = facts_of(options.shared, session.simd()), .working_bytes = session.working_bytes()};
    report.log.reserve(options.frames);
    Player player(options, session);
    for (std::uint32_t i = 0; i < options.frames; ++i) {
        report.log.push_back(player.draw(options.shared.time + to_micros(i / options.fps)));
        if (options.shared.track_changes) report.changed_pixels.push_back(player.pixels_taken());
        if (options.hash) report.hashes.push_back(player.picture().hash());
        if (!options.dump.empty() && i % options.dump_every == 0) {
            headless::write_png(get_dump_path(options, i), player.picture());
        }
    }
    report.facts.thermal.read();
    return report;
}

}  // namespace

void bench(const BenchOptions& options) {
    const Options& shared = options.shared;
    check_camera(shared.camera);
    const OutputFiles outputs = prepare_outputs(options);
    outputs.check_input("the --baseline report", options.baseline);
    std::optional<Baseline> baseline;
    if (!options.baseline.empty()) baseline.emplace(options);

    posix::ThreadPool pool(shared.threads);
    const LoadedScene loaded = load(shared, outputs, pool);
    Session session(shared, loaded.view(), pool);
    BenchReport report = measure(options, session);
    if (const posix::LevelLoader* loader = loaded.view().loader) report.paging = loader->statistics();

    print_lines(lines_of(options, report));
    if (!options.json.empty()) posix::replace_file(options.json, to_json(options, report));
    if (!options.csv.empty()) posix::replace_file(options.csv, to_csv(options, report));
    if (baseline) baseline->judge(report.facts, report.log);
}

}  // namespace multum::cli
