#pragma once

#include <GLES3/gl3.h>

#include "bake/bake.hpp"

namespace multum::peer {

/// A part's triangles in static buffers: welded across clusters, and ordered for the vertex cache.
/// Attributes 0 to 3 are the position in mesh coordinates, the normal, the texture coordinates and the linear colour.
class GlMesh {
public:
    /// Of `tables`, only the clusters and branches are read.
    GlMesh(const BakedAssets& tables, TreeLink root);
    ~GlMesh();
    GlMesh(const GlMesh&) = delete;
    GlMesh& operator=(const GlMesh&) = delete;

    void draw() const;

private:
    GLuint array_ = 0;
    std::array<GLuint, 2> buffers_{};
    GLsizei index_count_ = 0;
};

}  // namespace multum::peer
