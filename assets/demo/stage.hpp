// The scene under construction.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "demo/noise.hpp"
#include "demo/shapes.hpp"

namespace multum::demo {

inline constexpr Sampler clamped{.wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp};

/// Models have light baked in for the sun, so those with much of it turn only a little.
struct Placement {
    Vec position;
    float turns = 0;
    float scale = 1;
};

class Stage {
public:
    Stage(Preset preset, std::uint32_t seed) : preset_(preset), noise_(seed) {}

    /// A field that depends only on the seed and `purpose`.
    [[nodiscard]] Noise noise(std::string_view purpose) const;

    /// Segments along a curve that has `full` of them in the full preset.
    [[nodiscard]] int segments(int full) const { return preset_ == Preset::full ? full : std::max(4, full / 4); }
    /// Texels along an edge that has `full` of them in the full preset.
    [[nodiscard]] int texels(int full) const { return preset_ == Preset::full ? full : full / 4; }

    // Each returns the index of what it adds.
    std::uint32_t image(source::ImageMaker maker) { return append(scene_.images, std::move(maker)); }
    std::uint32_t image(Size full, Painter painter);
    std::uint32_t material(const source::Material& value) { return append(scene_.materials, value); }
    std::uint32_t geometry(source::Geometry value) { return append(scene_.geometries, std::move(value)); }
    std::uint32_t mesh(std::string name, std::vector<source::Primitive> primitives);
    std::uint32_t node(source::Node value) { return append(scene_.nodes, std::move(value)); }
    /// Adds a node that shows a mesh.
    std::uint32_t place(std::uint32_t mesh_index, const Placement& placement);
    /// Adds a mesh that is shown once, where it was built.
    void place_once(std::string name, source::Geometry shape, std::uint32_t material_index);
    /// Adds a track of evenly spaced keys to the one animation. `pose` gets the share of the loop that has passed.
    void animate(std::uint32_t node_index, Property property, const std::function<std::vector<float>(float)>& pose);

    [[nodiscard]] const source::Scene& scene() const { return scene_; }
    source::Scene finish() && { return std::move(scene_); }

private:
    template <class T>
    static std::uint32_t append(std::vector<T>& list, T value) {
        list.push_back(std::move(value));
        return static_cast<std::uint32_t>(list.size() - 1);
    }

    Preset preset_;
    Noise noise_;
    source::Scene scene_{.animations{{.name = "flight"}}};
};

}  // namespace multum::demo
