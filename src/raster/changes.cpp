#include "raster/changes.hpp"

#include <span>

namespace multum {

std::optional<Rect> ChangeGrid::take_change() {
    const auto changed = [](std::uint64_t hash) { return (hash & 1) != 0; };
    while (unchanged_ < size() && !changed(hashes_[unchanged_])) ++unchanged_;
    if (unchanged_ == size()) return {};

    const auto place = static_cast<std::int32_t>(unchanged_);
    const std::int32_t columns = squares_.right - squares_.left;
    const std::int32_t left = squares_.left + (place % columns);
    const std::int32_t top = squares_.top + (place / columns);
    std::int32_t right = left + 1;
    while (right < squares_.right && changed(hashes_[index(right, top)])) ++right;
    std::int32_t bottom = top;
    for (; bottom < squares_.bottom; ++bottom) {
        const std::span run(&hashes_[index(left, bottom)], static_cast<std::size_t>(right - left));
        if (!std::ranges::all_of(run, changed)) break;
        for (std::uint64_t& hash : run) --hash;
    }
    return Rect{left, top, right, bottom}.times(square_size);
}

}  // namespace multum
