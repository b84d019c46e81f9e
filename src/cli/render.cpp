#include "cli/render.hpp"

#include <print>

#include "cli/golden.hpp"
#include "cli/load.hpp"
#include "cli/output.hpp"
#include "cli/panel_buffer.hpp"
#include "cli/session.hpp"
#include "cli/switch_spheres.hpp"
#include "headless/png.hpp"

namespace multum::cli {

void render(const RenderOptions& options) {
    const Options& shared = options.shared;
    const std::filesystem::path output = options.output.value_or("multum.png");
    check_camera(shared.camera);
    OutputFiles outputs;
    outputs.add("-o", output);
    std::optional<Golden> golden;
    if (!options.expect.empty()) golden.emplace(options, output, outputs);

    posix::ThreadPool pool(shared.threads);
    const LoadedScene loaded = load(shared, outputs, pool);
    Session session(shared, loaded.view(), pool);
    PanelBuffer panel(shared, true);
    session.settle(shared.time, panel.target());
    // The overlay shows the frames before its own.
    if (shared.overlay) session.draw(shared.time, panel.target());
    if (options.lod_spheres == 0) {
        session.draw(shared.time, panel.target());
    } else {
        Frame frame = session.pose(shared.time);
        const std::vector<Mark> spheres = switch_spheres(session.scene(), frame, shared.size, options.lod_spheres);
        frame.overlay = spheres;
        session.draw(frame, panel.target());
    }

    headless::write_png(output, panel.picture());
    if (!options.output) std::println("Wrote {}", output.string());
    if (golden) golden->judge(panel.picture(), facts_of(shared, session.simd()));
}

}  // namespace multum::cli
