// Between the types of multum.h and those of the C++ headers. c_layouts.cpp holds each pair to one layout.
#pragma once

#include <multum/multum.h>

#include <bit>
#include <new>

#include <multum/buffers.hpp>
#include <multum/pack.hpp>
#include <multum/world.hpp>

namespace multum::capi {

// clang-format off
#define MULTUM_TWINS(twin) \
    twin(multum_vec3, Vec3) twin(multum_direction, Direction) twin(multum_quaternion, Quaternion) \
    twin(multum_box, Box) twin(multum_affine, Affine) twin(multum_placement, Placement) twin(multum_lens, Lens) \
    twin(multum_camera, Camera) twin(multum_material, Material) twin(multum_instance, Instance) \
    twin(multum_light, Light) twin(multum_stats, FrameStats) twin(multum_hit, Hit) \
    twin(multum_executor, Executor) twin(multum_clock, Clock) twin(multum_region, Region) \
    twin(multum_world*, World) twin(multum_renderer*, Renderer) twin(multum_mesh*, MeshBuffer) \
    twin(multum_texture*, TextureBuffer)
// clang-format on

// NOLINTBEGIN(bugprone-macro-parentheses): they are types
#define MULTUM_CONVERSIONS(CType, Type)                                           \
    inline Type from_c(CType const& value) { return std::bit_cast<Type>(value); } \
    inline CType to_c(const Type& value) { return std::bit_cast<CType>(value); }
// NOLINTEND(bugprone-macro-parentheses)
MULTUM_TWINS(MULTUM_CONVERSIONS)
#undef MULTUM_CONVERSIONS
#undef MULTUM_TWINS

inline std::uint32_t to_c(std::uint32_t value) { return value; }
inline const Assets* from_c(const multum_assets* assets) { return reinterpret_cast<const Assets*>(assets); }
inline const multum_assets* to_c(const Assets& assets) { return reinterpret_cast<const multum_assets*>(&assets); }
inline const Pack& from_c(const multum_pack* pack) { return *std::launder(reinterpret_cast<const Pack*>(pack)); }

/// For a `multum_pack` that is still zeroed, or its assets.
inline constexpr Error unopened_pack_error{Error::Code::not_a_pack,
                                           "the multum_pack is zeroed: multum_pack_open has not succeeded on it"};

/// An opened pack has a content ID, a mesh has names and a texture has texels. A zeroed pack has none of them.
inline bool is_unopened(const multum_assets* assets) {
    return assets != nullptr && from_c(assets)->content_id == 0 && from_c(assets)->names.empty() &&
           from_c(assets)->texels.empty();
}

inline multum_error to_c(const std::optional<Error>& error) {
    return error ? multum_error{static_cast<int>(error->code) + 1, error->message} : multum_error{};
}

/// Stores the value, if there is one and a place for it.
template <class CType, class Type>
multum_error deliver(CType* place, const Result<Type>& result) {
    if (!result) return to_c(result.error());
    if (place != nullptr) *place = to_c(*result);
    return {};
}

/// A C enumeration or integer. One that does not fit stays out of range, for the core to refuse.
template <class Enumeration>
Enumeration in_a_byte(std::uint32_t value) {
    return static_cast<Enumeration>(value < 255 ? value : 255);
}

/// What a failed `malloc` gave is then refused as too little.
inline std::span<std::byte> bytes_at(void* memory, std::size_t size) {
    return {static_cast<std::byte*>(memory), memory != nullptr ? size : 0};
}

}  // namespace multum::capi
