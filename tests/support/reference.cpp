#include "support/reference.hpp"

#include <algorithm>

#include <multum/convert.hpp>

namespace multum::test {
namespace {

/// Takes a point to the world if `weight` is 1, and a direction if it is 0.
Vector to_world(const source::Scene& scene, std::uint32_t index, Vector vector, double weight) {
    for (; index != none; index = scene.nodes[index].parent) {
        const source::Node& node = scene.nodes[index];
        vector = {Vector::of(node.matrix[0]).dot(vector), Vector::of(node.matrix[1]).dot(vector),
                  Vector::of(node.matrix[2]).dot(vector)};
        vector = (vector * Vector::of(node.scale)).rotated(node.rotation) + (Vector::of(node.translation) * weight);
    }
    return vector;
}

Vector to_view(const Camera& camera, const Vector& point) {
    const Vector offset = point - Vector::of(from_vec3(camera.eye));
    const auto along = [&](const Direction& axis) { return offset.dot(Vector::of(axis)) / q30_one; };
    return {along(camera.right), along(camera.up), along(camera.back)};
}

Sampler with_filter(Sampler sampler, Filter filter) {
    const bool nearest =
        filter == Filter::nearest || filter == Filter::nearest_mip || filter == Filter::nearest_mip_linear;
    return {sampler.wrap_u, sampler.wrap_v, filter, nearest ? Filter::nearest : Filter::bilinear};
}

}  // namespace

Reference::Reference(const source::Scene& scene, const Frame& frame, std::uint32_t width, std::uint32_t height)
    : frame_(frame),
      width_(width),
      height_(height),
      perspective_(frame.camera.lens.projection == Projection::perspective),
      pixel_size_(2 * from_q32(frame.camera.lens.half_height) / height),
      rows_(height) {
    for (const source::Material& material : scene.materials) {
        Paint& paint = paints_.emplace_back(Paint{material, {}});
        if (frame.filter) paint.material.sampler = with_filter(material.sampler, *frame.filter);
        if (material.image == none) continue;
        paint.texture.emplace(scene.images[material.image](), material.alpha_mode == AlphaMode::opaque);
        const double cutoff = std::ceil(255 * material.alpha_cutoff / material.colour[3]);
        if (material.alpha_mode == AlphaMode::cutout && cutoff > 0 && cutoff <= 255)
            paint.texture->keep_coverage(static_cast<int>(cutoff));
    }
    for (std::uint32_t node = 0; node < scene.nodes.size(); ++node) {
        if (scene.nodes[node].mesh == none) continue;
        for (const source::Primitive& part : scene.meshes[scene.nodes[node].mesh].primitives) add(scene, node, part);
    }
    list_by_row();
}

void Reference::add(const source::Scene& scene, std::uint32_t node, const source::Primitive& primitive) {
    const source::Geometry& geometry = scene.geometries[primitive.geometry];
    const source::Material& material = scene.materials[primitive.material];
    const Vector x = to_world(scene, node, {1, 0, 0}, 0);
    const Vector y = to_world(scene, node, {0, 1, 0}, 0);
    const Vector z = to_world(scene, node, {0, 0, 1}, 0);
    const double determinant = x.dot(y.cross(z));

    for (std::size_t first = 0; first < geometry.indices.size(); first += 3) {
        const auto position = [&](std::size_t k) {
            return Vector::of(geometry.positions[geometry.indices[first + k]]);
        };
        const Vector flat = (position(1) - position(0)).cross(position(2) - position(0));
        Triangle triangle{.corners = {}, .paint = primitive.material};
        for (std::size_t k = 0; k < 3; ++k) {
            const std::uint32_t vertex = geometry.indices[first + k];
            const Vector local = geometry.normals.empty() ? flat : Vector::of(geometry.normals[vertex]);
            // The inverse transpose.
            const Vector normal =
                (((y.cross(z) * local.x) + (z.cross(x) * local.y) + (x.cross(y) * local.z)) * (1 / determinant)).unit();
            const source::Float4 tint =
                geometry.colours.empty() ? source::Float4{1, 1, 1, 1} : geometry.colours[vertex];
            triangle.corners[k] = {to_view(frame_.camera, to_world(scene, node, position(k), 1)),
                                   geometry.uvs.empty() ? source::Float2{} : geometry.uvs[vertex],
                                   {lit(material, tint, normal), lit(material, tint, normal * -1)}};
        }
        if (determinant < 0) std::swap(triangle.corners[1], triangle.corners[2]);
        triangles_.push_back(triangle);
    }
}

/// Only saves time. A triangle that reaches behind the eye may show anywhere.
void Reference::list_by_row() {
    for (std::size_t index = 0; index < triangles_.size(); ++index) {
        double top = height_;
        double bottom = 0;
        for (const Corner& corner : triangles_[index].corners) {
            const double distance = perspective_ ? -corner.position.z : 1;
            const double row = (height_ / 2) - (corner.position.y / (distance * pixel_size_));
            top = distance > 0 ? std::min(top, row - 1) : 0;
            bottom = distance > 0 ? std::max(bottom, row + 1) : height_;
        }
        for (auto row = static_cast<int>(std::max(top, 0.0)); row < std::min(bottom, height_); ++row) {
            rows_[row].push_back(index);
        }
    }
}

Colour Reference::lit(const source::Material& material, const source::Float4& tint, const Vector& normal) const {
    const double ambient = material.unlit ? 1 : static_cast<double>(frame_.light.ambient) / unorm16_one;
    const double light = ambient + ((1 - ambient) * std::max(0.0, normal.dot(Vector::of(frame_.light.sun).unit())));
    const auto channel = [&](int c) { return srgb_encode(light * material.colour[c] * tint[c]); };
    return {channel(0), channel(1), channel(2), material.colour[3] * tint[3]};
}

Reference::Hit Reference::cast(const Triangle& triangle, double x, double y) const {
    const Vector across{(x - (width_ / 2)) * pixel_size_, ((height_ / 2) - y) * pixel_size_, 0};
    const Vector origin = perspective_ ? Vector{} : across;
    const Vector direction = Vector{0, 0, -1} + (perspective_ ? across : Vector{});
    const Vector a = triangle.corners[0].position - origin;
    const Vector b = triangle.corners[1].position - origin;
    const Vector c = triangle.corners[2].position - origin;
    // Each corner weighs as the volume between the ray and the opposite side.
    const Vector volumes{direction.dot(b.cross(c)), direction.dot(c.cross(a)), direction.dot(a.cross(b))};
    const double total = volumes.x + volumes.y + volumes.z;
    const Vector weights = volumes * (1 / total);
    return {weights.doubles(), -weights.dot({a.z, b.z, c.z}), total > 0};
}

Colour Reference::shade(const Triangle& triangle, double x, double y, double lod_nudge) const {
    const Hit hit = cast(triangle, x, y);
    Colour colour{};
    for (int k = 0; k < 3; ++k)
        add_weighted(colour, triangle.corners[k].colours[hit.from_behind ? 1 : 0], hit.weights[k]);
    const auto& [material, texture] = paints_[triangle.paint];
    if (!texture) return colour;

    const auto coordinate = [&](const Hit& place, int axis) {
        const auto& [a, b, c] = triangle.corners;
        return Vector::of(place.weights).dot({a.uv[axis], b.uv[axis], c.uv[axis]});
    };
    constexpr double step = 1e-3;  // pixels
    const auto texels_a_pixel = [&](const Hit& beside) {
        return std::hypot((coordinate(beside, 0) - coordinate(hit, 0)) * texture->width(),
                          (coordinate(beside, 1) - coordinate(hit, 1)) * texture->height()) /
               step;
    };
    const double lod =
        std::log2(std::max(texels_a_pixel(cast(triangle, x + step, y)), texels_a_pixel(cast(triangle, x, y + step))));
    const Colour texel = texture->sample(material.sampler, coordinate(hit, 0), coordinate(hit, 1), lod + lod_nudge);
    for (int c = 0; c < 4; ++c) colour[c] *= texel[c];
    return colour;
}

Colour Reference::at(double x, double y, const Nudge& nudge) const {
    const Lens& lens = frame_.camera.lens;
    const double near = from_q32(lens.near);
    const double far = perspective_ && lens.far == 0 ? INFINITY : from_q32(lens.far);
    std::vector<std::pair<double, const Triangle*>> layers;
    for (const std::size_t index : rows_[static_cast<std::size_t>(y)]) {
        const Triangle& triangle = triangles_[index];
        const Hit hit = cast(triangle, x, y);
        // With a little slack, or rounding could let a ray slip between two neighbours.
        const bool inside = std::ranges::all_of(hit.weights, [](double weight) { return weight >= -1e-12; });
        const bool faces_eye = !hit.from_behind || paints_[triangle.paint].material.two_sided;
        if (inside && faces_eye && hit.distance >= near && hit.distance <= far) {
            layers.emplace_back(hit.distance, &triangle);
        }
    }
    std::ranges::sort(layers);

    Colour sum{};
    double unfilled = 1;
    for (const auto& [distance, triangle] : layers) {
        const source::Material& material = paints_[triangle->paint].material;
        const Colour colour = shade(*triangle, x, y, nudge.lod);
        if (material.alpha_mode == AlphaMode::cutout && colour[3] + nudge.alpha < material.alpha_cutoff) continue;
        const double alpha = material.alpha_mode == AlphaMode::blend ? colour[3] : 1;
        add_weighted(sum, colour, unfilled * alpha);
        unfilled *= 1 - alpha;
        if (unfilled == 0) break;
    }
    add_weighted(sum, unpack_colour(frame_.background), unfilled);
    return sum;
}

}  // namespace multum::test
