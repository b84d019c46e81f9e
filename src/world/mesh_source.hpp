// A caller's triangles, and the grid that they are quantised on.
#pragma once

#include <multum/buffers.hpp>

#include "mesh/cluster_draft.hpp"

namespace multum {

class MeshSource {
public:
    /// Without them, corner i is vertex i.
    using Indices = std::optional<std::span<const std::uint32_t>>;

    /// Reads every corner, and refuses whatever could not be packed.
    static Result<MeshSource> survey(std::span<const MeshVertex> vertices, Indices indices,
                                     std::uint32_t most_triangles, bool with_uvs);

    [[nodiscard]] std::uint32_t triangles() const { return triangles_; }
    [[nodiscard]] const ClusterDraft::Contents& contents() const { return contents_; }
    /// As in `Mesh`.
    [[nodiscard]] const Vec3& centre() const { return centre_; }
    [[nodiscard]] int exponent() const { return bits_ - 32 - mesh_coordinate_bits; }

    /// In mesh coordinates.
    [[nodiscard]] Point middle(std::uint32_t triangle) const;
    /// False if the cluster is full.
    bool add_to(ClusterDraft& draft, std::uint32_t triangle) const;

private:
    [[nodiscard]] std::uint32_t index(std::uint32_t triangle, std::size_t corner) const {
        const std::size_t place = (std::size_t{3} * triangle) + corner;
        return indices_ ? (*indices_)[place] : static_cast<std::uint32_t>(place);
    }
    [[nodiscard]] Point position(std::uint32_t triangle, std::size_t corner) const;
    void choose_grid(const Box& box);

    std::span<const MeshVertex> vertices_;
    Indices indices_;
    std::uint32_t triangles_ = 0;
    ClusterDraft::Contents contents_;
    Vec3 centre_{};
    int bits_ = 0;  // no `Q32` offset from the centre has more
};

}  // namespace multum
