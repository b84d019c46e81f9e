#pragma once

#include <functional>
#include <vector>

#include <multum/assets.hpp>
#include <multum/renderer.hpp>

#include "bake/source.hpp"

namespace multum {

/// Owns the tables that `Assets` views.
struct BakedAssets {
    std::vector<Argb> texels;
    std::vector<Texture> textures;
    std::vector<Material> materials;
    std::vector<std::uint32_t> cluster_words;
    std::vector<Branch> branches;
    std::vector<Part> parts;
    std::vector<Level> levels;
    std::vector<Mesh> meshes;
    std::vector<Node> nodes;
    std::vector<Object> objects;
    std::vector<CameraMount> cameras;
    std::vector<Lamp> lamps;
    std::vector<Packed<Micros>> key_times;
    std::vector<Packed<Q32>> key_values;
    std::vector<Track> tracks;
    std::vector<Animation> animations;
    std::vector<char> names{'\0'};
    std::vector<Deformer> deformers;
    std::vector<Joint> joints;
    std::vector<Packed<Q32>> weights;
    std::vector<Reach> reaches;
    std::vector<Binding> bindings;
    std::vector<MorphOffset> offsets;

    [[nodiscard]] Assets view() const {
        const Deformations deformations{deformers, joints, weights, reaches, bindings, offsets};
        return {texels,  textures, materials, cluster_words, branches,   parts,  levels,     meshes, nodes,
                objects, cameras,  lamps,     key_times,     key_values, tracks, animations, names,  deformations};
    }
};

/// Either may be empty, and may throw to end the work early.
struct Progress {
    /// Says what is done next, in a few words that are a string literal.
    std::function<void(const char* step)> begin;
    /// `done` of the step's `total` parts are finished. Any working thread may call it.
    std::function<void(std::size_t done, std::size_t total)> advance;
};

struct BakeOptions {
    bool build_levels = true;  // false: generate no levels and split no mesh
    std::uint32_t threads = 1;
    Executor executor;
    TexelFormat texels = TexelFormat::argb8888;  // textures whose alpha is used stay as 8888
    Progress progress;
    std::uint32_t max_texture = max_texture_size;  // mip levels that are wider or higher are dropped
};

/// The result does not depend on the thread count. Throws std::runtime_error, naming the cause, for data that is
/// inconsistent, not finite or beyond the fixed-point range.
BakedAssets bake(const source::Scene& scene, const BakeOptions& options = {});

}  // namespace multum
