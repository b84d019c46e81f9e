// Holds the types and constants of multum.h to those of the C++ headers. It has no code.
#include <multum/names.hpp>
#include <multum/telemetry.hpp>

#include "capi/bridge.hpp"

namespace multum::capi {
namespace {

// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression): they are names, some of pointers
#define MULTUM_AT(c_field, field) (offsetof(C, c_field) == offsetof(Cpp, field))
#define MULTUM_SAME(field) (MULTUM_AT(field, field) && sizeof(C::field) == sizeof(Cpp::field))
#define MULTUM_LAYOUT(CType, Type, fields)                                                          \
    static_assert([]<class C, class Cpp>(C*, Cpp*) { return fields; }(static_cast<CType*>(nullptr), \
                                                                      static_cast<Type*>(nullptr)))

MULTUM_LAYOUT(multum_affine, Affine, MULTUM_SAME(translation) && MULTUM_AT(rows, linear));
MULTUM_LAYOUT(multum_placement, Placement, MULTUM_SAME(position) && MULTUM_SAME(rotation) && MULTUM_SAME(scale));
MULTUM_LAYOUT(multum_lens, Lens,
              MULTUM_SAME(half_height) && MULTUM_AT(near_plane, near) && MULTUM_AT(far_plane, far) &&
                  MULTUM_SAME(projection));
MULTUM_LAYOUT(multum_camera, Camera,
              MULTUM_SAME(eye) && MULTUM_SAME(right) && MULTUM_SAME(up) && MULTUM_SAME(back) && MULTUM_SAME(lens));
MULTUM_LAYOUT(multum_sampler, Sampler,
              MULTUM_SAME(wrap_u) && MULTUM_SAME(wrap_v) && MULTUM_SAME(minify) && MULTUM_SAME(magnify) &&
                  MULTUM_SAME(mip_bias) && MULTUM_SAME(lowest_level) && MULTUM_SAME(highest_level));
MULTUM_LAYOUT(multum_material, Material,
              MULTUM_SAME(sampler) && MULTUM_SAME(colour) && MULTUM_SAME(alpha_cutoff) && MULTUM_SAME(alpha_mode) &&
                  MULTUM_SAME(two_sided) && MULTUM_SAME(unlit) && MULTUM_SAME(stroke) && MULTUM_SAME(roughness) &&
                  MULTUM_SAME(emission) && MULTUM_SAME(emission_texture));
MULTUM_LAYOUT(multum_vertex, MeshVertex, MULTUM_AT(u, uv) && MULTUM_SAME(normal) && MULTUM_SAME(colour));
MULTUM_LAYOUT(multum_lamp, Lamp,
              MULTUM_SAME(range) && MULTUM_SAME(cos_inner) && MULTUM_SAME(cos_outer) && MULTUM_SAME(colour) &&
                  MULTUM_SAME(kind));
MULTUM_LAYOUT(multum_model, Model,
              MULTUM_SAME(capacity) && MULTUM_SAME(node) && MULTUM_SAME(mesh) && MULTUM_SAME(lamp) &&
                  MULTUM_SAME(lod) && MULTUM_SAME(still));
MULTUM_LAYOUT(multum_instance, Instance, MULTUM_SAME(model) && MULTUM_SAME(slot));
MULTUM_LAYOUT(multum_sprite, Sprite, MULTUM_SAME(width) && MULTUM_SAME(height) && MULTUM_SAME(stride));
MULTUM_LAYOUT(multum_mark, Mark,
              MULTUM_SAME(x) && MULTUM_SAME(y) && MULTUM_SAME(width) && MULTUM_SAME(height) && MULTUM_SAME(colour) &&
                  MULTUM_SAME(sprite));
MULTUM_LAYOUT(multum_region, Region,
              MULTUM_SAME(y) && MULTUM_SAME(width) && MULTUM_SAME(height) && MULTUM_SAME(pixels) &&
                  MULTUM_SAME(stride));
MULTUM_LAYOUT(multum_light, Light, MULTUM_SAME(ambient) && MULTUM_SAME(exposure) && MULTUM_SAME(highlights));
MULTUM_LAYOUT(multum_stats, FrameStats,
              MULTUM_SAME(objects) && MULTUM_SAME(lod_switches) && MULTUM_SAME(objects_per_level) &&
                  MULTUM_SAME(redrawn_tiles) && MULTUM_SAME(stage_times));
MULTUM_LAYOUT(multum_hit, Hit,
              MULTUM_SAME(object) && MULTUM_SAME(node) && MULTUM_SAME(mesh) && MULTUM_SAME(material) &&
                  MULTUM_SAME(distance) && MULTUM_SAME(position));
// NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression)

// Arrays of these are read in place.
static_assert(sizeof(multum_vertex) == sizeof(MeshVertex) && sizeof(multum_model) == sizeof(Model) &&
              sizeof(multum_mark) == sizeof(Mark));
static_assert(sizeof(multum_pack) >= sizeof(Pack) && alignof(multum_pack) >= alignof(Pack) &&
              std::is_trivially_copyable_v<Pack>);

template <class Enumeration>
constexpr bool is(int constant, Enumeration value) {
    return constant == static_cast<int>(value);
}

static_assert(is(MULTUM_ERROR_BAD_SIZE - 1, Error::Code::bad_size) &&
              is(MULTUM_ERROR_BAD_TILE_SIZE - 1, Error::Code::bad_tile_size) &&
              is(MULTUM_ERROR_BAD_THREAD_COUNT - 1, Error::Code::bad_thread_count) &&
              is(MULTUM_ERROR_UNKNOWN_SIMD - 1, Error::Code::unknown_simd) &&
              is(MULTUM_ERROR_TOO_LITTLE_MEMORY - 1, Error::Code::too_little_memory) &&
              is(MULTUM_ERROR_BAD_TARGET - 1, Error::Code::bad_target) &&
              is(MULTUM_ERROR_BAD_CAMERA - 1, Error::Code::bad_camera) &&
              is(MULTUM_ERROR_WRONG_SCENE - 1, Error::Code::wrong_scene) &&
              is(MULTUM_ERROR_BAD_LOD_SETTINGS - 1, Error::Code::bad_lod_settings) &&
              is(MULTUM_ERROR_BAD_LOOK - 1, Error::Code::bad_look) &&
              is(MULTUM_ERROR_BAD_BUDGET - 1, Error::Code::bad_budget) &&
              is(MULTUM_ERROR_NOT_A_PACK - 1, Error::Code::not_a_pack) &&
              is(MULTUM_ERROR_MISALIGNED_PACK - 1, Error::Code::misaligned_pack) &&
              is(MULTUM_ERROR_TRUNCATED_PACK - 1, Error::Code::truncated_pack) &&
              is(MULTUM_ERROR_NEWER_PACK - 1, Error::Code::newer_pack) &&
              is(MULTUM_ERROR_DAMAGED_PACK - 1, Error::Code::damaged_pack) &&
              is(MULTUM_ERROR_NOT_FOUND - 1, Error::Code::not_found) &&
              is(MULTUM_ERROR_BAD_MODEL - 1, Error::Code::bad_model) &&
              is(MULTUM_ERROR_WORLD_FULL - 1, Error::Code::world_full) &&
              is(MULTUM_ERROR_STALE_INSTANCE - 1, Error::Code::stale_instance) &&
              is(MULTUM_ERROR_BAD_PARENT - 1, Error::Code::bad_parent) &&
              is(MULTUM_ERROR_BAD_TRANSFORM - 1, Error::Code::bad_transform) &&
              is(MULTUM_ERROR_BAD_MESH - 1, Error::Code::bad_mesh) &&
              is(MULTUM_ERROR_BAD_TEXTURE - 1, Error::Code::bad_texture));
static_assert(is(MULTUM_XRGB8888, Format::xrgb8888) && is(MULTUM_RGB565, Format::rgb565) &&
              is(MULTUM_RGB565_BE, Format::rgb565_be) && is(MULTUM_BGR565, Format::bgr565) &&
              is(MULTUM_BGR565_BE, Format::bgr565_be) && is(MULTUM_RGB888, Format::rgb888) &&
              is(MULTUM_BGR888, Format::bgr888) && is(MULTUM_XBGR8888, Format::xbgr8888) &&
              is(MULTUM_ARGB8888, Format::argb8888) &&
              is(MULTUM_ARGB8888_PREMULTIPLIED, Format::argb8888_premultiplied));
static_assert(MULTUM_ARGB8888_PREMULTIPLIED + 1 == format_layouts.size());
static_assert(is(MULTUM_VIEW_SHADED, View::shaded) && is(MULTUM_VIEW_MIP_LEVEL, View::mip_level) &&
              is(MULTUM_VIEW_LOD_LEVEL, View::lod_level) && is(MULTUM_VIEW_OVERDRAW, View::overdraw) &&
              is(MULTUM_VIEW_WIREFRAME, View::wireframe));
static_assert(is(MULTUM_NAMED_NODE, Named::node) && is(MULTUM_NAMED_MESH, Named::mesh) &&
              is(MULTUM_NAMED_ANIMATION, Named::animation) && is(MULTUM_NAMED_CAMERA, Named::camera));
static_assert(is(MULTUM_FILTER_NEAREST, Filter::nearest) && is(MULTUM_FILTER_BILINEAR, Filter::bilinear) &&
              is(MULTUM_FILTER_NEAREST_MIP, Filter::nearest_mip) &&
              is(MULTUM_FILTER_BILINEAR_MIP, Filter::bilinear_mip) &&
              is(MULTUM_FILTER_NEAREST_MIP_LINEAR, Filter::nearest_mip_linear) &&
              is(MULTUM_FILTER_TRILINEAR, Filter::trilinear));
static_assert(is(MULTUM_WRAP_REPEAT, Wrap::repeat) && is(MULTUM_WRAP_CLAMP, Wrap::clamp) &&
              is(MULTUM_WRAP_MIRROR, Wrap::mirror));
static_assert(is(MULTUM_ALPHA_OPAQUE, AlphaMode::opaque) && is(MULTUM_ALPHA_CUTOUT, AlphaMode::cutout) &&
              is(MULTUM_ALPHA_BLEND, AlphaMode::blend));
static_assert(is(MULTUM_LAMP_DIRECTIONAL, Lamp::Kind::directional) && is(MULTUM_LAMP_POINT, Lamp::Kind::point) &&
              is(MULTUM_LAMP_SPOT, Lamp::Kind::spot));
static_assert(is(MULTUM_PERSPECTIVE, Projection::perspective) && is(MULTUM_ORTHOGRAPHIC, Projection::orthographic));
static_assert(MULTUM_CHARACTER_WIDTH == Overlay::character_width && MULTUM_LINE_HEIGHT == Overlay::line_height);

}  // namespace
}  // namespace multum::capi
