// Pins what a pack holds, on every compiler and CPU. If one of these fails, packs that users have baked no longer open:
// put the new data in a section of its own.
#include "mesh/cluster.hpp"
#include "pack/format.hpp"

namespace multum {
namespace {

template <class T>
constexpr bool stored_in(std::size_t size) {
    return sizeof(T) == size && alignof(T) <= pack_alignment && std::has_unique_object_representations_v<T>;
}

template <class... Enum>
constexpr bool count_from_0(Enum... values) {
    int next = 0;
    return ((static_cast<int>(values) == next++) && ...);
}

}  // namespace

static_assert(stored_in<PackHeader>(48) && offsetof(PackHeader, magic) == 0 && offsetof(PackHeader, version) == 8 &&
              offsetof(PackHeader, section_count) == 12 && offsetof(PackHeader, size) == 16 &&
              offsetof(PackHeader, bulk_start) == 24 && offsetof(PackHeader, tables_checksum) == 32 &&
              offsetof(PackHeader, bulk_checksum) == 36 && offsetof(PackHeader, header_checksum) == 44);
static_assert(stored_in<Section>(24) && offsetof(Section, id) == 0 && offsetof(Section, flags) == 4 &&
              offsetof(Section, entry_size) == 8 && offsetof(Section, count) == 12 && offsetof(Section, offset) == 16);
static_assert(stored_in<Setting>(20) && offsetof(Setting, sun) == 0 && offsetof(Setting, background) == 12 &&
              offsetof(Setting, ambient) == 16);
static_assert(stored_in<Texture>(12) && offsetof(Texture, first_texel) == 0 && offsetof(Texture, width) == 4 &&
              offsetof(Texture, height) == 6 && offsetof(Texture, format) == 8);
static_assert(stored_in<Sampler>(8) && offsetof(Sampler, wrap_u) == 0 && offsetof(Sampler, wrap_v) == 1 &&
              offsetof(Sampler, minify) == 2 && offsetof(Sampler, magnify) == 3 && offsetof(Sampler, mip_bias) == 4 &&
              offsetof(Sampler, lowest_level) == 6 && offsetof(Sampler, highest_level) == 7);
static_assert(stored_in<Material>(40) && offsetof(Material, texture) == 0 && offsetof(Material, sampler) == 4 &&
              offsetof(Material, colour) == 12 && offsetof(Material, alpha_cutoff) == 20 &&
              offsetof(Material, alpha_mode) == 22 && offsetof(Material, two_sided) == 23 &&
              offsetof(Material, unlit) == 24 && offsetof(Material, stroke) == 25 &&
              offsetof(Material, roughness) == 26 && offsetof(Material, emission) == 28 &&
              offsetof(Material, emission_texture) == 36);
static_assert(stored_in<Bounds>(12) && offsetof(Bounds, centre) == 0 && offsetof(Bounds, half) == 6);
static_assert(stored_in<Branch>(324) && offsetof(Branch, centre) == 0 && offsetof(Branch, half) == 96 &&
              offsetof(Branch, cone_axis) == 192 && offsetof(Branch, cone_cutoff) == 240 &&
              offsetof(Branch, children) == 256 && offsetof(Branch, count) == 320);
static_assert(stored_in<Part>(20) && offsetof(Part, root) == 0 && offsetof(Part, material) == 4 &&
              offsetof(Part, bounds) == 8);
static_assert(stored_in<Level>(24) && offsetof(Level, first_part) == 0 && offsetof(Level, part_count) == 4 &&
              offsetof(Level, triangles) == 8 && offsetof(Level, error) == 12 &&
              offsetof(Level, silhouette_loss) == 16 && offsetof(Level, least_coverage) == 20);
static_assert(stored_in<Mesh>(56) && offsetof(Mesh, centre) == 0 && offsetof(Mesh, exponent) == 24 &&
              offsetof(Mesh, radius) == 28 && offsetof(Mesh, bounds) == 32 && offsetof(Mesh, first_level) == 44 &&
              offsetof(Mesh, level_count) == 48 && offsetof(Mesh, name) == 52);
static_assert(stored_in<Linear>(40) && offsetof(Linear, rows) == 0 && offsetof(Linear, exponent) == 36);
static_assert(stored_in<Node>(112) && offsetof(Node, translation) == 0 && offsetof(Node, scale) == 24 &&
              offsetof(Node, rotation) == 48 && offsetof(Node, matrix) == 64 && offsetof(Node, parent) == 104 &&
              offsetof(Node, name) == 108);
static_assert(stored_in<Object>(16) && offsetof(Object, node) == 0 && offsetof(Object, mesh) == 4 &&
              offsetof(Object, stand_in) == 8 && offsetof(Object, deformer) == 12);
static_assert(stored_in<CameraMount>(40) && offsetof(CameraMount, lens) == 0 && offsetof(CameraMount, node) == 32 &&
              offsetof(CameraMount, name) == 36);
static_assert(stored_in<Lamp>(36) && offsetof(Lamp, intensity) == 0 && offsetof(Lamp, range) == 8 &&
              offsetof(Lamp, node) == 16 && offsetof(Lamp, cos_inner) == 20 && offsetof(Lamp, cos_outer) == 24 &&
              offsetof(Lamp, colour) == 28 && offsetof(Lamp, kind) == 34);
static_assert(stored_in<Track>(24) && offsetof(Track, node) == 0 && offsetof(Track, first_time) == 4 &&
              offsetof(Track, first_value) == 8 && offsetof(Track, key_count) == 12 &&
              offsetof(Track, property) == 16 && offsetof(Track, interpolation) == 17 && offsetof(Track, weight) == 20);
static_assert(stored_in<Animation>(20) && offsetof(Animation, duration) == 0 && offsetof(Animation, first_track) == 8 &&
              offsetof(Animation, track_count) == 12 && offsetof(Animation, name) == 16);
static_assert(stored_in<PosedSize>(12) && offsetof(PosedSize, words) == 0 && offsetof(PosedSize, branches) == 4 &&
              offsetof(PosedSize, parts) == 8);
static_assert(stored_in<Deformer>(36) && offsetof(Deformer, object) == 0 && offsetof(Deformer, first_joint) == 4 &&
              offsetof(Deformer, first_weight) == 8 && offsetof(Deformer, first_reach) == 12 &&
              offsetof(Deformer, slot_reaches) == 16 && offsetof(Deformer, target_reaches) == 20 &&
              offsetof(Deformer, room) == 24);
static_assert(stored_in<Joint>(68) && offsetof(Joint, inverse_bind) == 0 && offsetof(Joint, node) == 64);
static_assert(stored_in<Reach>(28) && offsetof(Reach, low) == 0 && offsetof(Reach, high) == 12 &&
              offsetof(Reach, index) == 24);
static_assert(stored_in<Binding>(24) && offsetof(Binding, slots) == 0 && offsetof(Binding, weights) == 8 &&
              offsetof(Binding, first_offset) == 16 && offsetof(Binding, offset_count) == 20);
static_assert(stored_in<MorphOffset>(20) && offsetof(MorphOffset, position) == 0 &&
              offsetof(MorphOffset, normal) == 12 && offsetof(MorphOffset, target) == 18);
static_assert(stored_in<Cluster>(24) && offsetof(Cluster, origin) == 0 && offsetof(Cluster, uv_origin) == 12 &&
              offsetof(Cluster, vertex_count) == 20 && offsetof(Cluster, triangle_count) == 21 &&
              offsetof(Cluster, flags) == 22);
static_assert(stored_in<Packed<Lens>>(32) && offsetof(Lens, half_height) == 0 && offsetof(Lens, near) == 8 &&
              offsetof(Lens, far) == 16 && offsetof(Lens, projection) == 24);
static_assert(stored_in<Packed<Affine>>(64) && offsetof(Affine, translation) == 40);
static_assert(stored_in<Packed<Q32>>(8));

static_assert(count_from_0(TexelFormat::argb8888, TexelFormat::rgb565));
static_assert(count_from_0(Wrap::repeat, Wrap::clamp, Wrap::mirror));
static_assert(count_from_0(Filter::nearest, Filter::bilinear, Filter::nearest_mip, Filter::bilinear_mip,
                           Filter::nearest_mip_linear, Filter::trilinear));
static_assert(count_from_0(AlphaMode::opaque, AlphaMode::cutout, AlphaMode::blend));
static_assert(count_from_0(Stroke::filled, Stroke::line, Stroke::point));
static_assert(count_from_0(Projection::perspective, Projection::orthographic));
static_assert(count_from_0(Lamp::Kind::directional, Lamp::Kind::point, Lamp::Kind::spot));
static_assert(count_from_0(Property::translation, Property::rotation, Property::scale, Property::weight));
static_assert(count_from_0(Interpolation::step, Interpolation::linear, Interpolation::cubic));

static_assert(cluster_tail_words <= 32, "packs have no more after their last cluster");

}  // namespace multum
