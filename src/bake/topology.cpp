#include "bake/topology.hpp"

#include <meshoptimizer.h>

#include "bake/cone.hpp"
#include "bake/extent.hpp"

namespace multum {
namespace {

class PatchCutter {
public:
    PatchCutter(const Surface& surface, const std::function<void(Patch)>& visit)
        : surface_(surface), visit_(visit), numbers_(surface.vertices.size(), none) {}

    void cut(std::span<Located> triangles, std::size_t most) {
        if (triangles.size() <= most) {
            std::ranges::sort(triangles, {}, &Located::index);
            visit_(gather(triangles));
            return;
        }
        const std::size_t half = triangles.size() / 2;
        bisect(triangles, half);
        cut(triangles.first(half), most);
        cut(triangles.subspan(half), most);
    }

private:
    Patch gather(std::span<const Located> triangles) {
        Patch patch{{{}, {}, surface_.has_uvs, surface_.has_colours, surface_.uv_coarseness, surface_.motion}, {}};
        patch.surface.indices.reserve(3 * triangles.size());
        for (const Located& triangle : triangles) {
            for (const std::uint32_t vertex : std::span(surface_.indices).subspan(std::size_t{3} * triangle.index, 3)) {
                if (numbers_[vertex] == none) {
                    numbers_[vertex] = static_cast<std::uint32_t>(patch.origins.size());
                    patch.origins.push_back(vertex);
                    patch.surface.vertices.push_back(surface_.vertices[vertex]);
                }
                patch.surface.indices.push_back(numbers_[vertex]);
            }
        }
        for (const std::uint32_t vertex : patch.origins) numbers_[vertex] = none;
        return patch;
    }

    const Surface& surface_;
    const std::function<void(Patch)>& visit_;
    std::vector<std::uint32_t> numbers_;
};

}  // namespace

Surface welded(const Surface& surface, std::vector<std::uint32_t> indices) {
    const std::vector<Vertex>& from = surface.vertices;
    std::vector<Vertex> vertices;
    if (!indices.empty()) {
        std::vector<std::uint32_t> numbers(from.size());
        vertices.resize(meshopt_generateVertexRemap(numbers.data(), indices.data(), indices.size(), from.data(),
                                                    from.size(), sizeof(Vertex)));
        meshopt_remapVertexBuffer(vertices.data(), from.data(), from.size(), sizeof(Vertex), numbers.data());
        for (std::uint32_t& index : indices) index = numbers[index];
    }
    return {std::move(vertices), std::move(indices),    surface.has_uvs,
            surface.has_colours, surface.uv_coarseness, surface.motion};
}

void drop_collapsed_triangles(Surface& surface) {
    std::size_t kept = 0;
    for (std::size_t first = 0; first < surface.indices.size(); first += 3) {
        const auto place = [&](std::size_t corner) {
            return std::pair(surface.corner(first + corner).position, surface.corner(first + corner).binding);
        };
        if (place(0) == place(1) || place(1) == place(2) || place(2) == place(0)) continue;
        for (std::size_t corner = 0; corner < 3; ++corner) surface.indices[kept++] = surface.indices[first + corner];
    }
    surface.indices.resize(kept);
}

std::vector<std::uint32_t> first_in_place(const Surface& surface) {
    std::vector<std::uint32_t> shadow(surface.indices.size());
    meshopt_generateShadowIndexBuffer(shadow.data(), surface.indices.data(), shadow.size(), surface.vertices.data(),
                                      surface.vertices.size(), sizeof(Point), sizeof(Vertex));
    std::vector<std::uint32_t> firsts(surface.vertices.size());
    for (std::size_t index = 0; index < shadow.size(); ++index) firsts[surface.indices[index]] = shadow[index];
    return firsts;
}

void fill_missing_normals(Surface& surface) {
    const auto missing = [](const Vertex& vertex) { return vertex.normal == decltype(vertex.normal){}; };
    const auto corners =
        std::ranges::count_if(surface.indices, [&](std::uint32_t index) { return missing(surface.vertices[index]); });
    if (corners == 0) return;
    surface.vertices.reserve(surface.vertices.size() + static_cast<std::size_t>(corners));
    for (std::size_t first = 0; first < surface.indices.size(); first += 3) {
        const auto [x, y, z] = in_127ths(face_normal(surface, first));
        for (std::uint32_t& index : std::span(surface.indices).subspan(first, 3)) {
            Vertex vertex = surface.vertices[index];
            if (!missing(vertex)) continue;
            vertex.normal = {x, y, z, 0};
            if (missing(vertex)) vertex.normal = Vertex{}.normal;
            vertex.normal[3] = surface.motion != nullptr ? 1 : 0;
            index = static_cast<std::uint32_t>(surface.vertices.size());
            surface.vertices.push_back(vertex);
        }
    }
    // Triangles that lie in one plane at rest may not in a pose.
    if (surface.motion == nullptr) weld(surface);
}

std::vector<std::array<float, 3>> float_positions(const Surface& surface) {
    std::vector<std::array<float, 3>> positions(surface.vertices.size());
    std::ranges::transform(surface.vertices, positions.begin(), [](const Vertex& vertex) {
        const auto [x, y, z] = vertex.position;
        return std::array{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
    });
    return positions;
}

void for_each_patch(const Surface& surface, std::size_t most_triangles, const std::function<void(Patch)>& visit) {
    std::vector<Located> triangles(surface.triangle_count());
    for (std::uint32_t index = 0; index < triangles.size(); ++index) {
        triangles[index] = {extent_of(surface, index, index + 1).centre(), index};
    }
    PatchCutter(surface, visit).cut(triangles, most_triangles);
}

}  // namespace multum
