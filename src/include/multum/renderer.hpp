#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include <multum/assets.hpp>
#include <multum/camera.hpp>
#include <multum/instance.hpp>
#include <multum/lod.hpp>
#include <multum/mark.hpp>
#include <multum/result.hpp>
#include <multum/scene.hpp>
#include <multum/target.hpp>

namespace multum {

class World;

inline constexpr std::uint32_t max_tile_size = 128;
inline constexpr std::uint32_t max_threads = 256;

/// The host's threads. `run` calls `job(argument, worker)` once for each worker below `count`, on any threads,
/// and returns when all calls have. Without `run`, the calling thread draws alone.
struct Executor {
    using Job = void (*)(void* argument, std::uint32_t worker);
    void (*run)(void* context, std::uint32_t count, Job job, void* argument) = nullptr;
    void* context = nullptr;
};

/// The host's monotonic clock, for `FrameStats::stage_times`. Any thread may call it, several times a tile.
struct Clock {
    std::int64_t (*nanoseconds)(void* context) = nullptr;
    void* context = nullptr;
};

struct RendererConfig {
    std::uint32_t width = 0;  // of the picture, before any rotation
    std::uint32_t height = 0;
    Format format = Format::xrgb8888;
    std::uint32_t threads = 1;
    Executor executor;
    Clock clock;
    /// Powers of two from 4 to `max_tile_size`, or 0 to let the renderer choose. They never change the picture.
    std::uint32_t tile_width = 0;
    std::uint32_t tile_height = 0;
    /// One of `simd_back_ends()`; empty for the fastest.
    std::string_view simd;
    /// Anti-aliases with 2x2 samples a pixel, inside each tile. It halves the largest size.
    bool supersample = false;
    Rotation rotation = Rotation::upright;
    /// Draws this many of the target's rows at a time, and hands them to its sink. 0 draws whole frames.
    std::uint32_t strip_rows = 0;
    /// Hands the sink only the rectangles that differ from the last frame's.
    bool track_changes = false;
};

/// The back ends that this CPU can run, fastest first, of: avx512, avx2, sse4, neon, portable.
struct SimdBackEnds {
    std::array<std::string_view, 4> names;
    std::size_t count = 0;

    [[nodiscard]] auto begin() const { return names.begin(); }
    [[nodiscard]] auto end() const { return names.begin() + static_cast<std::ptrdiff_t>(count); }
};
SimdBackEnds simd_back_ends();

struct Light {
    Direction sun{427'331'000, 854'662'000, 480'747'000};  // toward the sun; any length; zero for none
    Unorm16 ambient = 16384;
    /// What one lux from a lamp counts as, where 1 lights a surface fully. 0 turns the assets' lamps off, and counts
    /// as 1 for those of `Model::lamp`.
    Q32 exposure = 0;
    /// Adds specular highlights at the vertices, from each material's roughness.
    bool highlights = false;
};

/// Surfaces fade evenly from `start` to `end`, as distances along the view axis.
struct Fog {
    Q32 start = 0;
    Q32 end = 0;                 // beyond `start`
    std::optional<Argb> colour;  // the background's, unless given
};

enum class View : std::uint8_t {
    shaded,
    mip_level,  // `level_colours` by the mip level that is read; grey without a texture
    lod_level,  // `level_colours` by mesh level
    overdraw,   // brighter for each surface over a pixel, hidden or not
    wireframe,  // the edges of the visible triangles
};

/// The false colours of mip and mesh levels, finest first.
inline constexpr std::array<Argb, 16> level_colours{
    0xffff4040, 0xffffa030, 0xfff0f040, 0xff50e050, 0xff40e0e0, 0xff4080ff, 0xffa060ff, 0xffff70d0,
    0xffa04040, 0xffa07030, 0xff909040, 0xff408040, 0xff408080, 0xff4050a0, 0xff705090, 0xffffffff};

/// Bytes of texels that one entry of `Frame::texture_lines` stands for.
inline constexpr std::size_t texture_line_bytes = 64;

/// Everything about a frame but the scene's pose.
struct Frame {
    Camera camera;
    Micros time = 0;  // paces LOD selection
    Light light;
    Argb background = 0xff8cb4dc;  // its alpha counts only in a format that has one
    /// Replaces every sampler's filter. `Filter::bilinear` turns mipmaps off.
    std::optional<Filter> filter;
    /// 1, 2, 4 or 8 samples along the stretch of a mipmapped texture.
    std::uint8_t anisotropy = 1;
    std::optional<Fog> fog;
    LodSettings lod;
    std::span<const Mark> overlay;  // drawn last, in order
    View view = View::shaded;
    /// Draws the whole view in fewer pixels than the renderer was created for; 0 is that size. The target needs to
    /// hold only these.
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    /// For measuring, and slow: entry i is set to 1 if the frame reads line i of `Assets::texels`. Empty, or an entry
    /// for each line.
    std::span<std::uint8_t> texture_lines;
};

enum class Stage : std::uint8_t {
    select,   // culling, levels and order: the part that one thread does
    depth,    // opaque geometry
    cut_out,  // geometry and colour of alpha-tested surfaces
    shade,    // opaque colour
    blend,
    overlay,
    store,
};
/// Nanoseconds by `Stage`, summed over threads.
using StageTimes = std::array<std::int64_t, static_cast<std::size_t>(Stage::store) + 1>;

struct FrameStats {
    std::uint64_t triangles = 0;  // in the selected levels of the objects in view
    std::uint32_t objects = 0;    // in view
    std::uint32_t lod_switches = 0;
    std::array<std::uint32_t, max_mesh_levels> objects_per_level{};
    std::uint32_t redrawn_tiles = 0;  // took two passes for lack of working memory
    StageTimes stage_times{};         // zero without a clock
};

/// The surface under a pixel. The numbers are those of its model's assets.
struct Hit {
    Instance instance;  // none for a lone scene
    std::uint32_t object = 0;
    std::uint32_t node = 0;
    std::uint32_t mesh = 0;
    std::uint32_t material = 0;
    Q32 distance = 0;  // along the view axis
    Vec3 position{};   // in the world
};

/// Draws one view of a scene or a world. It keeps all its state, LOD history included, in the memory that it is given.
class Renderer {
public:
    /// Enough for ordinary scenes to draw every tile in one pass.
    static std::size_t memory_needed(const RendererConfig& config, const Assets& assets);
    /// The least that `create` accepts. The pixels are the same; crowded tiles take two passes.
    static std::size_t least_memory(const RendererConfig& config, const Assets& assets);
    /// `memory` may have any alignment and contents, and must outlive the renderer, as must the assets' tables.
    static Result<Renderer> create(const RendererConfig& config, const Assets& assets, std::span<std::byte> memory);

    /// The same for a world, with room for all its instances to be in view. The sizes are 0 if `create` refuses.
    static std::size_t memory_needed(const RendererConfig& config, const World& world);
    static std::size_t least_memory(const RendererConfig& config, const World& world);
    static Result<Renderer> create(const RendererConfig& config, const World& world, std::span<std::byte> memory);

    /// `scene` poses the assets that the renderer was created for. On an error the target is untouched.
    Result<FrameStats> draw(const Scene& scene, const Frame& frame, const Target& target);
    /// `world` is the one that the renderer was created for.
    Result<FrameStats> draw(World& world, const Frame& frame, const Target& target);

    /// The nearest surface at a pixel of the last picture, counted before any rotation; none for the background, or
    /// outside it. It draws 4x4 pixels again, so the scene's or the world's memory must still be there.
    /// It returns none after another world was created in that memory.
    /// The overlay does not count, and a blended surface counts wherever it is not wholly clear.
    std::optional<Hit> pick(std::uint32_t x, std::uint32_t y);

    /// The back end in use.
    [[nodiscard]] std::string_view simd() const;

private:
    struct State;
    explicit Renderer(State* state) : state_(state) {}

    State* state_;
};

}  // namespace multum
