// Textures and meshes that are made and changed at run time, in the caller's memory. Change them between frames.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include <multum/assets.hpp>
#include <multum/result.hpp>

namespace multum {

/// A handle to a texture and its mip chain.
class TextureBuffer {
public:
    /// 0 for a size that `create` refuses.
    static std::size_t memory_needed(std::uint32_t width, std::uint32_t height);
    /// Each side is 1 to `max_texture_size`. It starts white. `memory` may have any alignment and contents.
    static Result<TextureBuffer> create(std::uint32_t width, std::uint32_t height, std::span<std::byte> memory);

    /// Copies a whole image, from the top, and builds its mip chain as the baker does. `stride` is in pixels; 0 if
    /// rows are packed. Clear pixels lend no colour to coarser levels.
    std::optional<Error> update(std::span<const Argb> pixels, std::size_t stride = 0);

    /// For `MeshConfig::textures`. It has one texture, number 0.
    [[nodiscard]] const Assets& assets() const;

private:
    struct State;
    explicit TextureBuffer(State* state) : state_(state) {}

    State* state_;
};

inline constexpr std::uint32_t max_buffer_triangles = 1U << 22;

struct MeshVertex {
    Vec3 position{};          // kept to 24 bits across the mesh
    std::array<Q32, 2> uv{};  // in repeats of the texture, from its top left; within +-2^19
    Direction normal{};       // of any length; zero for that of each triangle
    Argb colour = 0xffffffff;
};

struct MeshConfig {
    std::uint32_t triangles = 0;  // the most that it will hold: 1 to `max_buffer_triangles`
    Material material;            // its stroke is `filled`
    /// What the material's texture numbers refer to: a `TextureBuffer` or a pack, which must outlive the mesh.
    const Assets* textures = nullptr;
};

/// A handle to a mesh of one material and one level of detail.
class MeshBuffer {
public:
    /// Enough for any triangles. 0 for a config that `create` refuses.
    static std::size_t memory_needed(const MeshConfig& config);
    /// It starts without triangles. `memory` may have any alignment and contents.
    static Result<MeshBuffer> create(const MeshConfig& config, std::span<std::byte> memory);

    /// Replaces the triangles, in every instance: three indices each, anticlockwise from the front, in any order.
    /// On an error the mesh stays as it was.
    std::optional<Error> update(std::span<const MeshVertex> vertices, std::span<const std::uint32_t> indices);
    /// The same, with each three vertices as a triangle.
    std::optional<Error> update(std::span<const MeshVertex> vertices);
    std::optional<Error> set_material(const Material& material);

    /// For a `Model`, or a `Scene`. Its tables stay where they are.
    [[nodiscard]] const Assets& assets() const;

private:
    struct State;
    explicit MeshBuffer(State* state) : state_(state) {}

    State* state_;
};

}  // namespace multum
