// A slow renderer in double precision that casts a ray through each point of the picture. It needs no clipping,
// snapping, fill rule or depth buffer, and shares no code with the baker or the renderer.
#pragma once

#include <multum/renderer.hpp>

#include "support/reference_texture.hpp"
#include "support/space.hpp"

namespace multum::test {

/// Draws the rest pose at full detail, without the overlay. Blended surfaces are ordered at each pixel.
class Reference {
public:
    Reference(const source::Scene& scene, const Frame& frame, std::uint32_t width, std::uint32_t height);

    /// A small error to allow for.
    struct Nudge {
        double lod = 0;
        double alpha = 0;  // in the cut-out test
    };

    /// The colour at a point of the picture; the first pixel's centre is (0.5, 0.5).
    [[nodiscard]] Colour at(double x, double y, const Nudge& nudge) const;

private:
    struct Paint {
        source::Material material;
        std::optional<ReferenceTexture> texture;
    };

    struct Corner {
        Vector position;  // x right, y up and z back from the eye
        source::Float2 uv;
        std::array<Colour, 2> colours;  // sRGB-encoded; front, then back
    };

    struct Triangle {
        std::array<Corner, 3> corners;  // counter-clockwise from the front
        std::size_t paint;
    };

    /// Where a ray meets a triangle's plane.
    struct Hit {
        std::array<double, 3> weights;
        double distance;  // along the view axis
        bool from_behind;
    };

    void add(const source::Scene& scene, std::uint32_t node, const source::Primitive& primitive);
    void list_by_row();
    [[nodiscard]] Colour lit(const source::Material& material, const source::Float4& tint, const Vector& normal) const;
    [[nodiscard]] Hit cast(const Triangle& triangle, double x, double y) const;
    [[nodiscard]] Colour shade(const Triangle& triangle, double x, double y, double lod_nudge) const;

    Frame frame_;
    double width_;
    double height_;
    bool perspective_;
    double pixel_size_;  // at distance 1, for perspective
    std::vector<Paint> paints_;
    std::vector<Triangle> triangles_;
    std::vector<std::vector<std::size_t>> rows_;  // the triangles that may show in each
};

}  // namespace multum::test
