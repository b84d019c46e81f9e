// The few vector operations that the reference and its scenes need, in double precision.
#pragma once

#include <cmath>

#include "bake/source.hpp"

namespace multum::test {

struct Vector {
    double x = 0;
    double y = 0;
    double z = 0;

    template <class T>
    static Vector of(const std::array<T, 3>& values) {
        return {static_cast<double>(values[0]), static_cast<double>(values[1]), static_cast<double>(values[2])};
    }
    [[nodiscard]] source::Double3 doubles() const { return {x, y, z}; }
    [[nodiscard]] source::Float3 floats() const {
        return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
    }

    Vector operator+(const Vector& b) const { return {x + b.x, y + b.y, z + b.z}; }
    Vector operator-(const Vector& b) const { return {x - b.x, y - b.y, z - b.z}; }
    Vector operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
    Vector operator*(const Vector& b) const { return {x * b.x, y * b.y, z * b.z}; }
    Vector operator/(const Vector& b) const { return {x / b.x, y / b.y, z / b.z}; }

    [[nodiscard]] double dot(const Vector& b) const { return (x * b.x) + (y * b.y) + (z * b.z); }
    [[nodiscard]] Vector cross(const Vector& b) const {
        return {(y * b.z) - (z * b.y), (z * b.x) - (x * b.z), (x * b.y) - (y * b.x)};
    }
    [[nodiscard]] Vector unit() const { return *this * (1 / std::sqrt(dot(*this))); }

    /// By a unit quaternion x, y, z, w.
    [[nodiscard]] Vector rotated(const std::array<double, 4>& rotation) const {
        const Vector axis{rotation[0], rotation[1], rotation[2]};
        return *this + (axis.cross(axis.cross(*this) + (*this * rotation[3])) * 2);
    }
};

}  // namespace multum::test
