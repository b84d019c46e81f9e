#include "bake/strokes.hpp"

#include <meshoptimizer.h>

#include "bake/cluster_writer.hpp"

namespace multum {

Tree build_stroke_tree(source::Geometry geometry, const Grid& grid, bool with_uvs, const Motion* motion) {
    meshopt_spatialSortTriangles(geometry.indices.data(), geometry.indices.data(), geometry.indices.size(),
                                 geometry.positions[0].data(), geometry.positions.size(), sizeof(source::Float3));
    const Surface surface = quantise(geometry, grid, with_uvs, motion);
    return build_tree(surface, group_in_order(surface));
}

}  // namespace multum
