#include "bake/cluster_writer.hpp"

#include <stdexcept>

#include "deform/bound_cluster.hpp"
#include "mesh/cluster_draft.hpp"

namespace multum {
namespace {

bool add_to_draft(ClusterDraft& draft, const Surface& surface, std::size_t triangle) {
    const std::uint32_t* indices = &surface.indices[3 * triangle];
    return draft.add({indices[0], indices[1], indices[2]},
                     [&](std::size_t corner) { return surface.vertices[indices[corner]]; });
}

}  // namespace

Grouping group_in_order(const Surface& surface) {
    Grouping ends;
    ClusterDraft draft;
    const auto count = static_cast<std::uint32_t>(surface.triangle_count());
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        if (add_to_draft(draft, surface, triangle)) continue;
        ends.push_back(triangle);
        draft.clear();
        add_to_draft(draft, surface, triangle);
    }
    if (count > 0) ends.push_back(count);
    return ends;
}

TreeChild append_cluster(std::vector<std::uint32_t>& words, const Surface& surface, std::size_t first,
                         std::size_t end) {
    ClusterDraft draft;
    bool fits = first < end;
    for (std::size_t triangle = first; fits && triangle < end; ++triangle)
        fits = add_to_draft(draft, surface, triangle);
    if (!fits) throw std::runtime_error("a cluster holds 1 to 124 triangles over at most 64 vertices");
    const TreeChild child = draft.as_child({static_cast<std::uint32_t>(words.size())});
    if (const char* fault = draft.finish({surface.has_uvs, surface.has_colours, surface.uv_coarseness}))
        throw std::runtime_error(fault);
    words.resize(words.size() + draft.words());
    draft.write(std::span(words).last(draft.words()));
    if (surface.motion == nullptr) return child;
    for (const Vertex& vertex : draft.vertices())
        words.push_back(vertex.binding | (vertex.normal[3] != 0 ? faceted_bit : 0));
    return child;
}

}  // namespace multum
