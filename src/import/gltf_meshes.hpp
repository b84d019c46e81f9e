#pragma once

#include <set>

#include "import/gltf_hierarchy.hpp"

namespace multum::gltf {

/// A mesh as one node instantiates it. Indices are those of the output scene.
struct ImportedMesh {
    std::uint32_t mesh_index = none;
    bool is_skinned = false;
    /// `none` for a static skin, which has already transformed the vertices to world space.
    std::uint32_t skin_index = none;
    std::vector<double> animated_weights;  // the default weight of each morph target; empty unless they are animated
};

/// Adds meshes to a scene on demand, once for each combination of skin and morph weights.
class MeshReader {
public:
    MeshReader(Document& document, Hierarchy& hierarchy, source::Scene& scene);

    /// Both indices are the file's, and in range. `node_index` is `no_index` for a mesh without a node.
    ImportedMesh import_mesh(int mesh_index, int node_index);

private:
    struct MeshDesc {
        std::string name;
        std::vector<PrimitiveDesc> primitives;
        std::vector<double> default_weights;
        std::size_t morph_target_count = 0;  // the maximum over the primitives
        bool has_joints = false;
    };
    struct MeshKey {
        int mesh_index = 0;
        int skin_index = no_index;
        std::vector<double> node_weights;
        bool has_animated_weights = false;

        friend auto operator<=>(const MeshKey&, const MeshKey&) = default;
    };
    struct ImportedSkin {
        SkinBinding binding;
        std::uint32_t index = none;
    };

    const MeshDesc& load_mesh_desc(int mesh_index);
    ImportedSkin import_skin(int skin_index);
    void add_primitive(source::Mesh& mesh, const PrimitiveDesc& primitive, const MeshKey& key,
                       std::span<const double> weights);

    Document& document_;
    Hierarchy& hierarchy_;
    source::Scene& scene_;
    MaterialReader material_reader_;
    std::set<int> nodes_with_animated_weights_;
    std::map<int, MeshDesc> mesh_descs_;  // by the file's mesh index
    std::map<int, ImportedSkin> skins_;   // by the file's skin index
    std::map<MeshKey, std::uint32_t> mesh_indices_;
    std::map<GeometryDesc, std::uint32_t> geometry_indices_;
};

}  // namespace multum::gltf
