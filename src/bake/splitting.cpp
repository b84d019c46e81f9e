// A camera can stand on a terrain, near one part and far from the rest. Pieces keep their borders in every level and
// share the whole's grid and node, so the vertices that they share project to the same subpixel.
#include "bake/drafts.hpp"
#include "bake/tables.hpp"

namespace multum {
namespace {

using source::Double3;

constexpr std::size_t fewest_triangles = 1 << 15;  // in a mesh that is split
/// A piece's border holds about a twentieth of its triangles, which is as far as it can coarsen.
constexpr std::size_t piece_triangles = 1 << 13;
constexpr std::size_t most_pieces = 256;

/// How much of its area faces one way, at least, in a sheet. In a closed object nothing does.
constexpr double sheet_share = 0.7;
/// How many times wider than thick a slab, such as a town or a terrain with sides, is at least.
constexpr double slab_ratio = 6;

struct Triangles {
    std::vector<Located> places;
    std::vector<std::uint32_t> ends;  // of each primitive's numbers
};

std::array<Double3, 3> corners(const source::Geometry& geometry, std::size_t first) {
    const auto corner = [&](std::size_t k) { return source::widened(geometry.positions[geometry.indices[first + k]]); };
    return {corner(0), corner(1), corner(2)};
}

bool is_wide(const Geometries& geometries, const Primitives& primitives, const Survey& box) {
    Double3 sides = source::minus(box.high, box.low);
    std::ranges::sort(sides);
    if (sides[1] > slab_ratio * sides[0]) return true;
    Double3 facing{};
    double area = 0;
    for (const source::Primitive& primitive : primitives) {
        const source::Geometry& geometry = geometries[primitive.geometry];
        for (std::size_t first = 0; first < geometry.indices.size(); first += 3) {
            const auto [a, b, c] = corners(geometry, first);
            const Double3 normal = source::cross(source::minus(b, a), source::minus(c, a));
            facing = source::plus(facing, normal);
            area += source::length(normal);
        }
    }
    return source::length(facing) > sheet_share * area;
}

Triangles locate(const Geometries& geometries, const Primitives& primitives, const Survey& box) {
    const double scale = 0x1p28 / box.longest_side();
    Triangles all;
    all.places.reserve(checked_size(box.triangles, "triangles in a mesh"));
    for (const source::Primitive& primitive : primitives) {
        const source::Geometry& geometry = geometries[primitive.geometry];
        for (std::size_t first = 0; first < geometry.indices.size(); first += 3) {
            Located& place = all.places.emplace_back(Located{{}, static_cast<std::uint32_t>(all.places.size())});
            const auto [a, b, c] = corners(geometry, first);
            // The middle of the box, so that both halves of a square go to one piece.
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const auto [low, high] = std::minmax({a[axis], b[axis], c[axis]});
                place.centre[axis] = static_cast<std::int32_t>((((low + high) / 2) - box.low[axis]) * scale);
            }
        }
        all.ends.push_back(static_cast<std::uint32_t>(all.places.size()));
    }
    return all;
}

template <class Value>
std::vector<Value> picked(const std::vector<Value>& values, std::span<const std::uint32_t> rows) {
    std::vector<Value> result(values.empty() ? 0 : rows.size());
    for (std::size_t index = 0; index < result.size(); ++index) result[index] = values[rows[index]];
    return result;
}

/// `base` is the number of the geometry's first triangle.
source::Geometry cut_out(const source::Geometry& from, std::span<const Located> triangles, std::uint32_t base) {
    std::vector<std::uint32_t> indices;
    for (const Located& triangle : triangles) {
        const std::span three = std::span(from.indices).subspan(std::size_t{3} * (triangle.index - base), 3);
        indices.insert(indices.end(), three.begin(), three.end());
    }
    const std::vector<std::uint32_t> rows = source::renumber_used(indices);
    return {picked(from.positions, rows), picked(from.normals, rows), picked(from.uvs, rows),
            picked(from.colours, rows), std::move(indices)};
}

void add_pieces(Drafts& drafts, std::uint32_t whole, const Triangles& all, std::span<Located> places) {
    if (places.size() > std::max(piece_triangles, (all.places.size() / most_pieces) + 1)) {
        const std::size_t half = places.size() / 2;
        bisect(places, half);
        add_pieces(drafts, whole, all, places.first(half));
        add_pieces(drafts, whole, all, places.subspan(half));
        return;
    }
    std::ranges::sort(places, {}, &Located::index);
    Primitives cut;
    while (!places.empty()) {
        const std::size_t number = std::ranges::upper_bound(all.ends, places[0].index) - all.ends.begin();
        const std::size_t count =
            std::ranges::lower_bound(places, all.ends[number], {}, &Located::index) - places.begin();
        const auto [geometry, material] = drafts.meshes[whole].levels[0][number];
        const std::uint32_t base = number == 0 ? 0 : all.ends[number - 1];
        cut.push_back(
            {drafts.geometries.add(cut_out(drafts.geometries[geometry], places.first(count), base)), material});
        places = places.subspan(count);
    }
    drafts.meshes.push_back({drafts.meshes[whole].name, Draft::Kind::piece, {std::move(cut)}, {}, {}, whole});
}

void split_if_wide(Drafts& drafts, std::uint32_t index) {
    Draft& draft = drafts.meshes[index];
    if (draft.kind != Draft::Kind::plain || draft.deformed) return;
    const Primitives& primitives = draft.levels[0];
    Survey box;
    for (const source::Primitive& primitive : primitives) box.include(drafts.geometries.survey(primitive.geometry));
    if (box.triangles < fewest_triangles || !is_wide(drafts.geometries, primitives, box)) return;
    draft.kind = Draft::Kind::split;
    for (const source::Primitive& primitive : primitives) draft.finest.push_back({primitive.geometry});
    Triangles all = locate(drafts.geometries, primitives, box);
    add_pieces(drafts, index, all, all.places);
}

}  // namespace

void split_wide_meshes(Drafts& drafts) {
    std::vector<std::uint32_t> first_pieces;
    const auto count = static_cast<std::uint32_t>(drafts.meshes.size());
    for (std::uint32_t index = 0; index <= count; ++index) {
        first_pieces.push_back(checked_size(drafts.meshes.size(), "meshes"));
        if (index < count) split_if_wide(drafts, index);
    }
    const std::uint32_t objects = checked_size(drafts.objects.size(), "objects");
    for (std::uint32_t index = 0; index < objects; ++index) {
        const Object whole = drafts.objects[index];
        for (std::uint32_t piece = first_pieces[whole.mesh]; piece < first_pieces[whole.mesh + 1]; ++piece)
            drafts.objects.push_back({whole.node, piece, index});
    }
}

}  // namespace multum
