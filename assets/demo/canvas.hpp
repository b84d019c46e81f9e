// Painting images.
#pragma once

#include <functional>

#include "bake/source.hpp"
#include "demo/vec.hpp"

namespace multum::demo {

struct Size {
    int width = 0;
    int height = 0;
};

struct Paint {
    Colour colour;
    float alpha = 1;
};

/// Gives the paint at a texture coordinate; (0, 0) is the top left corner. It runs later, on any thread, so it must
/// own what it captures.
using Painter = std::function<Paint(float u, float v)>;

source::Image paint(Size size, const Painter& painter);

/// A pointed oval, in texture coordinates.
struct Dab {
    float u = 0;
    float v = 0;
    float turns = 0;
    float half_length = 0;
    float half_width = 0;
    Colour colour;
};

/// Draws an opaque dab on a square image, wrapping around its edges.
void stamp(source::Image& image, const Dab& dab);

}  // namespace multum::demo
