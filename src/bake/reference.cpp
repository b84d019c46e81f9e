#include "bake/reference.hpp"

#include <cmath>
#include <numbers>

namespace multum {
namespace {

using source::Double3;
using source::Float3;
using source::minus;
using source::plus;
using Triangle = std::array<Double3, 3>;

constexpr std::size_t fewest_samples = 200;  // and at most twice as many

template <class Visit>
void for_each_triangle(std::span<const Float3> positions, std::span<const std::uint32_t> indices, const Visit& visit) {
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const auto corner = [&](std::size_t k) { return source::widened(positions[indices[first + k]]); };
        visit(Triangle{corner(0), corner(1), corner(2)});
    }
}

Double3 normal_of(const Triangle& t) { return source::cross(minus(t[1], t[0]), minus(t[2], t[0])); }

double distance_between(const Double3& point, const Triangle& triangle) {
    const Double3 normal = normal_of(triangle);
    bool above = true;
    double to_edges = std::numeric_limits<double>::max();
    for (std::size_t k = 0; k < 3; ++k) {
        const Double3 edge = minus(triangle[(k + 1) % 3], triangle[k]);
        const Double3 offset = minus(point, triangle[k]);
        const double along = std::clamp(source::dot(offset, edge) / std::max(source::dot(edge, edge), 1.0), 0.0, 1.0);
        to_edges = std::min(to_edges, source::length(plus(offset, edge, -along)));
        above = above && source::dot(source::cross(edge, offset), normal) > 0;
    }
    return above ? std::abs(source::dot(minus(point, triangle[0]), normal)) / source::length(normal) : to_edges;
}

/// Takes a point at every `spacing_` of area. When there are too many, it drops every other and doubles the spacing.
class AreaSampler {
public:
    void add(const Triangle& triangle) {
        for (area_ += source::length(normal_of(triangle)); next() <= area_;) {
            const double depth = std::sqrt(std::fmod(++taken_ * std::numbers::phi, 1));
            const double side = std::fmod(taken_ * std::numbers::sqrt2, 1);
            const Double3 on_base = plus(triangle[1], minus(triangle[2], triangle[1]), side);
            points.push_back(plus(triangle[0], minus(on_base, triangle[0]), depth));
            if (points.size() < 2 * fewest_samples) continue;
            for (std::size_t index = 0; index < fewest_samples; ++index) points[index] = points[(2 * index) + 1];
            points.resize(fewest_samples);
            spacing_ *= 2;
        }
    }

    std::vector<Double3> points;

private:
    [[nodiscard]] double next() const { return static_cast<double>(points.size() + 1) * spacing_; }

    double area_ = 0;
    double spacing_ = 0x1p32;
    double taken_ = 0;
};

}  // namespace

Reference::Reference(const Geometries& geometries, std::span<const PlacedGeometry> finest, const Grid& grid,
                     const Extent& frame)
    : geometries_(geometries), grid_(grid) {
    AreaSampler sampler;
    double farthest = 0;
    for (const PlacedGeometry& placed : finest) {
        const std::vector<Float3> positions = on_grid(placed);
        const std::span indices = geometries[placed.geometry].indices;
        silhouette_.add(frame, positions, indices);
        for_each_triangle(positions, indices, [&](const Triangle& triangle) {
            sampler.add(triangle);
            for (const Double3& corner : triangle) farthest = std::max(farthest, source::dot(corner, corner));
        });
    }
    radius_ = std::sqrt(farthest);
    samples_ = std::move(sampler.points);
}

std::vector<Float3> Reference::on_grid(const PlacedGeometry& placed) const {
    const double scale = std::ldexp(1, -grid_.exponent);
    std::vector<Float3> positions = geometries_[placed.geometry].positions;
    for (Float3& position : positions) {
        Double3 offset = minus(source::moved(placed.transform, source::widened(position)), grid_.centre);
        // Only a vertex that no triangle uses can lie off the grid.
        for (double& along : offset) along = std::clamp(along * scale, -0x1p29, 0x1p29);
        position = source::narrowed(offset);
    }
    return positions;
}

double Reference::distance_to(const Primitives& level) const {
    std::vector<double> nearest(samples_.size(), radius_);
    for (const source::Primitive& primitive : level) {
        const std::span indices = geometries_[primitive.geometry].indices;
        for_each_triangle(on_grid({primitive.geometry}), indices, [&](const Triangle& t) {
            const double size = std::max(source::length(minus(t[1], t[0])), source::length(minus(t[2], t[0])));
            for (std::size_t index = 0; index < samples_.size(); ++index) {
                const Double3 offset = minus(samples_[index], t[0]);
                const double reach = nearest[index] + size;
                if (source::dot(offset, offset) < reach * reach)
                    nearest[index] = std::min(nearest[index], distance_between(samples_[index], t));
            }
        });
    }
    std::ranges::sort(nearest);
    return nearest.empty() ? radius_ : nearest[nearest.size() * 19 / 20];
}

}  // namespace multum
