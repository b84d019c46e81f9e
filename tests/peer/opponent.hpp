#pragma once

#include <deque>
#include <map>
#include <tuple>

#include "deform/posed_geometry.hpp"
#include "lod/view_levels.hpp"
#include "peer/gl_materials.hpp"
#include "peer/gl_mesh.hpp"
#include "peer/gl_target.hpp"
#include "raster/back_end.hpp"

namespace multum::peer {

struct Effort {
    double milliseconds = 0;
    std::uint64_t triangles = 0;  // in the selected levels of the objects in view
};

/// Draws multum's assets through OpenGL ES, as a game would: static buffers, frustum culling, multum's own choice of
/// levels, and opaque parts from near to far.
class Opponent {
public:
    Opponent(const Assets& assets, const Light& light, cli::Size size);

    /// Vertices that skins and morph targets move are posed and uploaded outside the time.
    Effort draw(const Scene& scene, const Frame& frame, const GlTarget& target);

private:
    struct Call {
        std::tuple<AlphaMode, double, std::size_t> order;
        const GlMesh* mesh;
        std::uint32_t material;
        Uniforms uniforms;
    };

    void list_object(const Scene& scene, const Camera& camera, std::uint32_t index, Effort& effort);
    /// The level's posed parts come first in the result.
    std::span<const Part> pose(const Scene& scene, std::uint32_t deformer, std::uint32_t level);

    cli::Size size_;
    GlMaterials materials_;
    std::map<std::uint32_t, GlMesh> meshes_;  // by root
    std::vector<std::byte> memory_;
    Arena arena_;
    ViewLevels levels_;
    PosedGeometry posed_;
    std::deque<GlMesh> posed_meshes_;  // of this frame
    std::vector<Call> calls_;
};

}  // namespace multum::peer
