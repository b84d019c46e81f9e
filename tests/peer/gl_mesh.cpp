#include "peer/gl_mesh.hpp"

#include <meshoptimizer.h>

#include "unit/baked_geometry.hpp"

namespace multum::peer {
namespace {

/// llvmpipe fetches floats fastest.
struct GlVertex {
    std::array<float, 3> position;
    std::array<float, 3> normal;
    std::array<float, 2> uv;
    std::array<float, 4> colour;
};

GlVertex to_vertex(const baked::Corner& corner) {
    GlVertex vertex{};
    for (std::size_t i = 0; i < 3; ++i) {
        vertex.position[i] = static_cast<float>(corner.position[i]);
        vertex.normal[i] = static_cast<float>(corner.normal[i]);
        vertex.colour[i] = static_cast<float>(corner.colour[i] * corner.colour[i]) / (255 * 255);
    }
    vertex.uv = {static_cast<float>(corner.uv[0]), static_cast<float>(corner.uv[1])};
    vertex.colour[3] = static_cast<float>(corner.colour[3]) / 255;
    return vertex;
}

template <class T>
void fill_buffer(GLenum kind, GLuint buffer, const std::vector<T>& entries) {
    glBindBuffer(kind, buffer);
    glBufferData(kind, static_cast<GLsizeiptr>(entries.size() * sizeof(T)), entries.data(), GL_STATIC_DRAW);
}

}  // namespace

GlMesh::GlMesh(const BakedAssets& tables, TreeLink root) {
    std::vector<GlVertex> corners;
    for (const baked::Triangle& triangle : baked::triangles(tables, root)) {
        for (const baked::Corner& corner : triangle) corners.push_back(to_vertex(corner));
    }
    const std::size_t count = corners.size();
    std::vector<unsigned> indices(count);
    std::vector<GlVertex> vertices(
        meshopt_generateVertexRemap(indices.data(), nullptr, count, corners.data(), count, sizeof(GlVertex)));
    meshopt_remapVertexBuffer(vertices.data(), corners.data(), count, sizeof(GlVertex), indices.data());
    meshopt_optimizeVertexCache(indices.data(), indices.data(), count, vertices.size());
    meshopt_optimizeVertexFetch(vertices.data(), indices.data(), count, vertices.data(), vertices.size(),
                                sizeof(GlVertex));

    index_count_ = static_cast<GLsizei>(count);
    glGenVertexArrays(1, &array_);
    glBindVertexArray(array_);
    glGenBuffers(2, buffers_.data());
    fill_buffer(GL_ARRAY_BUFFER, buffers_[0], vertices);
    fill_buffer(GL_ELEMENT_ARRAY_BUFFER, buffers_[1], indices);
    const auto describe = [](GLuint attribute, GLint floats, std::size_t offset) {
        glEnableVertexAttribArray(attribute);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
        glVertexAttribPointer(attribute, floats, GL_FLOAT, GL_FALSE, sizeof(GlVertex), reinterpret_cast<void*>(offset));
    };
    describe(0, 3, offsetof(GlVertex, position));
    describe(1, 3, offsetof(GlVertex, normal));
    describe(2, 2, offsetof(GlVertex, uv));
    describe(3, 4, offsetof(GlVertex, colour));
}

GlMesh::~GlMesh() {
    glDeleteVertexArrays(1, &array_);
    glDeleteBuffers(2, buffers_.data());
}

void GlMesh::draw() const {
    glBindVertexArray(array_);
    glDrawElements(GL_TRIANGLES, index_count_, GL_UNSIGNED_INT, nullptr);
}

}  // namespace multum::peer
