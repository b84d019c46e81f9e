// The flags of every command. CLI11 is slow to compile, so no other file includes it.
#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <limits>

#include <multum/convert.hpp>

#include "cli/bake.hpp"
#include "cli/baker.hpp"
#include "cli/bench.hpp"
#include "cli/compare.hpp"
#include "cli/info.hpp"
#include "cli/lod_report.hpp"
#include "cli/render.hpp"
#include "cli/values.hpp"
#include "cli/view.hpp"
#include "posix/clock.hpp"

namespace multum::cli {
namespace {

constexpr double max_seconds = 1e9;
constexpr std::uint32_t max_frames = 1'000'000;

/// One heading of a command's help.
struct Section {
    CLI::App& command;
    std::string title;

    /// A flag whose value goes through `parse` into `destination`.
    template <class Value, class Parse>
    CLI::Option* add(const char* name, const char* form, Value& destination, Parse parse, const char* help) const {
        return add(name, form, [&destination, parse](const std::string& text) { destination = parse(text); }, help);
    }

    CLI::Option* add(const char* name, const char* form, const std::function<void(const std::string&)>& store,
                     const char* help) const {
        const auto store_or_name_flag = [name, store](const CLI::results_t& values) {
            try {
                store(values.back());
            } catch (const UsageError& error) {
                throw UsageError(std::string(name) + ": " + error.what());
            }
            return true;
        };
        return command.add_option(name, CLI::callback_t(store_or_name_flag), help)->type_name(form)->group(title);
    }

    /// A flag without a value, which sets `destination` to `value`.
    template <class Destination, class Value>
    CLI::Option* add_switch(const char* name, Destination& destination, Value value, const char* help) const {
        return command.add_flag_callback(name, [&destination, value] { destination = value; }, help)->group(title);
    }
};

auto number(double least, double most) {
    return [=](std::string_view text) { return parse_number(text, least, most); };
}

/// A number in the fixed-point format that `convert` gives.
template <class Fixed>
auto number(double least, double most, Fixed (*convert)(double)) {
    return [=](std::string_view text) { return convert(parse_number(text, least, most)); };
}

auto count(std::uint32_t least, std::uint32_t most) {
    return [=](std::string_view text) { return parse_count(text, least, most); };
}

Micros parse_frame_time(std::string_view text) { return to_micros(parse_number(text, 0.001, 10'000) / 1000); }

std::string as_typed(const std::string& text) { return text; }

void add_scene_flags(CLI::App& command, Options& options) {
    const Section section{command, "Scene"};
    SceneOptions& scene = options.scene;
    if (baker() == nullptr) {
        section.add("SCENE", "", scene.path, parse_path, "A pack from multum bake")->required();
        return;
    }
    CLI::Option* file =
        section.add("SCENE", "", scene.path, parse_path, "A .gltf, .glb, .obj or .mpk file (default: the demo)");
    section.add_switch("--allow-outside-files", scene.allow_outside_files, true,
                       "Let the scene name files outside its own folder");
    section.add("--scene", "N|NAME", scene.choice, as_typed, "One of the file's scenes (default: as the file says)")
        ->needs(file);
    section.add("--max-texture", "N", scene.max_texture, count(1, max_texture_size),
                "Halve textures until they are at most N texels each way");
    section.add("--demo", "full|small", scene.preset, parse_preset, "The demo's amount of detail (default: full)")
        ->excludes(file);
    section.add("--seed", "N", scene.seed, count(0, std::numeric_limits<std::uint32_t>::max()), "The demo's seed")
        ->excludes(file);
}

void add_pose_flags(CLI::App& command, Options& options) {
    const Section section{command, "Scene"};
    section.add("--animation", "N|NAME", options.animation, as_typed, "The animation to play, or none (default: 0)");
    section.add("--time", "S", options.time, number(-max_seconds, max_seconds, to_micros),
                "Scene time in seconds (default: 0)");
}

void add_camera_flags(CLI::App& command, CameraOptions& camera) {
    const Section section{command, "Camera"};
    CLI::Option* mount = section.add("--camera", "N|NAME", camera.mount, as_typed,
                                     "One of the scene's cameras, or none to frame the scene (default: 0)");
    section.add("--eye", "X,Y,Z", camera.eye, parse_point, "Where the camera is; +Y is up")->excludes(mount);
    section.add("--target", "X,Y,Z", camera.target, parse_point, "What it looks at")->excludes(mount);
    section.add("--fov", "DEG", camera.fov_degrees, number(0.1, 179), "The vertical field of view");
}

void add_size_flags(const Section& section, Options& options) {
    const std::string size_help = "Width and height in pixels (default: " + std::to_string(options.size.width) + 'x' +
                                  std::to_string(options.size.height) + ')';
    section.add("--size", "WxH", options.size, parse_size, size_help.c_str());
    section.add("--format", "NAME", options.format, parse_format,
                "xrgb8888 (default), xbgr8888, rgb888, bgr888, rgb565, rgb565-be, bgr565,\n"
                "bgr565-be; transparent: argb8888, argb8888-premultiplied");
}

void add_supersample_flag(const Section& section, Options& options) {
    section.add_switch("--supersample", options.supersample, true, "Anti-alias with 2x2 samples a pixel");
}

void add_picture_flags(CLI::App& command, Options& options) {
    const Section section{command, "Picture"};
    add_size_flags(section, options);
    section.add("--sun", "X,Y,Z", options.look.sun, parse_direction, "The direction toward the light");
    section.add("--ambient", "A", options.look.ambient, number(0, 1, to_unorm16), "The light in the shade, 0 to 1");
    section.add("--background", "RRGGBB", options.look.background, parse_colour, "The colour behind the scene");
    section.add("--exposure", "E", options.look.exposure, number(0, 1e6, to_q32),
                "What one lux of the scene's lights counts as (default: fitted)");
    section.add_switch("--highlights", options.look.highlights, true,
                       "Add specular highlights from each material's roughness");
    section.add("--fog", "START,END", options.look.fog, parse_fog, "Fade into the background between two distances");
    add_supersample_flag(section, options);
    section.add("--view", "NAME", options.view, parse_view,
                "shaded (default), mip-level, lod-level, overdraw or wireframe");
    section.add_switch("--overlay", options.overlay, true, "Draw the frame-time graph and counters over the scene");
}

void add_texels_flag(const Section& section, TextureOptions& textures) {
    section.add("--texels", "NAME", textures.texels, parse_texel_format,
                "argb8888 (default), or rgb565 for opaque textures in half the memory");
}

void add_texture_flags(const Section& section, TextureOptions& textures) {
    if (baker() != nullptr) add_texels_flag(section, textures);
    section.add("--mip-bias", "LEVELS", textures.mip_bias,
                number(
                    -16, 16, +[](double levels) { return static_cast<std::int16_t>(levels * 256); }),
                "Positive blurs, negative sharpens (default: 0)");
    section.add("--mip-levels", "LOW,HIGH", textures.mip_levels, parse_mip_levels,
                "The finest and coarsest levels that are read");
}

void add_detail_flags(CLI::App& command, Options& options) {
    const Section section{command, "Detail"};
    CLI::Option* filter = section.add("--filter", "NAME", options.filter, parse_filter,
                                      "For all textures: nearest, bilinear, nearest-mip, bilinear-mip,\n"
                                      "nearest-mip-linear or trilinear (default: as the scene says)");
    section.add_switch("--no-mip", options.filter, Filter::bilinear, "No mipmaps: bilinear from level 0 only")
        ->excludes(filter);
    TextureOptions& textures = options.textures;
    section.add("--aniso", "N", textures.anisotropy, parse_anisotropy, "Anisotropic samples: 1 (default), 2, 4 or 8");
    add_texture_flags(section, textures);
    section.add("--mesh-budget", "BYTES", options.mesh_budget, count(1, std::numeric_limits<std::uint32_t>::max()),
                "Page a pack's levels in and out within this much memory");
    LodSettings& lod = options.lod;
    // CLI11 stores values in the order of these lines, so the flags below replace what the file says.
    section.add(
        "--config", "FILE", options.lod_config,
        [&lod](const std::string& text) { return read_lod_config(parse_path(text), lod); },
        "LOD settings in TOML, as defaults and by mesh name");
    section.add_switch("--force-lod0", lod.forced_level, 0, "No LOD: always the finest mesh");
    section.add("--force-lod", "N", lod.forced_level, count(0, max_mesh_levels - 1),
                "Always level N, or a mesh's coarsest if it has fewer");
    section.add("--lod-error", "PIXELS", lod.max_error, number(0.01, max_target_size, to_q32),
                "The error at which an object refines (default: 1)");
    section.add("--lod-hysteresis", "FRACTION", lod.hysteresis, number(0, 0.99, to_q32),
                "How much lower it must be to coarsen (default: 0.25)");
    section.add("--lod-interval", "S", lod.interval, number(0, to_seconds(max_lod_interval), to_micros),
                "Scene time between evaluations (default: 0.2)");
    section.add("--lod-fade", "S", lod.fade, number(0, to_seconds(max_lod_interval), to_micros),
                "Scene time of a cross-fade; 0 for none (default: 0.15)");
    section.add("--lod-fade-above", "PIXELS", lod.fade_above, number(0, max_target_size, to_q32),
                "Only larger steps are faded (default: 1)");
}

void add_threads_flag(const Section& section, Options& options) {
    section.add("--threads", "N", options.threads, count(1, max_threads),
                "All threads that work (default: every core)");
}

void add_machine_flags(CLI::App& command, Options& options) {
    const Section section{command, "Machine (none of these changes the picture)"};
    add_threads_flag(section, options);
    section.add("--simd", "NAME", options.simd, parse_simd, "A back end that this CPU has, such as portable");
    section.add("--tile", "WxH", options.tile, parse_tile, "The tile size");
    section.add("--working-memory", "BYTES", options.working_bytes, count(1, std::numeric_limits<std::int32_t>::max()),
                "Memory for the scene's pose and the renderer");
}

void add_rotation_flag(const Section& section, Options& options) {
    section.add("--rotate", "DEG", options.rotation, parse_rotation, "Turn the picture clockwise by 90, 180 or 270");
}

void add_delivery_flags(CLI::App& command, Options& options) {
    const Section section{command, "Delivery"};
    add_rotation_flag(section, options);
    section.add("--strip", "ROWS", options.strip_rows, count(1, max_target_size),
                "Draw through a buffer of that many rows, not a whole frame");
}

void add_shared_flags(CLI::App& command, Options& options) {
    add_scene_flags(command, options);
    add_pose_flags(command, options);
    add_camera_flags(command, options.camera);
    add_picture_flags(command, options);
    add_detail_flags(command, options);
    add_machine_flags(command, options);
}

void add_render(CLI::App& app, RenderOptions& options) {
    CLI::App& command = *app.add_subcommand("render", "Draw one frame into a PNG file");
    const Section section{command, "Options"};
    section.add("-o,--output", "OUT.png", options.output, parse_png_path, "The picture (default: multum.png)");
    CLI::Option* spheres = section.add("--lod-spheres", "N", options.lod_spheres, count(0, 64),
                                       "Show the switch distances of the N most central objects");
    const Section gate{command, "Test (a mismatch exits with 3)"};
    CLI::Option* expect = gate.add("--expect", "GOLDEN.png", options.expect, parse_path, "The picture to match");
    gate.add("--tolerance", "N", options.tolerance, count(0, 255), "How far a channel may differ (default: 0)")
        ->needs(expect);
    gate.add("--diff", "FILE.png", options.diff, parse_png_path, "The difference picture (default: OUT.diff.png)")
        ->needs(expect);
    gate.add("--json", "FILE", options.json, parse_path, "Write the verdict as a report")->needs(expect);
    add_shared_flags(command, options.shared);
    add_delivery_flags(command, options.shared);
    expect->excludes("--overlay");
    spheres->excludes("--overlay");
    command.callback([&options] { render(options); });
}

void add_bench(CLI::App& app, BenchOptions& options) {
    CLI::App& command = *app.add_subcommand("bench", "Draw and time frames, and print a summary");
    const Section section{command, "Options"};
    section.add("--frames", "N", options.frames, count(1, max_frames), "How many frames to time (default: 60)");
    section.add("--fps", "F", options.fps, number(0.001, 1e6), "Frame i shows --time + i/F (default: 30)");
    section.add("--json", "FILE", options.json, parse_path, "Write a report with each frame's numbers");
    section.add("--csv", "FILE", options.csv, parse_path, "Write each frame's numbers as a table");
    section.add_switch("--stages", options.shared.stage_clock, Clock{posix::steady_nanoseconds},
                       "Time each stage of a frame too");
    section.add_switch("--hash", options.hash, true, "Hash each frame's pixels");
    CLI::Option* dump = section.add("--dump", "DIR", options.dump, parse_path, "Save frames as 00000.png and so on");
    section.add("--dump-every", "K", options.dump_every, count(1, max_frames), "Save only frames 0, K, 2K...")
        ->needs(dump);
    CLI::Option* budget = section.add("--budget-ms", "MS", options.budget, parse_frame_time,
                                      "Hold frames to this time by drawing fewer pixels");
    const Section gate{command, "Test (a slower run exits with 3)"};
    CLI::Option* baseline =
        gate.add("--baseline", "OLD.json", options.baseline, parse_path, "An earlier --json report")->excludes(budget);
    gate.add("--max-regress", "PERCENT", options.max_regress_percent, number(0, 1e6),
             "How much the mean time may rise (default: 10)")
        ->needs(baseline);
    add_shared_flags(command, options.shared);
    add_delivery_flags(command, options.shared);
    Section{command, "Delivery"}.add_switch("--changes", options.shared.track_changes, true,
                                            "Deliver only the rectangles that changed, and report their share");
    budget->excludes("--strip")->excludes("--changes");
    command.callback([&options] { bench(options); });
}

void add_compare(CLI::App& app, CompareOptions& options) {
    CLI::App& command = *app.add_subcommand("compare", "Run one camera path with and without mipmaps and LOD");
    const Section section{command, "Options"};
    section.add("--out", "DIR", options.folder, parse_path, "The folder of the reports (default: multum-compare)");
    section.add("--frames", "N", options.frames, count(1, 20'000), "Frames to time in each mode (default: 120)");
    section.add("--passes", "N", options.passes, count(1, 100), "Keep each frame's quickest of N runs (default: 1)");
    section.add("--probes", "N", options.probes, count(1, 20'000),
                "Frames to measure texture bytes and shimmer on (default: 8)");
    section.add("--deadline-ms", "MS", options.deadline, parse_frame_time,
                "A longer frame counts as missed (default: 16.667)");
    add_shared_flags(command, options.shared);
    for (const char* unsuited : {"--no-mip", "--force-lod0", "--force-lod", "--view", "--overlay", "--mesh-budget"}) {
        command.remove_option(command.get_option(unsuited));
    }
    command.get_option("--time")->description("The moment that compare.png shows (default: 0)");
    command.callback([&options] { compare(options); });
}

void add_view(CLI::App& app, viewer::ViewOptions& options) {
    CLI::App& command = *app.add_subcommand("view", "Show a scene on a screen, with the overlay; H lists the keys");
    const Section section{command, "Options"};
    viewer::State& start = options.start;
    section.add("--display", "NAME", options.display, parse_display,
                "window, drm[:DEVICE] or fb[:DEVICE] (default: a window\non a desktop, else the first screen found)");
    add_rotation_flag(section, options.shared);
    section.add("--scale", "PERCENT", start.scale_percent, count(viewer::least_scale_percent, 100),
                "Draw this much of the width and height (default: 100)");
    section.add("--budget-ms", "MS", options.budget, parse_frame_time, "Draw fewer pixels to hold this frame time");
    section.add_switch("--fullscreen", start.fullscreen, true, "Fill the screen");
    section.add_switch("--no-vsync", start.vsync, false, "Show frames as fast as they are drawn");
    section.add_switch("--split", start.split, true, "Draw the right side without mipmaps and LOD");
    section.add_switch("--paused", start.paused, true, "Start in a pause");
    section.add_switch("--no-compare", start.compare, false, "Do not time the four modes off screen");
    CLI::Option* bare = section.add_switch("--no-overlay", start.overlay, viewer::Detail::off, "Start with no overlay");
    section.add("--screenshots", "DIR", options.screenshots, parse_path, "Their folder (default: the working folder)");
    add_shared_flags(command, options.shared);
    command.get_option("--overlay")->description("Start with the full overlay on a small screen too")->excludes(bare);
    command.callback([&options, &command] {
        PresenterConfig& wishes = options.display.board;
        if (command.count("--format") != 0) wishes.format = options.shared.format;
        if (command.count("--size") != 0) {
            wishes.width = options.shared.target_size().width;
            wishes.height = options.shared.target_size().height;
        }
        if (options.shared.mesh_budget) options.start.compare = false;  // its modes would ask for every finest level
        view(options);
    });
}

void add_lod_report(CLI::App& app, LodReportOptions& options) {
    CLI::App& command = *app.add_subcommand("lod-report", "List the levels of detail, and count switches on a path");
    const Section section{command, "Options"};
    section.add("--max-pop", "PERMILLE", options.max_pop, count(0, 1'000'000),
                "A larger step in silhouette loss fails (default: 60)");
    section.add("--frames", "N", options.frames, count(1, max_frames), "Frames of the path (default: all of it)");
    section.add("--fps", "F", options.fps, number(0.001, 1e6), "Frame i shows --time + i/F (default: 30)");
    section.add("--json", "FILE", options.json, parse_path, "Write the report as JSON too");
    add_shared_flags(command, options.shared);
    for (const char* unsuited :
         {"--no-mip", "--filter", "--force-lod0", "--force-lod", "--format", "--sun", "--ambient", "--background",
          "--view", "--overlay", "--simd", "--tile", "--working-memory", "--mesh-budget"}) {
        command.remove_option(command.get_option(unsuited));
    }
    command.callback([&options] { lod_report(options); });
}

void add_bake(CLI::App& app, BakeCommandOptions& options) {
    CLI::App& command = *app.add_subcommand("bake", "Write a pack, which a device draws with no further work");
    const Section section{command, "Options"};
    section.add("-o,--output", "OUT.mpk", options.output, parse_path, "The pack (default: the scene's name, here)");
    add_texture_flags(section, options.shared.textures);
    section.add_switch("--force-lod0", options.shared.lod.forced_level, 0, "Generate no levels of detail");
    add_threads_flag(section, options.shared);
    add_scene_flags(command, options.shared);
    command.callback([&options] { bake_pack(options); });
}

void add_info(CLI::App& app, InfoOptions& options) {
    CLI::App& command = *app.add_subcommand("info", "List the meshes, levels and textures, and the memory they need");
    const Section section{command, "Options"};
    section.add_switch("--verify", options.verify, true, "Check every byte of a pack");
    if (baker() != nullptr) add_texels_flag(section, options.shared.textures);
    add_scene_flags(command, options.shared);
    const Section memory{command, "Working memory"};
    add_size_flags(memory, options.shared);
    add_supersample_flag(memory, options.shared);
    add_threads_flag(memory, options.shared);
    add_delivery_flags(command, options.shared);
    command.callback([&options] { info(options); });
}

}  // namespace

void run_command(int argc, const char* const* argv) {
    CLI::App app("A fixed-point CPU rasterizer", baker() != nullptr ? "multum" : "multum-player");
    app.set_version_flag("--version", "multum " MULTUM_VERSION);
    app.option_defaults()->take_last();
    app.require_subcommand(0, 1);
    app.get_formatter()->column_width(32);

    RenderOptions render_options;
    add_render(app, render_options);
    BenchOptions bench_options;
    add_bench(app, bench_options);
    CompareOptions compare_options;
    add_compare(app, compare_options);
    viewer::ViewOptions view_options;
    add_view(app, view_options);
    BakeCommandOptions bake_options;
    if (baker() != nullptr) add_bake(app, bake_options);
    InfoOptions info_options;
    add_info(app, info_options);
    LodReportOptions lod_report_options;
    add_lod_report(app, lod_report_options);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return;
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    if (app.get_subcommands().empty()) throw UsageError("name a command, such as render or bench");
}

}  // namespace multum::cli
