#include "fixed/vector.hpp"

#include <tuple>

namespace multum {
namespace {

/// A vector's magnitudes, shifted so that the largest has 31 bits, and their length.
template <std::size_t N>
struct Leading {
    std::array<std::uint64_t, N> magnitudes{};
    std::uint64_t length = 0;
    int shift;

    explicit Leading(const std::array<std::int64_t, N>& vector)
        : shift(31 - std::apply([](auto... values) { return magnitude_bits(values...); }, vector)) {
        std::uint64_t squares = 0;
        for (std::size_t i = 0; i < N; ++i) {
            magnitudes[i] = shift >= 0 ? magnitude(vector[i]) << shift : magnitude(vector[i]) >> -shift;
            squares += magnitudes[i] * magnitudes[i];
        }
        length = square_root(squares);
        if (squares - (length * length) > length) ++length;
    }
};

template <std::size_t N>
std::optional<std::array<Q30, N>> unit_along(const std::array<std::int64_t, N>& vector) {
    const Leading<N> leading(vector);
    if (leading.length == 0) return std::nullopt;
    std::array<Q30, N> unit{};
    for (std::size_t i = 0; i < N; ++i) {
        const auto size = static_cast<Q30>(((leading.magnitudes[i] << 30) + (leading.length / 2)) / leading.length);
        unit[i] = vector[i] < 0 ? -size : size;
    }
    return unit;
}

/// In units of 2^-60.
std::int64_t cosine(const Quaternion& a, const Quaternion& b) {
    std::int64_t total = 0;
    for (std::size_t i = 0; i < 4; ++i) total += std::int64_t{a[i]} * b[i];
    return total;
}

Quaternion normalised_lerp(const Quaternion& from, const Quaternion& to, Q30 fraction) {
    std::array<std::int64_t, 4> blend{};
    for (std::size_t i = 0; i < 4; ++i) {
        blend[i] = (std::int64_t{from[i]} * (q30_one - fraction)) + (std::int64_t{to[i]} * fraction);
    }
    return normalised_rotation(blend);
}

}  // namespace

Q32 length(const Vec3& vector) {
    const Leading<3> leading(vector);
    return scaled_saturating(static_cast<std::int64_t>(leading.length), -leading.shift);
}

std::optional<Direction> normalised(const Vec3& vector) { return unit_along(vector); }

Quaternion normalised_rotation(const std::array<std::int64_t, 4>& rotation) {
    return unit_along(rotation).value_or(Quaternion{0, 0, 0, q30_one});
}

// The normalised lerp is exact at an arc's middle, so bisection needs no trigonometry. On an arc of 2^-7 radians it
// strays by less than 10^-8 anywhere.
Quaternion slerp(Quaternion from, Quaternion to, Q30 fraction) {
    constexpr std::int64_t short_arc_cosine = (std::int64_t{1} << 60) - (std::int64_t{1} << 45);
    constexpr Q30 half = q30_one / 2;
    if (cosine(from, to) < 0) {
        for (Q30& component : to) component = -component;
    }
    while (fraction != 0 && cosine(from, to) < short_arc_cosine) {
        const bool second_half = fraction >= half;
        (second_half ? from : to) = normalised_lerp(from, to, half);
        fraction = 2 * (second_half ? fraction - half : fraction);
    }
    return normalised_lerp(from, to, fraction);
}

}  // namespace multum
