#include "import/gltf_scene.hpp"

#include <cmath>
#include <numbers>

#include "import/gltf_accessor.hpp"
#include "import/gltf_animations.hpp"
#include "import/gltf_levels.hpp"
#include "import/gltf_meshes.hpp"

namespace multum::gltf {
namespace {

/// Radians: glTF's default of pi / 4, to 10 digits.
constexpr double default_outer_cone_angle = 0.7853981634;

source::Lens read_projection(const JsonValue& camera) {
    const std::string_view type = camera["type"].get_string();
    if (type == "orthographic") {
        const JsonValue projection = camera["orthographic"].get_object();
        return {Projection::orthographic, std::abs(projection["ymag"].get_number()), projection["znear"].get_number(),
                projection["zfar"].get_number()};
    }
    if (type != "perspective") camera["type"].throw_unexpected_value("perspective or orthographic");
    const JsonValue projection = camera["perspective"].get_object();
    const double angle = projection["yfov"].get_number();
    if (angle <= 0 || angle >= std::numbers::pi)
        projection["yfov"].throw_unexpected_value("a field of view between 0 and pi radians");
    return {Projection::perspective, std::tan(angle / 2), projection["znear"].get_number(),
            projection["zfar"].get_number(0)};
}

source::Lamp read_light(const JsonValue& light) {
    source::Lamp result{.colour = light["color"].get_numbers(source::Float3{1, 1, 1}),
                        .intensity = light["intensity"].get_number(1),
                        .range = light["range"].get_number(0),
                        .outer_angle = default_outer_cone_angle};
    const std::string_view type = light["type"].get_string();
    if (type == "directional") {
        result.kind = Lamp::Kind::directional;
    } else if (type == "spot") {
        const JsonValue spot = light["spot"].get_object();
        result.kind = Lamp::Kind::spot;
        result.inner_angle = spot["innerConeAngle"].get_number(0);
        result.outer_angle = spot["outerConeAngle"].get_number(default_outer_cone_angle);
    } else if (type != "point") {
        light["type"].throw_unexpected_value("directional, point or spot");
    }
    return result;
}

/// Returns one node for each instance of EXT_mesh_gpu_instancing, or none if it has no transform attribute.
std::vector<source::Node> read_instances(Document& document, const JsonValue& node) {
    const JsonValue attributes = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    std::vector<source::Node> instances;
    const auto read_attribute = [&]<std::size_t size>(const char* name,
                                                      std::array<double, size> source::Node::* property) {
        if (!attributes[name].is_present()) return;
        const Accessor accessor(document, read_accessor_id(document, attributes[name]), size, size);
        const std::size_t element_count = accessor.get_element_count();
        if (instances.empty()) {
            document.reserve_bytes(std::uint64_t{element_count} * sizeof(source::Node));
            instances.resize(element_count);
        }
        if (element_count != instances.size())
            refuse(name, " has ", element_count, " elements for ", instances.size(), " instances");
        for (std::size_t i = 0; i < element_count; ++i)
            std::ranges::copy(accessor.read_element<size>(i), (instances[i].*property).begin());
    };
    read_attribute("TRANSLATION", &source::Node::translation);
    read_attribute("ROTATION", &source::Node::rotation);
    read_attribute("SCALE", &source::Node::scale);
    return instances;
}

class SceneReader {
public:
    explicit SceneReader(Document& document)
        : document_(document),
          nodes_(document["nodes"]),
          hierarchy_(document),
          mesh_reader_(document, hierarchy_, scene_),
          node_remap_(nodes_.get_element_count(), none) {}

    source::Scene read_scene() {
        const std::vector<int> scene_nodes = hierarchy_.collect_scene_nodes(document_.get_scene());
        for (const int node_index : scene_nodes) import_node(node_index);
        for (const int node_index : scene_nodes) import_lods(node_index);
        if (node_remap_.empty()) import_meshes_without_nodes();
        remap_joints();
        scene_.animations = read_animations(document_, node_remap_, scene_.nodes);
        return std::move(scene_);
    }

private:
    /// Adds a node with only its name, transform and parent.
    source::Node& add_transform_node(int node_index) {
        const int parent = hierarchy_.get_parent(node_index);
        node_remap_[node_index] = static_cast<std::uint32_t>(scene_.nodes.size());
        source::Node& result = scene_.nodes.emplace_back(read_transform(nodes_.get_element(node_index)));
        result.parent = parent == no_index ? none : node_remap_[parent];
        return result;
    }

    void import_node(int node_index) {
        if (node_remap_[node_index] != none) return;
        const JsonValue node = nodes_.get_element(node_index);
        source::Node& result = add_transform_node(node_index);
        if (const JsonValue camera = node["camera"]; camera.is_present())
            result.lens = read_projection(camera.get_referenced_element(document_["cameras"], "camera"));
        if (const JsonValue light = node["extensions"]["KHR_lights_punctual"]["light"]; light.is_present()) {
            const JsonValue lights = document_["extensions"]["KHR_lights_punctual"]["lights"];
            result.lamp = read_light(light.get_referenced_element(lights, "light"));
        }
        if (const JsonValue mesh = node["mesh"]; mesh.is_present()) {
            const int mesh_index = mesh.get_index(document_["meshes"], "mesh");
            run_with_element_context("node", node_index, [&] { attach_mesh(node_index, mesh_index); });
        }
    }

    void attach_mesh(int node_index, int mesh_index) {
        const std::uint32_t output_index = node_remap_[node_index];
        ImportedMesh mesh = mesh_reader_.import_mesh(mesh_index, node_index);
        scene_.nodes[output_index].weights = std::move(mesh.animated_weights);
        if (mesh.is_skinned) {
            scene_.nodes.push_back({.name = scene_.nodes[output_index].name,
                                    .mesh = mesh.mesh_index,
                                    .owner = output_index,
                                    .skin = mesh.skin_index,
                                    .weights_of = output_index});
            return;
        }
        std::vector<source::Node> instances = read_instances(document_, nodes_.get_element(node_index));
        if (instances.empty()) scene_.nodes[output_index].mesh = mesh.mesh_index;
        for (source::Node& instance : instances) {
            instance.parent = output_index;
            instance.mesh = mesh.mesh_index;
            instance.weights_of = output_index;
            scene_.nodes.push_back(std::move(instance));
        }
    }

    void import_lods(int node_index) {
        const JsonValue node = nodes_.get_element(node_index);
        const std::vector<int> lod_roots = read_lod_node_indices(document_, node);
        if (lod_roots.empty()) return;
        for (const int root : lod_roots) {
            if (node_remap_[root] == none) {
                for (const int index : hierarchy_.collect_subtrees(std::array{root})) import_node(index);
            }
            scene_.nodes[node_remap_[node_index]].levels.push_back(node_remap_[root]);
        }
        scene_.nodes[node_remap_[node_index]].coverages = read_screen_coverages(document_, node, lod_roots.size());
    }

    /// Instantiates each mesh at the origin.
    void import_meshes_without_nodes() {
        const auto mesh_count = static_cast<int>(document_["meshes"].get_element_count());
        for (int mesh_index = 0; mesh_index < mesh_count; ++mesh_index)
            scene_.nodes.push_back({.mesh = mesh_reader_.import_mesh(mesh_index, no_index).mesh_index});
    }

    /// Converts the joints to output node indices. A joint outside the scene is added with its ancestors.
    void remap_joints() {
        for (source::Skin& skin : scene_.skins) {
            for (source::Joint& joint : skin) {
                std::vector<int> missing_nodes;
                for (int node = static_cast<int>(joint.node); node != no_index && node_remap_[node] == none;
                     node = hierarchy_.get_parent(node))
                    missing_nodes.push_back(node);
                for (; !missing_nodes.empty(); missing_nodes.pop_back()) add_transform_node(missing_nodes.back());
                joint.node = node_remap_[joint.node];
            }
        }
    }

    Document& document_;
    JsonValue nodes_;
    source::Scene scene_;
    Hierarchy hierarchy_;
    MeshReader mesh_reader_;
    std::vector<std::uint32_t> node_remap_;  // the output index of each of the file's nodes, or `none`
};

}  // namespace

source::Scene read_scene(Document& document) { return SceneReader(document).read_scene(); }

}  // namespace multum::gltf
