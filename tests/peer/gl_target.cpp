#include "peer/gl_target.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <cstdlib>
#include <stdexcept>

namespace multum::peer {

std::string open_llvmpipe(std::uint32_t threads) {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    // With 0 the caller does everything. Otherwise it does the geometry, beside this many rasterising threads.
    setenv("LP_NUM_THREADS", std::to_string(threads == 1 ? 0 : threads).c_str(), 1);

    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) throw std::runtime_error("Mesa's EGL did not start");
    constexpr std::array<EGLint, 3> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
    if (context == EGL_NO_CONTEXT || eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE)
        throw std::runtime_error("Mesa gave no OpenGL ES 3 context");

    const auto text = [](GLenum name) { return std::string(reinterpret_cast<const char*>(glGetString(name))); };
    const std::string driver = text(GL_RENDERER);
    if (!driver.starts_with("llvmpipe")) throw std::runtime_error("the driver is " + driver + ", not llvmpipe");
    return driver + ", " + text(GL_VERSION);
}

GlTarget::GlTarget(cli::Size size, Format format, std::uint32_t samples) : size_(size), samples_(samples) {
    glGenFramebuffers(1, &framebuffer_);
    bind();
    const auto attach = [&](GLenum attachment, GLenum storage) {
        GLuint buffer = 0;
        glGenRenderbuffers(1, &buffer);
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorage(GL_RENDERBUFFER, storage, static_cast<GLsizei>(size.width * samples),
                              static_cast<GLsizei>(size.height * samples));
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    };
    attach(GL_COLOR_ATTACHMENT0, bytes_per_pixel(format) == 2 ? GL_RGB565 : GL_RGBA8);
    attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw std::runtime_error("llvmpipe refused a target of this size");
}

void GlTarget::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, static_cast<GLsizei>(size_.width * samples_), static_cast<GLsizei>(size_.height * samples_));
}

headless::Picture GlTarget::read() const {
    bind();
    headless::Picture picture(size_.width, size_.height, Format::rgb888);
    // NOLINTNEXTLINE(misc-const-correctness): it is written through, with a postincrement
    std::byte* out = picture.target().pixels.data();
    const std::uint32_t pitch = size_.width * samples_;
    const std::uint32_t count = samples_ * samples_;
    std::vector<std::array<std::uint8_t, 4>> band(std::size_t{pitch} * samples_);
    // OpenGL counts rows from the bottom.
    for (std::uint32_t row = size_.height; row-- > 0;) {
        glReadPixels(0, static_cast<GLint>(row * samples_), static_cast<GLsizei>(pitch), static_cast<GLsizei>(samples_),
                     GL_RGBA, GL_UNSIGNED_BYTE, band.data());
        for (std::uint32_t left = 0; left < pitch; left += samples_) {
            for (std::size_t channel = 0; channel < 3; ++channel) {
                std::uint32_t sum = count / 2;
                for (std::uint32_t i = 0; i < count; ++i)
                    sum += band[((i / samples_) * pitch) + left + (i % samples_)][channel];
                *out++ = static_cast<std::byte>(sum / count);
            }
        }
    }
    if (glGetError() != GL_NO_ERROR) throw std::runtime_error("OpenGL reported an error");
    return picture;
}

}  // namespace multum::peer
