#pragma once

#include <GLES3/gl3.h>

#include <string>

#include "cli/options.hpp"
#include "headless/picture.hpp"

namespace multum::peer {

/// Makes an OpenGL ES 3 context on llvmpipe current for the rest of the process, and returns Mesa's name for it.
std::string open_llvmpipe(std::uint32_t threads);

/// Colour and depth buffers.
class GlTarget {
public:
    /// `samples` is the number each way for one pixel of `size`. Any format of two bytes counts as RGB565.
    GlTarget(cli::Size size, Format format, std::uint32_t samples = 1);

    void bind() const;
    /// With each pixel's samples averaged.
    [[nodiscard]] headless::Picture read() const;

private:
    cli::Size size_;
    std::uint32_t samples_;
    GLuint framebuffer_ = 0;
};

}  // namespace multum::peer
