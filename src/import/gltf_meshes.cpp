#include "import/gltf_meshes.hpp"

#include "import/gltf_animations.hpp"

namespace multum::gltf {

MeshReader::MeshReader(Document& document, Hierarchy& hierarchy, source::Scene& scene)
    : document_(document),
      hierarchy_(hierarchy),
      scene_(scene),
      material_reader_(document, scene),
      nodes_with_animated_weights_(find_nodes_with_animated_weights(document)),
      skins_{{no_index, ImportedSkin{}}} {}

const MeshReader::MeshDesc& MeshReader::load_mesh_desc(int mesh_index) {
    if (const auto cached = mesh_descs_.find(mesh_index); cached != mesh_descs_.end()) return cached->second;
    const JsonValue mesh = document_["meshes"].get_element(mesh_index);
    MeshDesc desc{.name = read_name(mesh), .default_weights = mesh["weights"].get_numbers()};
    for (const JsonValue& element : mesh["primitives"].get_elements()) {
        const PrimitiveDesc& primitive = desc.primitives.emplace_back(read_primitive_desc(document_, element));
        desc.morph_target_count = std::max(desc.morph_target_count, primitive.morph_targets.size());
        if (primitive.attributes.contains("JOINTS_0")) desc.has_joints = true;
    }
    return mesh_descs_.emplace(mesh_index, std::move(desc)).first->second;
}

MeshReader::ImportedSkin MeshReader::import_skin(int skin_index) {
    if (document_["animations"].get_element_count() == 0) {
        std::vector<Matrix> joint_matrices = hierarchy_.compute_joint_matrices(document_, skin_index);
        return {{joint_matrices.size(), std::move(joint_matrices)}};
    }
    scene_.skins.push_back(read_skin(document_, skin_index));
    return {{scene_.skins.back().size(), {}}, static_cast<std::uint32_t>(scene_.skins.size() - 1)};
}

ImportedMesh MeshReader::import_mesh(int mesh_index, int node_index) {
    const MeshDesc& desc = load_mesh_desc(mesh_index);
    const JsonValue node = node_index == no_index ? JsonValue() : document_["nodes"].get_element(node_index);
    const MeshKey key{mesh_index,
                      desc.has_joints ? node["skin"].get_optional_index(document_["skins"], "skin") : no_index,
                      node["weights"].get_numbers(), nodes_with_animated_weights_.contains(node_index)};
    const std::vector<double>& weights = key.node_weights.empty() ? desc.default_weights : key.node_weights;

    const auto [cached, is_new] = mesh_indices_.try_emplace(key, static_cast<std::uint32_t>(scene_.meshes.size()));
    if (is_new) {
        if (!skins_.contains(key.skin_index)) skins_[key.skin_index] = import_skin(key.skin_index);
        source::Mesh mesh{desc.name, {}};
        run_with_element_context("mesh", mesh_index, [&] {
            for (const PrimitiveDesc& primitive : desc.primitives) add_primitive(mesh, primitive, key, weights);
        });
        scene_.meshes.push_back(std::move(mesh));
    }

    ImportedMesh result{cached->second, key.skin_index != no_index, skins_.at(key.skin_index).index};
    if (key.has_animated_weights) {
        document_.reserve_bytes(std::uint64_t{desc.morph_target_count + desc.primitives.size()} * sizeof(double));
        result.animated_weights.resize(desc.morph_target_count);
        std::copy_n(weights.begin(), std::min(weights.size(), desc.morph_target_count),
                    result.animated_weights.begin());
    }
    return result;
}

void MeshReader::add_primitive(source::Mesh& mesh, const PrimitiveDesc& primitive, const MeshKey& key,
                               std::span<const double> weights) {
    document_.reserve_bytes(sizeof(GeometryDesc));
    if (!primitive.attributes.contains("POSITION")) {
        document_.add_warning("a primitive without positions is not drawn");
        return;
    }
    const ImportedMaterial& material =
        material_reader_.import_material(primitive.material_index, get_primitive_type(primitive.mode));
    GeometryDesc desc{primitive.attributes, primitive.indices, primitive.mode, material.uv_mapping, {}, key.skin_index};
    if (key.has_animated_weights) desc.animated_targets = primitive.morph_targets;
    for (const Attributes& target : desc.animated_targets) {
        if (target.contains("COLOR_0") || target.contains("TEXCOORD_" + std::to_string(material.uv_mapping.set_index)))
            document_.add_warning("morph targets of colours and texture coordinates keep their default weights");
    }
    for (std::size_t i = 0; i < std::min(weights.size(), primitive.morph_targets.size()); ++i) {
        if (weights[i] != 0) desc.weighted_targets.emplace_back(weights[i], primitive.morph_targets[i]);
    }
    const auto [cached, is_new] =
        geometry_indices_.try_emplace(desc, static_cast<std::uint32_t>(scene_.geometries.size()));
    if (is_new) scene_.geometries.push_back(read_geometry(document_, desc, skins_.at(key.skin_index).binding));
    mesh.primitives.push_back({cached->second, material.index});
}

}  // namespace multum::gltf
