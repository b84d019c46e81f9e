// Finds what changed since the last frame without keeping it: each square of the picture has a hash.
#pragma once

#include <cstdint>
#include <optional>

#include "raster/cell.hpp"

namespace multum {

/// The hashes of the squares that one band touches. The lowest bit of each says that it has changed.
class ChangeGrid {
public:
    static constexpr int square_bits = 4;
    static constexpr std::int32_t square_size = 1 << square_bits;

    ChangeGrid() = default;
    /// `band` is in pixels of the picture. With `all_changed`, what the hashes hold does not count.
    ChangeGrid(std::uint64_t* hashes, const Rect& band, bool all_changed)
        : hashes_(hashes), squares_(band.in_units(square_bits)), all_changed_(all_changed) {}

    [[nodiscard]] bool is_tracking() const { return hashes_ != nullptr; }
    [[nodiscard]] std::size_t size() const { return index(squares_.left, squares_.bottom); }

    /// Threads may note different squares at once.
    void note(std::int32_t column, std::int32_t row, std::uint64_t hash) const {
        std::uint64_t& kept = hashes_[index(column, row)];
        kept = (hash << 1) | (all_changed_ || kept != hash << 1 ? 1 : 0);
    }

    /// Takes off a rectangle of changed squares, as wide and then as high as can be. It is in pixels of the picture.
    std::optional<Rect> take_change();

private:
    [[nodiscard]] std::size_t index(std::int32_t column, std::int32_t row) const {
        return static_cast<std::size_t>(((row - squares_.top) * (squares_.right - squares_.left)) + column -
                                        squares_.left);
    }

    std::uint64_t* hashes_ = nullptr;
    Rect squares_{};
    bool all_changed_ = false;
    std::size_t unchanged_ = 0;  // squares before the first that may have changed
};

}  // namespace multum
