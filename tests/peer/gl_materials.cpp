#include "peer/gl_materials.hpp"

#include <stdexcept>

#include <multum/convert.hpp>

#include "texture/mip_layout.hpp"

namespace multum::peer {
namespace {

constexpr const char* vertex_shader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 colour;
uniform mat4 clip_from_mesh;
uniform mat3 normal_to_world;
uniform vec4 base_colour;
uniform vec4 sun;  // w is the ambient light
out vec4 front;
#if LIT_ON_BOTH_SIDES
out vec3 back;
#endif
#if TEXTURED || EMISSION_TEXTURED
out vec2 place;
#endif

vec3 shade(vec3 albedo, float facing) {
    vec3 c = LIT == 1 ? albedo * mix(sun.w, 1.0, max(facing, 0.0)) : albedo;
    return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308)));
}

void main() {
    gl_Position = clip_from_mesh * vec4(position, 1.0);
    vec4 albedo = base_colour * colour;
    float facing = dot(normalize(normal_to_world * normal), sun.xyz);
    front = vec4(shade(albedo.rgb, facing), albedo.a);
#if LIT_ON_BOTH_SIDES
    back = shade(albedo.rgb, -facing);
#endif
#if TEXTURED || EMISSION_TEXTURED
    place = uv;
#endif
})";

constexpr const char* fragment_shader = R"(
precision highp float;
uniform sampler2D image;
uniform sampler2D emission_image;
uniform vec3 emission;
uniform float cutoff;
in vec4 front;
#if LIT_ON_BOTH_SIDES
in vec3 back;
#endif
#if TEXTURED || EMISSION_TEXTURED
in vec2 place;
#endif
out vec4 result;

void main() {
    result = front;
#if LIT_ON_BOTH_SIDES
    if (!gl_FrontFacing) result.rgb = back;
#endif
#if TEXTURED
    result *= texture(image, place);
#endif
#if CUT_OUT
    if (result.a < cutoff) discard;
#endif
#if EMISSION_TEXTURED
    result.rgb = mix(result.rgb, vec3(1.0), emission * texture(emission_image, place).rgb);
#elif EMITS
    result.rgb = mix(result.rgb, vec3(1.0), emission);
#endif
})";

float from_unorm(Unorm16 value) { return static_cast<float>(value) / unorm16_one; }

float to_srgb(Unorm16 linear) {
    const float value = from_unorm(linear);
    return value < 0.0031308F ? 12.92F * value : (1.055F * std::pow(value, 1 / 2.4F)) - 0.055F;
}

GLuint link_program(const std::string& definitions) {
    const GLuint program = glCreateProgram();
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        const std::array text{"#version 300 es\n", definitions.c_str(),
                              stage == GL_VERTEX_SHADER ? vertex_shader : fragment_shader};
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, text.size(), text.data(), nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) throw std::runtime_error("the shaders did not link with:\n" + definitions);
    return program;
}

GLuint upload_chain(const Assets& assets, const Texture& texture) {
    if (texture.format != TexelFormat::argb8888) throw std::runtime_error("the pack's texels must be argb8888");
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    const auto levels = static_cast<GLint>(mip_level_count(texture));
    glTexStorage2D(GL_TEXTURE_2D, levels, GL_RGBA8, texture.width, texture.height);
    MipLevel level = finest_level(texture);
    for (GLint index = 0; index < levels; ++index, level = level.next()) {
        std::vector<std::uint32_t> abgr;
        for (std::uint32_t row = 1; row <= level.height; ++row) {
            for (const Argb argb : assets.texels.subspan(level.first_texel + (row * level.pitch) + 1, level.width))
                abgr.push_back((argb & 0xff00ff00) | ((argb & 0xff) << 16) | ((argb >> 16) & 0xff));
        }
        glTexSubImage2D(GL_TEXTURE_2D, index, 0, 0, static_cast<GLsizei>(level.width),
                        static_cast<GLsizei>(level.height), GL_RGBA, GL_UNSIGNED_BYTE, abgr.data());
    }
    return name;
}

GLuint make_sampler(const Sampler& sampler) {
    constexpr std::array wraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    constexpr std::array filters{GL_NEAREST,
                                 GL_LINEAR,
                                 GL_NEAREST_MIPMAP_NEAREST,
                                 GL_LINEAR_MIPMAP_NEAREST,
                                 GL_NEAREST_MIPMAP_LINEAR,
                                 GL_LINEAR_MIPMAP_LINEAR};
    GLuint name = 0;
    glGenSamplers(1, &name);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_S, wraps[static_cast<std::size_t>(sampler.wrap_u)]);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_T, wraps[static_cast<std::size_t>(sampler.wrap_v)]);
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, filters[static_cast<std::size_t>(sampler.minify)]);
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, filters[static_cast<std::size_t>(sampler.magnify)]);
    return name;
}

}  // namespace

GlMaterials::GlMaterials(const Assets& assets, const Light& light) : materials_(assets.materials) {
    for (const Texture& texture : assets.textures) textures_.push_back(upload_chain(assets, texture));
    for (const Material& material : materials_)
        looks_.push_back({&program_for(material, light), make_sampler(material.sampler)});
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

const GlMaterials::Program& GlMaterials::program_for(const Material& material, const Light& light) {
    std::string definitions;
    const auto define = [&](const std::string& name, bool value) {
        definitions += "#define " + name + (value ? " 1\n" : " 0\n");
    };
    const bool emits = material.emission != std::array<Unorm16, 3>{};
    define("LIT", !material.unlit);
    define("LIT_ON_BOTH_SIDES", !material.unlit && material.two_sided);
    define("TEXTURED", material.texture != none);
    define("CUT_OUT", material.alpha_mode == AlphaMode::cutout);
    define("EMITS", emits);
    define("EMISSION_TEXTURED", emits && material.emission_texture != none);
    if (programs_.contains(definitions)) return programs_[definitions];

    const GLuint name = link_program(definitions);
    const auto uniform = [name](const char* variable) { return glGetUniformLocation(name, variable); };
    const Direction sun = to_direction({from_q30(light.sun[0]), from_q30(light.sun[1]), from_q30(light.sun[2])});
    const auto along = [&](std::size_t axis) { return static_cast<float>(from_q30(sun[axis])); };
    glUseProgram(name);
    glUniform4f(uniform("sun"), along(0), along(1), along(2), from_unorm(light.ambient));
    glUniform1i(uniform("emission_image"), 1);
    return programs_[definitions] = {name,
                                     uniform("clip_from_mesh"),
                                     uniform("normal_to_world"),
                                     uniform("base_colour"),
                                     uniform("emission"),
                                     uniform("cutoff")};
}

void GlMaterials::switch_to(std::uint32_t index) {
    current_ = index;
    const Material& material = materials_[index];
    const Program& program = *looks_[index].program;
    glUseProgram(program.name);
    const auto [red, green, blue, alpha] = material.colour;
    glUniform4f(program.base_colour, from_unorm(red), from_unorm(green), from_unorm(blue), from_unorm(alpha));
    glUniform3f(program.emission, to_srgb(material.emission[0]), to_srgb(material.emission[1]),
                to_srgb(material.emission[2]));
    glUniform1f(program.cutoff, (static_cast<float>(material.alpha_cutoff) - 0.5F) / 255);
    const auto bind = [&](GLuint unit, std::uint32_t texture) {
        if (texture == none) return;
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, textures_[texture]);
        glBindSampler(unit, looks_[index].sampler);
    };
    bind(0, material.texture);
    bind(1, material.emission_texture);
    const bool blended = material.alpha_mode == AlphaMode::blend;
    (material.two_sided ? glDisable : glEnable)(GL_CULL_FACE);
    (blended ? glEnable : glDisable)(GL_BLEND);
    glDepthMask(blended ? GL_FALSE : GL_TRUE);
}

void GlMaterials::use(std::uint32_t material, const Uniforms& uniforms) {
    if (material != current_) switch_to(material);
    const Program& program = *looks_[material].program;
    glUniformMatrix4fv(program.clip_from_mesh, 1, GL_TRUE, uniforms.clip_from_mesh[0].data());
    glUniformMatrix3fv(program.normal_to_world, 1, GL_TRUE, uniforms.normal_to_world[0].data());
    glFrontFace(uniforms.mirrored ? GL_CW : GL_CCW);
}

}  // namespace multum::peer
