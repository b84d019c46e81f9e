// Generated scenes and files. Each scene has a camera and one animation, which lasts a minute.
#pragma once

#include <filesystem>

#include "bake/source.hpp"

namespace multum::bench {

struct Recipe {
    enum class Kind : std::uint8_t {
        ground,   // rolling and textured, and filling the view of a moving camera; `count` triangles
        layers,   // `count` such grounds above each other
        crowd,    // `count` small rings
        dancers,  // the same, each with a track of its own
        ring,     // one that turns before a fixed camera, of `count` triangles
        skinned,  // that ring on 32 joints
        morphed,  // that ring with 4 targets
    };

    Kind kind = Kind::ground;
    std::uint32_t count = 2000;
    std::uint32_t texture_side = 512;  // 0: none
    AlphaMode alpha = AlphaMode::opaque;
    TexelFormat texels = TexelFormat::argb8888;
    bool emits = false;
    bool levels = false;
    std::uint32_t lamps = 0;

    friend auto operator<=>(const Recipe&, const Recipe&) = default;
};

source::Scene make_scene(const Recipe& recipe, std::uint32_t seed);

/// Rolling ground of about this many triangles, at each of the nodes. Both return the model's path.
std::filesystem::path write_gltf(const std::filesystem::path& folder, std::uint32_t triangles, std::uint32_t nodes);
std::filesystem::path write_obj(const std::filesystem::path& folder, std::uint32_t triangles);

}  // namespace multum::bench
