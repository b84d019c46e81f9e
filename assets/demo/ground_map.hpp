// A value for each point of the valley, stored on a square grid.
#pragma once

#include <vector>

#include "demo/land.hpp"

namespace multum::demo {

template <class T>
class GroundMap {
public:
    /// Starts with zeros at `side` x `side` points, the outermost on the valley's edges.
    explicit GroundMap(int side)
        : side_(side),
          per_metre_(static_cast<float>(side - 1) / (2 * valley_reach)),
          values_(std::size_t{1} * side * side) {}

    template <class Function>
    GroundMap(int side, Function value_at) : GroundMap(side) {
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side; ++column) {
                cell(column, row) = value_at(point_of(column, row));
            }
        }
    }

    [[nodiscard]] int side() const { return side_; }
    T& cell(int column, int row) { return values_[(row * side_) + column]; }
    [[nodiscard]] Vec point_of(int column, int row) const {
        return Vec{ratio(2 * column, side_ - 1) - 1, 0, ratio(2 * row, side_ - 1) - 1} * valley_reach;
    }
    /// The column of an x, or the row of a z, held inside the grid.
    [[nodiscard]] float line_of(float coordinate) const {
        return std::min(std::max((coordinate + valley_reach) * per_metre_, 0.0F), static_cast<float>(side_) - 1.01F);
    }

    /// Interpolates between the four nearest points.
    [[nodiscard]] T at(Vec point) const {
        const float column = line_of(point.x);
        const float row = line_of(point.z);
        const auto along_row = [&](int line) {
            const int index = (line * side_) + static_cast<int>(column);
            return mix(values_[index], values_[index + 1], fraction(column));
        };
        return mix(along_row(static_cast<int>(row)), along_row(static_cast<int>(row) + 1), fraction(row));
    }

private:
    int side_;
    float per_metre_;
    std::vector<T> values_;
};

}  // namespace multum::demo
