// A scene in floating point, as importers and generators hand it to the baker.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <multum/assets.hpp>

namespace multum::source {

using Float2 = std::array<float, 2>;
using Float3 = std::array<float, 3>;
using Float4 = std::array<float, 4>;
using Double3 = std::array<double, 3>;

struct Image {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<Argb> texels;  // top row first; texture coordinate (0, 0) is its top left corner
};

/// Decodes or generates an image. The baker calls it on any thread, and only if a drawn material uses it.
using ImageMaker = std::function<Image()>;

struct Material {
    std::uint32_t image = none;
    Sampler sampler;
    Float4 colour{1, 1, 1, 1};  // linear
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool two_sided = false;
    bool unlit = false;
    Stroke stroke = Stroke::filled;
    float roughness = 1;
    Float3 emission{};  // linear
    std::uint32_t emission_image = none;
};

/// Weights are not negative, and count relative to their sum. With none above 0, no joint moves the vertex.
struct Influences {
    std::array<std::uint16_t, 4> joints{};  // in the node's skin
    Float4 weights{};
};

/// Offsets at a weight of 1. Each list is either empty or as long as the geometry's positions.
struct MorphTarget {
    std::vector<Float3> positions;
    std::vector<Float3> normals;
};

struct Joint {
    std::uint32_t node = 0;
    std::array<std::array<double, 4>, 3> inverse_bind{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};  // rows
};
using Skin = std::vector<Joint>;

/// An indexed triangle list. An attribute is either empty or as long as `positions`.
struct Geometry {
    std::vector<Float3> positions;
    std::vector<Float3> normals;  // empty: flat shading
    std::vector<Float2> uvs;
    std::vector<Float4> colours;  // linear
    std::vector<std::uint32_t> indices;
    std::vector<Influences> influences;
    std::vector<MorphTarget> targets;
};

struct Primitive {
    std::uint32_t geometry = 0;  // primitives that share one are simplified and stored once
    std::uint32_t material = 0;
};

struct Mesh {
    std::string name;
    std::vector<Primitive> primitives;
};

struct Lens {
    Projection projection = Projection::perspective;
    double half_height = 0;  // as in multum::Lens
    double near = 0;
    double far = 0;
};

/// As multum::Lamp; angles are in radians.
struct Lamp {
    multum::Lamp::Kind kind = multum::Lamp::Kind::point;
    Float3 colour{1, 1, 1};
    double intensity = 1;
    double range = 0;
    double inner_angle = 0;
    double outer_angle = 0;
};

/// A parent comes before its children. The local transform is translation * rotation * scale * `matrix`.
struct Node {
    std::string name;
    std::uint32_t parent = none;
    Double3 translation{};
    std::array<double, 4> rotation{0, 0, 0, 1};
    Double3 scale{1, 1, 1};
    std::array<Double3, 3> matrix{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};  // rows
    std::uint32_t mesh = none;
    std::optional<Lens> lens;
    std::optional<Lamp> lamp;
    /// Authored levels: nodes that in turn replace this one and its descendants, each with its own descendants.
    /// They are drawn in no other way.
    std::vector<std::uint32_t> levels;
    /// Empty, or the share of the screen, falling from 1 to 0, down to which each level lasts, this node's first.
    /// The last level may lack one; below a last one above 0, nothing is drawn.
    std::vector<double> coverages;
    /// For the mesh of a skin, which has no parent: the earlier node with which levels replace it.
    std::uint32_t owner = none;
    /// Its joints place the mesh in the world, so the node should have no parent and no transform.
    std::uint32_t skin = none;
    std::vector<double> weights;      // of morph targets, at rest
    std::uint32_t weights_of = none;  // another node, whose weights the mesh takes
};

/// Laid out as multum::Track, but a set of values for `Property::weight` holds all the weights of the node.
struct Track {
    std::uint32_t node = 0;
    Property property = Property::translation;
    Interpolation interpolation = Interpolation::linear;
    std::vector<float> seconds;
    std::vector<float> values;
};

struct Animation {
    std::string name;
    std::vector<Track> tracks;
};

struct Scene {
    std::vector<ImageMaker> images;
    std::vector<Material> materials;
    std::vector<Geometry> geometries;
    std::vector<Mesh> meshes;
    std::vector<Node> nodes;
    std::vector<Animation> animations;
    std::vector<Skin> skins;
};

}  // namespace multum::source
