#pragma once

#include <GLES3/gl3.h>

#include <map>
#include <string>
#include <vector>

#include <multum/renderer.hpp>

namespace multum::peer {

/// What differs between draws of one material. Matrices are stored row by row.
struct Uniforms {
    std::array<std::array<float, 4>, 4> clip_from_mesh;
    std::array<std::array<float, 3>, 3> normal_to_world;
    bool mirrored;
};

/// The look of docs/shading.md for the sun, on multum's own mip chains. Each kind of material has a program that
/// does only what it needs.
class GlMaterials {
public:
    GlMaterials(const Assets& assets, const Light& light);

    /// Changes only the state that differs from the last call's.
    void use(std::uint32_t material, const Uniforms& uniforms);
    /// After other code has changed OpenGL's state.
    void forget_state() { current_ = none; }

private:
    struct Program {
        GLuint name;
        GLint clip_from_mesh;
        GLint normal_to_world;
        GLint base_colour;
        GLint emission;
        GLint cutoff;
    };
    struct Look {
        const Program* program;
        GLuint sampler;
    };

    const Program& program_for(const Material& material, const Light& light);
    void switch_to(std::uint32_t index);

    std::span<const Material> materials_;
    std::map<std::string, Program> programs_;  // by their definitions
    std::vector<GLuint> textures_;
    std::vector<Look> looks_;  // by material
    std::uint32_t current_ = none;
};

}  // namespace multum::peer
