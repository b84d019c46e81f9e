#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <type_traits>

#include <multum/fixed.hpp>

namespace multum {

/// A value with 64-bit members, as a table holds it: the same bytes, but aligned to 4. It converts both ways.
template <class T>
class Packed {
    static_assert(std::has_unique_object_representations_v<T>, "padding would be undefined");
    static constexpr bool is_vector = std::same_as<T, Vec3>;

public:
    constexpr Packed() : Packed(T{}) {}
    constexpr Packed(const T& value) : words_(std::bit_cast<Words>(value)) {}
    constexpr Packed(Q32 x, Q32 y, Q32 z)
        requires is_vector
        : Packed(T{x, y, z}) {}

    [[nodiscard]] constexpr T get() const { return std::bit_cast<T>(words_); }
    constexpr operator T() const { return get(); }

    constexpr Q32 operator[](std::size_t axis) const
        requires is_vector
    {
        return get()[axis];
    }
    friend constexpr bool operator==(const Packed& a, const Packed& b)
        requires is_vector
    {
        return a.words_ == b.words_;
    }

private:
    using Words = std::array<std::uint32_t, sizeof(T) / sizeof(std::uint32_t)>;
    Words words_;
};

}  // namespace multum
