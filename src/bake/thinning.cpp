// After Cook, Halstead, Planck and Ryu, "Stochastic simplification of aggregate detail", 2007.
#include "bake/thinning.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include "bake/extent.hpp"
#include "bake/topology.hpp"

namespace multum {
namespace {

constexpr int smallness = 8;            // a small piece spans at most this fraction of the surface
constexpr double farthest_partner = 4;  // in sizes of the larger piece
constexpr int grid_bits = 6;            // grown pieces stay on the finest grid

/// Triangles that hang together by position.
struct Piece {
    Extent extent;
    /// Each edge adds a hash of its ends, and the same edge reversed takes it away: 0 for a closed piece.
    std::uint64_t open_edges = 0;
    double growth = 1;  // 0: dropped
};

struct Pieces {
    std::vector<Piece> list;
    std::vector<std::uint32_t> of_vertex;
};

std::uint64_t edge_hash(std::uint64_t from, std::uint64_t to) {
    const std::uint64_t mixed = ((from << 32) | to) * 0x9e3779b97f4a7c15;
    return (mixed ^ (mixed >> 29)) * 0xbf58476d1ce4e5b9;
}

Pieces find_pieces(const Surface& surface) {
    const std::vector<std::uint32_t> firsts = first_in_place(surface);
    std::vector<std::uint32_t> leaders = firsts;
    const auto leader = [&leaders](std::uint32_t vertex) {
        while (leaders[vertex] != vertex) vertex = leaders[vertex] = leaders[leaders[vertex]];
        return vertex;
    };
    const auto following = [&](std::size_t index) { return surface.indices[index % 3 == 2 ? index - 2 : index + 1]; };
    for (std::size_t index = 0; index < surface.indices.size(); ++index) {
        const std::uint32_t joined = leader(surface.indices[index]);
        leaders[leader(following(index))] = joined;
    }
    Pieces pieces{{}, std::vector<std::uint32_t>(firsts.size(), none)};
    for (std::size_t index = 0; index < surface.indices.size(); ++index) {
        const std::uint32_t vertex = surface.indices[index];
        std::uint32_t& number = pieces.of_vertex[leader(vertex)];
        if (number == none) {
            number = static_cast<std::uint32_t>(pieces.list.size());
            pieces.list.emplace_back();
        }
        pieces.of_vertex[vertex] = number;
        Piece& piece = pieces.list[number];
        piece.extent.include(surface.vertices[vertex].position);
        const std::uint32_t next = firsts[following(index)];
        piece.open_edges += edge_hash(firsts[vertex], next) - edge_hash(next, firsts[vertex]);
    }
    return pieces;
}

/// Pairs neighbours by halving space. Returns the farthest that a dropped piece lay from the one that replaces it.
double merge_pairs(std::span<Located> places, std::span<Piece> pieces, double share) {
    if (places.size() < 2) return 0;
    if (places.size() > 2) {
        const std::size_t count = (places.size() + 2) / 4 * 2;
        bisect(places, count);
        return std::max(merge_pairs(places.first(count), pieces, share),
                        merge_pairs(places.subspan(count), pieces, share));
    }
    const auto size = [&](const Located& place) {
        return static_cast<double>(pieces[place.index].extent.longest_side());
    };
    const auto [small, large] = std::ranges::minmax(
        places[0], places[1], {}, [&](const Located& place) { return std::pair(size(place), place.index); });
    const double distance = std::hypot(small.centre[0] - large.centre[0], small.centre[1] - large.centre[1],
                                       small.centre[2] - large.centre[2]);
    const bool spared = std::fmod(small.index * std::numbers::phi, 1) < (2 * share) - 1;
    if (spared || distance > farthest_partner * size(large)) return 0;
    pieces[small.index].growth = 0;
    pieces[large.index].growth = std::hypot(1, size(small) / size(large));
    return std::max(distance, size(large) / 2);
}

}  // namespace

Version thin_out(const Surface& surface, bool loose, double share) {
    Pieces pieces = find_pieces(surface);
    const Extent whole = extent_of(surface, 0, surface.triangle_count());
    std::vector<Located> small;
    for (std::uint32_t index = 0; index < pieces.list.size(); ++index) {
        const Piece& piece = pieces.list[index];
        if ((loose || piece.open_edges == 0) && piece.extent.longest_side() <= whole.longest_side() / smallness) {
            small.push_back({piece.extent.centre(), index});
        }
    }
    Version step{surface, merge_pairs(small, pieces.list, share)};
    for (std::size_t index = 0; index < surface.vertices.size(); ++index) {
        const Piece& piece = pieces.list[pieces.of_vertex[index]];
        if (piece.growth == 1) continue;
        if (piece.growth == 0) step.surface.vertices[index].binding = 0;  // so that it collapses in every pose
        const Point centre = piece.extent.centre();
        Point& position = step.surface.vertices[index].position;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto grown =
                static_cast<std::int32_t>(centre[axis] + ((position[axis] - centre[axis]) * piece.growth));
            position[axis] = std::clamp(grown >> grid_bits << grid_bits, whole.low[axis], whole.high[axis]);
        }
    }
    drop_collapsed_triangles(step.surface);
    weld(step.surface);
    return step;
}

}  // namespace multum
