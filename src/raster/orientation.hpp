#pragma once

#include <multum/target.hpp>

#include "raster/cell.hpp"

namespace multum {

/// Takes rectangles of a picture of this size to the picture after its rotation.
struct Orientation {
    std::int32_t width;
    std::int32_t height;
    Rotation rotation;

    [[nodiscard]] constexpr Rect turned(const Rect& rect) const {
        switch (rotation) {
            case Rotation::quarter:
                return {height - rect.bottom, rect.left, height - rect.top, rect.right};
            case Rotation::half:
                return {width - rect.right, height - rect.bottom, width - rect.left, height - rect.top};
            case Rotation::three_quarters:
                return {rect.top, width - rect.right, rect.bottom, width - rect.left};
            case Rotation::upright:
                break;
        }
        return rect;
    }

    /// The way back, whose size is that of the turned picture.
    [[nodiscard]] constexpr Orientation inverse() const {
        const auto back = static_cast<Rotation>(-static_cast<int>(rotation) & 3);
        return is_sideways(rotation) ? Orientation{height, width, back} : Orientation{width, height, back};
    }
};

}  // namespace multum
