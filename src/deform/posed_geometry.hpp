// One renderer's posed copies of the levels that it shows of deformed objects.
#pragma once

#include <multum/scene.hpp>

#include "deform/level_poser.hpp"
#include "fixed/arena.hpp"

namespace multum {

/// For all the deformers of some assets.
inline constexpr std::uint64_t most_posed_bytes = std::uint64_t{1} << 30;

/// Entries in a deformer's palette: one for each slot up to its last.
inline std::uint32_t palette_size(const Deformations& tables, const Deformer& deformer) {
    return tables.reaches[deformer.first_reach + deformer.slot_reaches - 1].index + 1;
}

/// The working memory of a deformer's copies.
inline std::uint64_t posed_bytes(const Deformations& tables, const Deformer& deformer) {
    const auto [words, branches, parts] = deformer.room;
    return (std::uint64_t{words} * sizeof(std::uint32_t)) + (std::uint64_t{branches} * sizeof(Branch)) +
           (std::uint64_t{parts} * sizeof(Part)) + (std::uint64_t{palette_size(tables, deformer)} * sizeof(SlotMatrix));
}

class PosedGeometry {
public:
    /// The levels of one object to draw, counted from its mesh's first. Either may be `none`.
    using Levels = std::array<std::uint32_t, 2>;

    /// Has a copy for each deformer of each instance. Touches none of the arena's memory if it only counts.
    PosedGeometry(const Assets& assets, Arena& arena, std::uint32_t instances = 1);

    /// Whether `pose` must run for the copy to be that of these levels in the scene's pose.
    /// Copy number `instance * deformers + deformer` is that instance's.
    bool request(const Scene& scene, std::uint32_t copy, const Levels& levels);
    /// Threads may pose different copies at once.
    void pose(const Scene& scene, std::uint32_t copy, PoseVertices pose_vertices) const;

    /// In `tables().parts`: that of the first requested level, which the second's follow.
    [[nodiscard]] std::uint32_t first_part(std::uint32_t copy) const { return copies_[copy].start.parts; }
    [[nodiscard]] const PosedTables& tables() const { return tables_; }

private:
    struct Copy {
        Scene::Moment moment;
        Levels levels{none, none};
        PosedSize start;
        std::span<SlotMatrix> palette;
    };

    std::span<Copy> copies_;
    PosedTables tables_;
};

}  // namespace multum
