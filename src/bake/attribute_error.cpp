#include "bake/attribute_error.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "bake/transform.hpp"

namespace multum {
namespace {

using Indices = std::span<const std::uint32_t>;
using Vector = source::Double3;
using source::dot;

constexpr std::size_t most_samples = 4096;
constexpr int most_search_steps = 8;
/// Colour differences, in 8-bit codes: rounding explains the first, and the second counts as a wholly wrong colour.
constexpr double colour_noise = 2;
constexpr double wrong_colour = 64;

/// The triangles around each vertex.
class Fans {
public:
    Fans(Indices indices, std::size_t vertex_count) : starts_(vertex_count + 1), triangles_(indices.size()) {
        for (const std::uint32_t vertex : indices) ++starts_[vertex];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (std::uint32_t index = 0; index < indices.size(); ++index)
            triangles_[--starts_[indices[index]]] = index - (index % 3);
    }

    /// Where their indices start.
    [[nodiscard]] Indices around(std::uint32_t vertex) const {
        return Indices(triangles_).subspan(starts_[vertex], starts_[vertex + 1] - starts_[vertex]);
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> triangles_;
};

/// For each vertex, one of `coarse` that is fewest edges away, and so on the same side of every seam; or `none`.
std::vector<std::uint32_t> nearest_survivors(const Surface& surface, Indices coarse) {
    const Fans fans(surface.indices, surface.vertices.size());
    std::vector<std::uint32_t> survivors(surface.vertices.size(), none);
    std::vector<std::uint32_t> queue;
    const auto reach = [&](std::uint32_t vertex, std::uint32_t survivor) {
        if (survivors[vertex] != none) return;
        survivors[vertex] = survivor;
        queue.push_back(vertex);
    };
    for (const std::uint32_t vertex : coarse) reach(vertex, vertex);
    for (std::size_t next = 0; next < queue.size();) {
        const std::uint32_t from = queue[next++];
        for (const std::uint32_t first : fans.around(from)) {
            for (const std::uint32_t vertex : Indices(surface.indices).subspan(first, 3))
                reach(vertex, survivors[from]);
        }
    }
    return survivors;
}

Vector offset(const Vertex& from, const Vertex& to) {
    const auto along = [&](std::size_t axis) -> double { return to.position[axis] - from.position[axis]; };
    return {along(0), along(1), along(2)};
}

double distance(const Vertex& a, const Vertex& b) { return std::sqrt(dot(offset(a, b), offset(a, b))); }

/// Where a vertex falls in the plane of a coarse triangle.
struct Foot {
    Indices corners;
    Vector weights{};
    double miss = std::numeric_limits<double>::max();  // the square of about the distance from vertex to triangle
};

Foot project(const Surface& surface, const Vertex& vertex, Indices corners) {
    const Vertex& origin = surface.vertices[corners[0]];
    const Vector u = offset(origin, surface.vertices[corners[1]]);
    const Vector v = offset(origin, surface.vertices[corners[2]]);
    const Vector p = offset(origin, vertex);
    const double determinant = (dot(u, u) * dot(v, v)) - (dot(u, v) * dot(u, v));
    if (determinant <= 0) return {};
    const double s = ((dot(v, v) * dot(p, u)) - (dot(u, v) * dot(p, v))) / determinant;
    const double t = ((dot(u, u) * dot(p, v)) - (dot(u, v) * dot(p, u))) / determinant;
    const Vector inside{std::max(1 - s - t, 0.0), std::max(s, 0.0), std::max(t, 0.0)};
    const double total = inside[0] + inside[1] + inside[2];
    Vector gap{};
    for (std::size_t axis = 0; axis < 3; ++axis)
        gap[axis] = p[axis] - (((inside[1] * u[axis]) + (inside[2] * v[axis])) / total);
    return {corners, {1 - s - t, s, t}, dot(gap, gap)};
}

/// Walks from a coarse vertex toward the triangle that lies nearest to `vertex`.
Foot find_foot(const Surface& surface, Indices coarse, const Fans& fans, const Vertex& vertex, std::uint32_t start) {
    Foot best;
    Indices hubs(&start, 1);
    for (int step = 0; step < most_search_steps; ++step) {
        for (const std::uint32_t hub : hubs) {
            for (const std::uint32_t first : fans.around(hub)) {
                const Foot foot = project(surface, vertex, coarse.subspan(first, 3));
                if (foot.miss < best.miss) best = foot;
            }
        }
        if (best.corners.data() == hubs.data() || std::ranges::min(best.weights) >= 0) break;
        hubs = best.corners;
    }
    return best;
}

double shift_at(const Surface& surface, const Vertex& vertex, const Foot& foot) {
    const auto corner = [&](std::size_t index) -> const Vertex& { return surface.vertices[foot.corners[index % 3]]; };
    const auto difference = [&](auto attribute, std::size_t channel) {
        const auto value = [&](const Vertex& of) -> double { return (of.*attribute)[channel]; };
        return std::abs(dot(foot.weights, {value(corner(0)), value(corner(1)), value(corner(2))}) - value(vertex));
    };
    double perimeter = 0;
    double uv_perimeter = 1;
    double reach = std::numeric_limits<double>::max();  // nothing shifts farther than to a corner
    for (std::size_t index = 0; index < 3; ++index) {
        const auto uv_side = [&](std::size_t axis) {
            return static_cast<double>(corner(index).uv[axis]) - corner(index + 1).uv[axis];
        };
        perimeter += distance(corner(index), corner(index + 1));
        uv_perimeter += std::hypot(uv_side(0), uv_side(1));
        reach = std::min(reach, distance(vertex, corner(index)));
    }
    const double uv_shift =
        std::hypot(difference(&Vertex::uv, 0), difference(&Vertex::uv, 1)) * perimeter / uv_perimeter;
    double colour_change = 0;
    for (std::size_t channel = 0; channel < 4; ++channel)
        colour_change = std::max(colour_change, difference(&Vertex::colour, channel));
    return std::min(std::max(uv_shift, reach * (colour_change - colour_noise) / wrong_colour), reach);
}

}  // namespace

double attribute_error(const Surface& surface, Indices coarse) {
    if (!surface.has_uvs && !surface.has_colours) return 0;
    const std::vector<std::uint32_t> survivors = nearest_survivors(surface, coarse);
    const Fans fans(coarse, surface.vertices.size());
    // Texture coordinates vary smoothly, so a sample serves; one vertex alone can hold a colour.
    const std::size_t stride = surface.has_colours ? 1 : (survivors.size() / most_samples) | 1;
    double sum = 0;
    double samples = 0;
    for (std::size_t index = 0; index < survivors.size(); index += stride, ++samples) {
        if (survivors[index] == none || survivors[index] == index) continue;
        const Foot foot = find_foot(surface, coarse, fans, surface.vertices[index], survivors[index]);
        if (!foot.corners.empty()) sum += std::pow(shift_at(surface, surface.vertices[index], foot), 2);
    }
    return std::sqrt(sum / samples);
}

}  // namespace multum
