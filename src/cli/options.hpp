// What the flags that several commands share ask for. docs/command-line.md describes each.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>

#include <multum/renderer.hpp>
#include <multum/thread_pool.hpp>

#include "cli/lod_config.hpp"
#include "demo/demo.hpp"

namespace multum::cli {

/// The command line is at fault, which gives exit status 2.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The run worked, but its result is not the one that was required, which gives exit status 3.
class GateFailure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Size {
    std::uint32_t width = 0;
    std::uint32_t height = 0;

    friend bool operator==(const Size&, const Size&) = default;
};

struct SceneOptions {
    std::filesystem::path path;       // empty: the demo
    std::span<const std::byte> pack;  // one that is already in memory, which `path` then only names
    bool allow_outside_files = false;
    std::optional<std::string> choice;  // the number or name of one of the file's scenes
    std::optional<std::uint32_t> max_texture;
    demo::Preset preset = demo::Preset::full;
    std::uint32_t seed = demo::default_seed;
};

struct CameraOptions {
    std::optional<std::string> mount;  // the number or name of one of the scene's cameras
    std::optional<source::Double3> eye;
    std::optional<source::Double3> target;
    std::optional<double> fov_degrees;
};

struct LookOptions {
    std::optional<Direction> sun;
    std::optional<Unorm16> ambient;
    std::optional<Argb> background;
    std::optional<Q32> exposure;
    bool highlights = false;
    std::optional<Fog> fog;
};

struct TextureOptions {
    std::optional<TexelFormat> texels;
    std::uint8_t anisotropy = 1;
    std::optional<std::int16_t> mip_bias;  // as in `Sampler`
    std::optional<std::array<std::uint8_t, 2>> mip_levels;
};

struct Options {
    SceneOptions scene;
    std::optional<std::string> animation;  // a number or a name
    Micros time = 0;
    CameraOptions camera;
    LookOptions look;
    Size size{1280, 720};
    Format format = Format::xrgb8888;
    Rotation rotation = Rotation::upright;
    std::uint32_t strip_rows = 0;
    bool track_changes = false;
    bool supersample = false;
    std::optional<Filter> filter;
    TextureOptions textures;
    LodSettings lod;  // without the rules, which `lod_config` holds
    LodConfig lod_config;
    View view = View::shaded;
    bool overlay = false;
    Clock stage_clock;  // for `FrameStats::stage_times`
    std::uint32_t threads = posix::usable_cores();
    Size tile;
    std::string simd;
    std::optional<std::size_t> working_bytes;
    std::optional<std::size_t> mesh_budget;  // bytes

    /// The size after the rotation.
    [[nodiscard]] Size target_size() const { return is_sideways(rotation) ? Size{size.height, size.width} : size; }
};

}  // namespace multum::cli
