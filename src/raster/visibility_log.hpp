// What each cluster won in a tile's depth test, in order. Read backwards, the first entry for a pixel is the visible
// one, so the tile needs no buffer of triangle ids, and the shader gets its pixels sorted by cluster and material.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "raster/cell.hpp"
#include "raster/coverage.hpp"

namespace multum {

class VisibilityLog {
public:
    struct Entry {
        ShownCluster surface;
        Coverage coverage;
        const PackedPoint* points;  // null if they were not worth their room
    };

    explicit VisibilityLog(std::span<std::uint32_t> words) : words_(words) {}

    /// Returns false if there is no room.
    bool push(const ShownCluster& surface, const Coverage& coverage, const PackedPoint* points);

    /// Takes off the latest entry that has pixels not yet taken, cut down to those, and marks them as taken.
    std::optional<Entry> pop_visible(TakenPixels& taken);

private:
    std::span<std::uint32_t> words_;
    std::size_t used_ = 0;
};

}  // namespace multum
