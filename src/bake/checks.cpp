#include "bake/checks.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <string_view>

#include "bake/transform.hpp"

namespace multum {
namespace {

struct Limit {
    double below;
    const char* text;
};

constexpr Limit q32_limit{0x1p29, "2^29"};
constexpr Limit uv_limit{0x1p26, "2^26"};
constexpr Limit float_limit{0x1p128, "2^128"};

template <class Value>
bool within(const Value& value, double limit) {
    if constexpr (std::is_arithmetic_v<Value>) {
        return std::abs(value) < limit;
    } else {
        return std::ranges::all_of(value, [limit](const auto& part) { return within(part, limit); });
    }
}

/// The thing under test, for messages.
class Subject {
public:
    Subject(const char* kind, std::size_t index, std::string_view name = {})
        : kind_(kind), index_(index), name_(name) {}

    void require(bool condition, std::string_view fault) const {
        if (condition) return;
        std::string name = name_.empty() ? std::to_string(index_) : '"' + std::string(name_) + '"';
        std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' '; }, ' ');
        throw std::runtime_error(kind_ + (' ' + name) + ": " + std::string(fault));
    }

    template <class Values>
    void require_within(const Values& values, const Limit& limit, const char* what) const {
        if (within(values, limit.below)) return;
        require(within(values, std::numeric_limits<double>::infinity()), what + std::string(" is NaN or infinite"));
        require(false, what + std::string(" is beyond the fixed-point range of +-") + limit.text);
    }

private:
    const char* kind_;
    std::size_t index_;
    std::string_view name_;
};

void check_motion(const source::Geometry& geometry, const Subject& mesh) {
    for (const auto& [joints, weights] : geometry.influences) {
        mesh.require_within(weights, float_limit, "a joint's weight");
        mesh.require(std::ranges::min(weights) >= 0, "a joint's weight is negative");
        mesh.require(std::ranges::max(joints) < max_joints, "a joint's number is above the limit of 65534");
    }
    mesh.require(geometry.targets.size() <= max_morph_targets, "it has more than 65535 morph targets");
    for (const source::MorphTarget& target : geometry.targets) {
        for (const std::vector<source::Float3>* offsets : {&target.positions, &target.normals}) {
            mesh.require(offsets->empty() || offsets->size() == geometry.positions.size(),
                         "a morph target differs from it in length");
            mesh.require_within(*offsets, q32_limit, "a morph target's offset");
        }
    }
}

void check(const source::Geometry& geometry, const Subject& mesh) {
    check_motion(geometry, mesh);
    const std::size_t count = geometry.positions.size();
    for (const std::size_t size :
         {geometry.normals.size(), geometry.uvs.size(), geometry.colours.size(), geometry.influences.size()}) {
        mesh.require(size == 0 || size == count, "its vertex attributes differ in length");
    }
    mesh.require(geometry.indices.size() % 3 == 0, "its index count is not a multiple of 3");
    mesh.require(geometry.indices.empty() || std::ranges::max(geometry.indices) < count, "an index names no vertex");
    mesh.require_within(geometry.positions, q32_limit, "a position");
    mesh.require_within(geometry.normals, float_limit, "a normal");
    mesh.require_within(geometry.uvs, uv_limit, "a texture coordinate");
    mesh.require_within(geometry.colours, float_limit, "a vertex colour");
}

void check_meshes(const source::Scene& scene) {
    std::vector<bool> checked(scene.geometries.size());
    for (std::size_t index = 0; index < scene.meshes.size(); ++index) {
        const Subject mesh("mesh", index, scene.meshes[index].name);
        for (const auto& [geometry, material] : scene.meshes[index].primitives) {
            mesh.require(geometry < scene.geometries.size(), "its geometry does not exist");
            mesh.require(material < scene.materials.size(), "its material does not exist");
            if (!checked[geometry]) check(scene.geometries[geometry], mesh);
            checked[geometry] = true;
        }
    }
}

void check(const source::Lens& lens, const Subject& node) {
    node.require_within(std::array{lens.half_height, lens.near}, q32_limit, "its camera's size or near plane");
    const bool perspective = lens.projection == Projection::perspective;
    node.require(lens.half_height >= 0x1p-32, "its camera's view has no height");
    node.require(!perspective || lens.near > 0, "its camera's near plane is not above 0");
    node.require(lens.far > lens.near || (perspective && lens.far == 0),
                 "its camera's far plane is not beyond the near one");
}

void check_levels(const source::Scene& scene, std::size_t index, const Subject& subject) {
    const source::Node& node = scene.nodes[index];
    const std::vector<double>& coverages = node.coverages;
    subject.require(node.owner == none || node.owner < index, "it comes before its owner");
    subject.require(node.levels.size() + 2 <= max_mesh_levels, "it has more than 15 authored levels");
    subject.require(coverages.empty() || coverages.size() - node.levels.size() <= 1,
                    "its levels and coverages differ in number");
    const auto is_share = [](double share) { return share >= 0 && share <= 1; };
    subject.require(std::ranges::all_of(coverages, is_share) && std::ranges::is_sorted(coverages, std::greater{}),
                    "its coverages do not fall from 1 to 0");
    for (const std::uint32_t level : node.levels) {
        subject.require(level < scene.nodes.size(), "one of its levels does not exist");
        subject.require(scene.nodes[level].levels.empty(), "one of its levels has levels of its own");
    }
}

void check(const source::Lamp& lamp, const Subject& node) {
    node.require_within(std::array{lamp.intensity, lamp.range, lamp.inner_angle, lamp.outer_angle}, q32_limit,
                        "its light's intensity, range or angle");
    node.require_within(lamp.colour, float_limit, "its light's colour");
    node.require(lamp.intensity >= 0 && lamp.range >= 0, "its light's intensity or range is negative");
}

void check_nodes(const source::Scene& scene) {
    for (std::size_t index = 0; index < scene.nodes.size(); ++index) {
        const source::Node& node = scene.nodes[index];
        const Subject subject("node", index, node.name);
        subject.require(node.parent == none || node.parent < index, "it comes before its parent");
        subject.require(node.mesh == none || node.mesh < scene.meshes.size(), "its mesh does not exist");
        subject.require_within(node.translation, q32_limit, "its translation");
        subject.require_within(node.rotation, float_limit, "its rotation");
        subject.require_within(node.scale, q32_limit, "its scale");
        subject.require_within(node.matrix, q32_limit, "its matrix");
        if (node.lens) check(*node.lens, subject);
        check_levels(scene, index, subject);
        if (node.lamp) check(*node.lamp, subject);
        subject.require(node.skin == none || node.skin < scene.skins.size(), "its skin does not exist");
        subject.require(node.weights_of == none || node.weights_of < scene.nodes.size(), "its weights do not exist");
        subject.require_within(node.weights, q32_limit, "a morph weight");
    }
}

/// How far each mesh reaches from its origin along each axis.
std::vector<source::Double3> mesh_reaches(const source::Scene& scene) {
    const auto widen = [](source::Double3& reach, const source::Double3& point) {
        for (std::size_t axis = 0; axis < 3; ++axis) reach[axis] = std::max(reach[axis], std::abs(point[axis]));
    };
    std::vector<source::Double3> geometries(scene.geometries.size());
    for (std::size_t index = 0; index < geometries.size(); ++index) {
        for (const source::Float3& point : scene.geometries[index].positions)
            widen(geometries[index], source::widened(point));
    }
    std::vector<source::Double3> meshes(scene.meshes.size());
    for (std::size_t index = 0; index < meshes.size(); ++index) {
        for (const source::Primitive& primitive : scene.meshes[index].primitives)
            widen(meshes[index], geometries[primitive.geometry]);
    }
    return meshes;
}

/// Transforms that are each within range can still multiply beyond it, where the core would saturate.
void check_places(const source::Scene& scene) {
    const std::vector<source::Double3> reaches = mesh_reaches(scene);
    std::vector<source::Matrix> worlds;
    worlds.reserve(scene.nodes.size());
    for (const source::Node& node : scene.nodes) {
        const Subject subject("node", worlds.size(), node.name);
        source::Matrix world =
            source::product(node.parent == none ? source::identity : worlds[node.parent], source::local_matrix(node));
        worlds.push_back(world);
        if (node.mesh == none && !node.lens) continue;
        for (auto& row : world) std::ranges::transform(row, row.begin(), [](double entry) { return std::abs(entry); });
        subject.require_within(source::moved(world, node.mesh == none ? source::Double3{} : reaches[node.mesh]),
                               q32_limit, "its place in the scene");
    }
}

void check(const source::Track& track, std::span<const source::Node> nodes, const Subject& animation) {
    animation.require(track.node < nodes.size(), "it moves a node that does not exist");
    const std::size_t per_key =
        (track.property == Property::weight ? nodes[track.node].weights.size() : values_in(track.property)) *
        (track.interpolation == Interpolation::cubic ? 3 : 1);
    animation.require(!track.seconds.empty(), "a track has no keys");
    animation.require(track.values.size() == track.seconds.size() * per_key,
                      "a track's times and values differ in number");
    animation.require_within(track.seconds, q32_limit, "a key's time");
    animation.require_within(track.values, q32_limit, "a key's value");
    animation.require(std::ranges::is_sorted(track.seconds), "a track's times fall");
}

}  // namespace

void require_of_node(const source::Scene& scene, std::uint32_t node, bool condition, std::string_view fault) {
    Subject("node", node, scene.nodes[node].name).require(condition, fault);
}

void check_scene(const source::Scene& scene) {
    for (std::size_t index = 0; index < scene.materials.size(); ++index) {
        const source::Material& material = scene.materials[index];
        const Subject subject("material", index);
        for (const std::uint32_t image : {material.image, material.emission_image}) {
            subject.require(image == none || image < scene.images.size(), "its image does not exist");
        }
        subject.require_within(material.emission, float_limit, "its emission");
        subject.require_within(material.roughness, float_limit, "its roughness");
        subject.require_within(material.colour, float_limit, "its colour");
        subject.require_within(material.alpha_cutoff, float_limit, "its alpha cutoff");
    }
    check_meshes(scene);
    check_nodes(scene);
    check_places(scene);
    for (std::size_t index = 0; index < scene.skins.size(); ++index) {
        const Subject subject("skin", index);
        for (const source::Joint& joint : scene.skins[index]) {
            subject.require(joint.node < scene.nodes.size(), "one of its joints does not exist");
            subject.require_within(joint.inverse_bind, q32_limit, "an inverse bind matrix");
        }
    }
    for (std::size_t index = 0; index < scene.animations.size(); ++index) {
        const Subject subject("animation", index, scene.animations[index].name);
        for (const source::Track& track : scene.animations[index].tracks) check(track, scene.nodes, subject);
    }
}

}  // namespace multum
