// Baked assets: constant, quantised tables that refer to each other by index, so they can be used in place.
// A pack holds these structs byte for byte, so their layouts never change: see docs/packs.md.
#pragma once

#include <cstddef>
#include <span>

#include <multum/camera.hpp>
#include <multum/deformation.hpp>
#include <multum/fixed.hpp>
#include <multum/packed.hpp>

namespace multum {

/// An index that refers to nothing.
inline constexpr std::uint32_t none = 0xffffffff;

inline constexpr std::uint32_t max_texture_size = 16384;
inline constexpr std::uint32_t max_mesh_levels = 16;

enum class TexelFormat : std::uint8_t {
    argb8888,
    rgb565,  // two to a word of `Assets::texels`, the first in the low half
};

/// A whole mip chain, down to 1x1. texture/mip_layout.hpp gives the order of its texels.
struct Texture {
    std::uint32_t first_texel = 0;  // an index into `Assets::texels`
    std::uint16_t width = 1;
    std::uint16_t height = 1;
    TexelFormat format = TexelFormat::argb8888;
    std::array<std::uint8_t, 3> reserved{};
};

enum class Wrap : std::uint8_t { repeat, clamp, mirror };

/// glTF's six minification filters.
enum class Filter : std::uint8_t {
    nearest,
    bilinear,
    nearest_mip,         // NEAREST_MIPMAP_NEAREST
    bilinear_mip,        // LINEAR_MIPMAP_NEAREST
    nearest_mip_linear,  // NEAREST_MIPMAP_LINEAR
    trilinear,
};

struct Sampler {
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    Filter minify = Filter::trilinear;
    Filter magnify = Filter::bilinear;  // nearest or bilinear
    std::int16_t mip_bias = 0;          // in 256ths of a level; positive blurs
    std::uint8_t lowest_level = 0;      // the finest and coarsest levels that are read, as far as the chain has them
    std::uint8_t highest_level = 255;
};

enum class AlphaMode : std::uint8_t { opaque, cutout, blend };

/// Points and lines are one pixel wide. Each is a quad whose corners share one or two positions, and whose normals say
/// how to open it: for a point by the signs of x and y, and for a line as its direction or the opposite.
enum class Stroke : std::uint8_t { filled, line, point };

struct Material {
    std::uint32_t texture = none;
    Sampler sampler;
    std::array<Unorm16, 4> colour{unorm16_one, unorm16_one, unorm16_one, unorm16_one};  // linear R, G, B, A
    std::uint16_t alpha_cutoff = 128;  // a cut-out keeps pixels whose 8-bit alpha reaches this; 0 to 256
    AlphaMode alpha_mode = AlphaMode::opaque;
    bool two_sided = false;
    bool unlit = false;
    Stroke stroke = Stroke::filled;
    Unorm16 roughness = unorm16_one;    // for `Light::highlights`
    std::array<Unorm16, 3> emission{};  // linear R, G, B
    std::uint16_t reserved = 0;
    std::uint32_t emission_texture = none;  // read with the base colour's coordinates and sampler
};

/// Mesh coordinates lie within +-2^29. One unit of a box is 2^15 of them.
inline constexpr int mesh_coordinate_bits = 29;
inline constexpr int box_unit_bits = 15;

/// A box around geometry, in box units.
struct Bounds {
    std::array<std::int16_t, 3> centre{};
    std::array<std::int16_t, 3> half{};
};

/// A cluster, or a branch of a tree of them.
struct TreeLink {
    static constexpr std::uint32_t branch_bit = 0x80000000;
    std::uint32_t value = 0;  // a cluster's first word, or `branch_bit` plus a branch's index

    [[nodiscard]] constexpr bool is_branch() const { return (value & branch_bit) != 0; }
    [[nodiscard]] constexpr std::uint32_t index() const { return value & ~branch_bit; }
};

/// Up to 16 neighbouring clusters or branches, stored across lanes. Trees are at most `max_depth` branches deep.
struct Branch {
    static constexpr std::size_t width = 16;
    static constexpr std::size_t max_depth = 8;
    template <class T>
    using Lanes = std::array<T, width>;

    std::array<Lanes<std::int16_t>, 3> centre{};  // box units
    std::array<Lanes<std::int16_t>, 3> half{};
    /// Normal cones in 127ths, as meshoptimizer gives them: a child faces away from an eye at offset -d from it
    /// when dot(d, axis) >= cutoff * |d|. A cutoff of 127 never culls.
    std::array<Lanes<std::int8_t>, 3> cone_axis{};
    Lanes<std::int8_t> cone_cutoff{};
    Lanes<TreeLink> children{};
    std::uint32_t count = 0;
};

/// The triangles of one material in one level of a mesh. Parts may share a tree.
struct Part {
    TreeLink root;
    std::uint32_t material = 0;
    Bounds bounds;
};

/// The whole target, in `Level::least_coverage`.
inline constexpr std::uint32_t full_coverage = 1U << 31;

/// A level has no parts if it is the last and its author wants nothing drawn, or the first and other objects draw it.
struct Level {
    std::uint32_t first_part = 0;
    std::uint32_t part_count = 0;
    std::uint32_t triangles = 0;
    std::uint32_t error = 0;  // distance from the finest level's surface, in mesh coordinates; rises with the level
    std::uint32_t silhouette_loss = 0;  // pixels that differ from the finest level's silhouette, in permille of it
    std::uint32_t least_coverage = 0;   // the author's: the share of the target down to which it lasts; 0 if none
};

/// Mesh coordinate c stands for `centre + c * 2^exponent` in its node's space.
struct Mesh {
    Packed<Vec3> centre;
    std::int32_t exponent = 0;
    std::uint32_t radius = 0;  // of a sphere about coordinate 0 that holds every level, in mesh coordinates
    Bounds bounds;             // holds every level
    std::uint32_t first_level = 0;
    std::uint32_t level_count = 0;  // 1 to `max_mesh_levels`, finest first
    std::uint32_t name = 0;
};

/// A parent comes before its children. The local transform is translation * rotation * scale * `matrix`.
struct Node {
    Packed<Vec3> translation;
    Packed<Vec3> scale{q32_one, q32_one, q32_one};
    Quaternion rotation{0, 0, 0, q30_one};
    Linear matrix;
    std::uint32_t parent = none;
    std::uint32_t name = 0;
};

/// A mesh placed at a node.
struct Object {
    std::uint32_t node = 0;
    std::uint32_t mesh = 0;
    /// An earlier object whose coarser levels replace a whole group. This one is drawn while that is at level 0.
    std::uint32_t stand_in = none;
    std::uint32_t deformer = none;  // if a skin or morph targets move its vertices
};

/// A lens placed at a node.
struct CameraMount {
    Packed<Lens> lens;
    std::uint32_t node = 0;
    std::uint32_t name = 0;
};

/// A light at a node, as in KHR_lights_punctual. It shines along the node's -Z.
struct Lamp {
    enum class Kind : std::uint8_t { directional, point, spot };

    Packed<Q32> intensity = q32_one;  // lux if directional, else candela
    Packed<Q32> range = 0;            // 0: endless
    std::uint32_t node = 0;
    Q30 cos_inner = q30_one;  // of a spot's angles from its axis
    Q30 cos_outer = 0;
    std::array<Unorm16, 3> colour{unorm16_one, unorm16_one, unorm16_one};
    Kind kind = Kind::point;
    std::uint8_t reserved = 0;
};

enum class Property : std::uint8_t { translation, rotation, scale, weight };
enum class Interpolation : std::uint8_t { step, linear, cubic };

constexpr std::size_t values_in(Property property) {
    if (property == Property::weight) return 1;
    return property == Property::rotation ? 4 : 3;
}

/// Keys for one property of one node. A key has 3 values, 4 for a rotation or 1 for a morph weight; a cubic key has
/// three such sets: in-tangent per second, value, out-tangent per second.
struct Track {
    std::uint32_t node = 0;
    std::uint32_t first_time = 0;
    std::uint32_t first_value = 0;
    std::uint32_t key_count = 0;  // at least 1; times never fall
    Property property = Property::translation;
    Interpolation interpolation = Interpolation::linear;
    std::uint16_t reserved = 0;
    std::uint32_t weight = 0;  // which of `Deformations::weights`, for that property
};

struct Animation {
    Packed<Micros> duration = 0;
    std::uint32_t first_track = 0;
    std::uint32_t track_count = 0;  // sorted by node
    std::uint32_t name = 0;
};

/// A view of tables that someone else owns.
struct Assets {
    std::span<const Argb> texels;  // fewer than 2^31
    std::span<const Texture> textures;
    std::span<const Material> materials;
    std::span<const std::uint32_t> cluster_words;  // see mesh/cluster.hpp
    std::span<const Branch> branches;
    std::span<const Part> parts;
    std::span<const Level> levels;
    std::span<const Mesh> meshes;
    std::span<const Node> nodes;
    std::span<const Object> objects;
    std::span<const CameraMount> cameras;
    std::span<const Lamp> lamps;
    std::span<const Packed<Micros>> key_times;
    std::span<const Packed<Q32>> key_values;
    std::span<const Track> tracks;
    std::span<const Animation> animations;
    /// Zero-terminated UTF-8 strings. A `name` field is an offset into them; offset 0 is the empty name.
    std::span<const char> names;
    Deformations deformations;
    /// Distinguishes packs that are loaded to the same address. From the checksums of a pack; 0 for other tables.
    std::uint64_t content_id = 0;
};

}  // namespace multum
