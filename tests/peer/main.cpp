// Draws the same frames on multum and on llvmpipe, and prints the time and the quality of each.
#include <getopt.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <limits>
#include <print>

#include <multum/convert.hpp>

#include "cli/load.hpp"
#include "cli/session.hpp"
#include "cli/values.hpp"
#include "headless/png.hpp"
#include "peer/opponent.hpp"
#include "posix/clock.hpp"

namespace multum::peer {
namespace {

constexpr const char* usage = R"(usage: tests/peer/run.sh [SCENE] [FLAG...]
  --size WxH         default 1280x720
  --format NAME      default xrgb8888
  --threads N        default 1
  --frames N         spread over the scene's first animation; default 24
  --rounds N         the best one counts; default 3
  --demo full|small  the scene, if none is named
  --force-lod0       always the finest mesh, on both sides
  --keep DIR         saves the pictures that were scored
  --max-gap DB       exit status 3 if the two sides' PSNR differs by more
)";

constexpr std::uint32_t reference_samples = 4;  // each way
constexpr std::uint32_t scored_frames = 3;

struct Race {
    // Both sides choose levels afresh in each frame, and have the sun alone.
    cli::Options options{.look = {.exposure = 0}, .lod = {.hysteresis = 0, .interval = 0, .fade = 0}, .threads = 1};
    std::uint32_t frames = 24;
    std::uint32_t rounds = 3;
    std::filesystem::path keep;
    double max_gap = std::numeric_limits<double>::infinity();
    bool help = false;
};

Race read_race(int argc, char** argv) {
    constexpr std::array<option, 11> flags{{{"size", 1, nullptr, 's'},
                                            {"format", 1, nullptr, 'p'},
                                            {"threads", 1, nullptr, 't'},
                                            {"frames", 1, nullptr, 'f'},
                                            {"rounds", 1, nullptr, 'r'},
                                            {"demo", 1, nullptr, 'd'},
                                            {"force-lod0", 0, nullptr, '0'},
                                            {"keep", 1, nullptr, 'k'},
                                            {"max-gap", 1, nullptr, 'm'},
                                            {"help", 0, nullptr, 'h'}}};
    Race race;
    for (int flag = 0; (flag = getopt_long(argc, argv, "h", flags.data(), nullptr)) != -1;) {
        switch (flag) {
            case 's':
                race.options.size = cli::parse_size(optarg);
                break;
            case 'p':
                race.options.format = cli::parse_format(optarg);
                break;
            case 't':
                race.options.threads = cli::parse_count(optarg, 1, max_threads);
                break;
            case 'f':
                race.frames = cli::parse_count(optarg, 1, 100'000);
                break;
            case 'r':
                race.rounds = cli::parse_count(optarg, 1, 1000);
                break;
            case 'd':
                race.options.scene.preset = cli::parse_preset(optarg);
                break;
            case '0':
                race.options.lod.forced_level = 0;
                break;
            case 'k':
                race.keep = cli::parse_path(optarg);
                break;
            case 'm':
                race.max_gap = cli::parse_number(optarg, 0, 100);
                break;
            case 'h':
                race.help = true;
                break;
            default:
                throw cli::UsageError("wrong usage");
        }
    }
    if (argc > optind + 1) throw cli::UsageError("name one scene at most");
    if (argc > optind) race.options.scene.path = argv[optind];
    if (has_alpha(race.options.format)) throw cli::UsageError("the format must be opaque");
    return race;
}

struct Side {
    const char* name;
    std::function<Effort(const Frame&)> draw;
    std::function<headless::Picture()> picture;
    Effort best{.milliseconds = std::numeric_limits<double>::infinity()};  // a round's sums
    double squared_error = 0;                                              // the mean over the scored frames

    [[nodiscard]] double decibels() const { return 10 * std::log10(255 * 255 / squared_error); }
};

double mean_squared_error(const std::vector<std::uint8_t>& a, const std::vector<std::uint8_t>& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += (a[i] - b[i]) * (a[i] - b[i]);
    return sum / static_cast<double>(a.size());
}

using Sides = std::array<Side, 2>;
using Poser = std::function<Frame(std::uint32_t index)>;

void score(const Race& race, const Poser& pose, const std::function<headless::Picture(Frame)>& draw_reference,
           Sides& sides) {
    const std::uint32_t count = std::min(scored_frames, race.frames);
    if (!race.keep.empty()) std::filesystem::create_directories(race.keep);
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t index = ((2 * i) + 1) * race.frames / (2 * count);
        const auto kept = [&](const std::string& name, const headless::Picture& picture) {
            if (!race.keep.empty()) write_png(race.keep / (std::to_string(index) + "-" + name + ".png"), picture);
            return picture.rgb();
        };
        const Frame frame = pose(index);
        const std::vector<std::uint8_t> reference = kept("reference", draw_reference(frame));
        for (Side& side : sides) {
            side.draw(frame);
            side.squared_error += mean_squared_error(kept(side.name, side.picture()), reference) / count;
        }
    }
}

/// The first round does not count: llvmpipe compiles its shaders as it meets them.
void time_rounds(const Race& race, const Poser& pose, Sides& sides) {
    for (std::uint32_t round = 0; round <= race.rounds; ++round) {
        for (Side& side : sides) {
            Effort sum;
            for (std::uint32_t index = 0; index < race.frames; ++index) {
                const Effort effort = side.draw(pose(index));
                sum = {sum.milliseconds + effort.milliseconds, sum.triangles + effort.triangles};
            }
            if (round > 0 && sum.milliseconds < side.best.milliseconds) side.best = sum;
        }
    }
}

int run(const Race& race) {
    const cli::Options& options = race.options;
    const std::string driver = open_llvmpipe(options.threads);
    posix::ThreadPool pool(options.threads);
    const cli::LoadedScene loaded = cli::load(options, cli::OutputFiles(), pool);
    const cli::LoadedAssets& assets = loaded.view();
    if (std::ranges::any_of(assets.materials, [](const Material& m) { return m.stroke != Stroke::filled; }))
        std::puts("The scene has points or lines. Only multum draws those, which counts against it.");

    cli::Session session(options, assets, pool);
    headless::Picture picture(options.size.width, options.size.height, options.format);
    const Micros duration = assets.animations.empty() ? 0 : Micros{assets.animations[0].duration};
    const Poser pose = [&](std::uint32_t index) { return session.pose(duration * index / race.frames); };
    Opponent opponent(assets, pose(0).light, options.size);
    const GlTarget target(options.size, options.format);
    const GlTarget reference(options.size, Format::xrgb8888, reference_samples);

    const auto draw_multum = [&](const Frame& frame) {
        const posix::Stopwatch stopwatch;
        const FrameStats stats = session.draw(frame, picture.target());
        return Effort{stopwatch.milliseconds(), stats.triangles};
    };
    const auto draw_llvmpipe = [&](const Frame& frame) { return opponent.draw(session.scene(), frame, target); };
    const auto draw_reference = [&](Frame frame) {
        frame.lod.forced_level = 0;
        opponent.draw(session.scene(), frame, reference);
        return reference.read();
    };
    Sides sides{
        {{"multum", draw_multum, [&] { return picture; }}, {"llvmpipe", draw_llvmpipe, [&] { return target.read(); }}}};
    time_rounds(race, pose, sides);
    score(race, pose, draw_reference, sides);

    std::println("{} at {}x{} in {}; {} frames; threads: {}\nmultum {}, {}; {}\n", cli::describe(options.scene),
                 options.size.width, options.size.height, cli::name_of(options.format), race.frames, options.threads,
                 MULTUM_VERSION, session.simd(), driver);
    std::println("{:<10} {:>12} {:>12} {:>10}", "", "ms a frame", "triangles", "PSNR, dB");
    for (const Side& side : sides) {
        std::println("{:<10} {:12.3f} {:12.0f} {:10.2f}", side.name, side.best.milliseconds / race.frames,
                     static_cast<double>(side.best.triangles) / race.frames, side.decibels());
    }
    std::println("\nmultum is {:.1f} times as fast", sides[1].best.milliseconds / sides[0].best.milliseconds);
    return std::abs(sides[0].decibels() - sides[1].decibels()) > race.max_gap ? 3 : 0;
}

}  // namespace
}  // namespace multum::peer

int main(int argc, char** argv) {
    try {
        const multum::peer::Race race = multum::peer::read_race(argc, argv);
        if (!race.help) return multum::peer::run(race);
        std::fputs(multum::peer::usage, stdout);
        return 0;
    } catch (const multum::cli::UsageError& error) {
        std::fprintf(stderr, "peer: %s\n%s", error.what(), multum::peer::usage);
        return 2;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "peer: %s\n", error.what());
        return 1;
    }
}
