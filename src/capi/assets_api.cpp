// Packs, names, cameras and what is made at run time, for C.
#include <multum/names.hpp>

#include "capi/bridge.hpp"

using namespace multum;
using namespace multum::capi;

namespace {

MeshConfig mesh_config_of(const multum_mesh_config& config) {
    return {config.triangles, config.material != nullptr ? from_c(*config.material) : Material{},
            from_c(config.textures)};
}

}  // namespace

multum_quaternion multum_rotation_about(multum_vec3 axis, multum_q32 degrees) {
    return to_c(rotation_about(from_c(axis), degrees));
}

multum_quaternion multum_rotation_then(multum_quaternion first, multum_quaternion second) {
    return to_c(rotation_then(from_c(first), from_c(second)));
}

multum_error multum_pack_open(multum_pack* pack, const void* bytes, size_t size) {
    const Result<Pack> opened = Pack::open({static_cast<const std::byte*>(bytes), bytes != nullptr ? size : 0});
    if (!opened) return to_c(opened.error());
    new (pack) Pack(*opened);
    return {};
}

multum_error multum_pack_verify(const multum_pack* pack) {
    return to_c(is_unopened(multum_pack_assets(pack)) ? unopened_pack_error : from_c(pack).verify());
}

const multum_assets* multum_pack_assets(const multum_pack* pack) { return to_c(from_c(pack).assets()); }

uint32_t multum_count_of(const multum_assets* assets, multum_named table) {
    return count_of(*from_c(assets), in_a_byte<Named>(table));
}

const char* multum_name_of(const multum_assets* assets, multum_named table, uint32_t index) {
    return name_of(*from_c(assets), in_a_byte<Named>(table), index);
}

multum_error multum_find_named(uint32_t* index, const multum_assets* assets, multum_named table, const char* name) {
    if (is_unopened(assets)) return to_c(unopened_pack_error);
    return deliver(index, find_named(*from_c(assets), in_a_byte<Named>(table), name));
}

multum_micros multum_duration_of(const multum_assets* assets, uint32_t animation) {
    const std::span<const Animation> animations = from_c(assets)->animations;
    return animation < animations.size() ? animations[animation].duration.get() : 0;
}

multum_q32 multum_half_height_of(multum_q32 degrees) { return half_height_of(degrees); }

multum_error multum_camera_look_at(multum_camera* camera, multum_vec3 eye, multum_vec3 target, multum_lens lens) {
    return deliver(camera, Camera::look_at(from_c(eye), from_c(target), from_c(lens)));
}

multum_camera multum_camera_placed(const multum_affine* world, multum_lens lens) {
    return to_c(Camera::placed(from_c(*world), from_c(lens)));
}

multum_camera multum_camera_framing(multum_box box, uint32_t width, uint32_t height) {
    return to_c(Camera::framing(from_c(box), width, height));
}

size_t multum_texture_memory_needed(uint32_t width, uint32_t height) {
    return TextureBuffer::memory_needed(width, height);
}

multum_error multum_texture_create(multum_texture** texture, uint32_t width, uint32_t height, void* memory,
                                   size_t size) {
    return deliver(texture, TextureBuffer::create(width, height, bytes_at(memory, size)));
}

multum_error multum_texture_update(multum_texture* texture, const multum_argb* pixels, size_t count, size_t stride) {
    return to_c(from_c(texture).update({pixels, count}, stride));
}

const multum_assets* multum_texture_assets(multum_texture* texture) { return to_c(from_c(texture).assets()); }

multum_material multum_default_material() { return to_c(Material{}); }

size_t multum_mesh_memory_needed(const multum_mesh_config* config) {
    return is_unopened(config->textures) ? 0 : MeshBuffer::memory_needed(mesh_config_of(*config));
}

multum_error multum_mesh_create(multum_mesh** mesh, const multum_mesh_config* config, void* memory, size_t size) {
    if (is_unopened(config->textures)) return to_c(unopened_pack_error);
    return deliver(mesh, MeshBuffer::create(mesh_config_of(*config), bytes_at(memory, size)));
}

multum_error multum_mesh_update(multum_mesh* mesh, const multum_vertex* vertices, size_t vertex_count,
                                const uint32_t* indices, size_t index_count) {
    const std::span given(reinterpret_cast<const MeshVertex*>(vertices), vertex_count);
    return to_c(indices != nullptr ? from_c(mesh).update(given, {indices, index_count}) : from_c(mesh).update(given));
}

multum_error multum_mesh_set_material(multum_mesh* mesh, const multum_material* material) {
    return to_c(from_c(mesh).set_material(from_c(*material)));
}

const multum_assets* multum_mesh_assets(multum_mesh* mesh) { return to_c(from_c(mesh).assets()); }
