// Shifts, products and roots of integers, without 128-bit types, which 32-bit ARM lacks.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>

namespace multum {

/// std::bit_width, which in libstdc++ 12 does not return int.
template <std::unsigned_integral T>
constexpr int get_bit_width(T value) {
    return std::numeric_limits<T>::digits - std::countl_zero(value);
}

constexpr std::uint64_t magnitude(std::int64_t value) {
    const auto sign = static_cast<std::uint64_t>(value >> 63);
    return (static_cast<std::uint64_t>(value) ^ sign) - sign;
}

/// Bits in the largest magnitude: every value is below 2^result.
template <class... Integers>
constexpr int magnitude_bits(Integers... values) {
    return static_cast<int>(std::bit_width((magnitude(values) | ...)));
}

/// floor(value * 2^shift), for any shift. The result must fit.
constexpr std::int64_t scaled(std::int64_t value, int shift) {
    return shift >= 0 ? value << std::min(shift, 63) : value >> std::min(-shift, 63);
}

/// Where wide results saturate. Three of them add up without overflow.
inline constexpr std::int64_t wide_limit = std::int64_t{1} << 61;

/// floor(value * 2^shift), saturated at +-`wide_limit`.
constexpr std::int64_t scaled_saturating(std::int64_t value, int shift) {
    if (value != 0 && magnitude_bits(value) + shift > 61) return value < 0 ? -wide_limit : wide_limit;
    return scaled(value, shift);
}

constexpr std::int64_t saturated(std::int64_t value) { return std::clamp(value, -wide_limit, wide_limit); }

/// value * 2^shift to the nearest, halves upward. The result must fit.
constexpr std::int64_t scaled_rounding(std::int64_t value, int shift) {
    return shift >= 0 ? scaled(value, shift) : scaled(value, shift) + (scaled(value, shift + 1) & 1);
}

/// An exact sum of 64 x 32-bit products. The magnitudes of the 32-bit factors add up to at most 3 * 2^30.
class ProductSum {
public:
    constexpr ProductSum& add(std::int64_t value, std::int32_t factor) {
        const std::int64_t low = ((value & low_mask) * factor) + low_;
        high_ += ((value >> 32) * factor) + (low >> 32);
        low_ = low & low_mask;
        return *this;
    }

    /// floor(sum * 2^shift), saturated at +-`wide_limit`.
    [[nodiscard]] constexpr std::int64_t floor(int shift) const {
        if (shift <= -32) return scaled_saturating(high_, shift + 32);
        if (magnitude_bits(high_) < 31) return scaled_saturating((high_ << 32) + low_, shift);
        if (magnitude_bits(high_) + shift > 30) return high_ < 0 ? -wide_limit : wide_limit;
        return saturated((high_ << (shift + 32)) + (low_ >> -shift));
    }

    /// sum * 2^shift to the nearest, halves upward, saturated at +-`wide_limit`.
    [[nodiscard]] constexpr std::int64_t rounded(int shift) const {
        if (shift >= 0) return floor(shift);
        if (shift < -32) return saturated(scaled_rounding(high_, shift + 32));
        return ProductSum(*this).add(std::int64_t{1} << (-shift - 1), 1).floor(shift);
    }

private:
    static constexpr std::int64_t low_mask = 0xffffffff;

    std::int64_t high_ = 0;  // in units of 2^32
    std::int64_t low_ = 0;   // 0 to `low_mask`
};

/// floor(value * factor * 2^shift), saturated at +-`wide_limit`.
constexpr std::int64_t multiply_scaled(std::int64_t value, std::int32_t factor, int shift) {
    return ProductSum().add(value, factor).floor(shift);
}

/// value * factor * 2^-32, from the leading 31 bits of `factor`, saturated at +-`wide_limit`.
constexpr std::int64_t multiply_q32(std::int64_t value, std::int64_t factor) {
    const int excess = std::max(magnitude_bits(factor) - 31, 0);
    return multiply_scaled(value, static_cast<std::int32_t>(factor >> excess), excess - 32);
}

/// numerator / denominator * 2^32, good to 30 bits, saturated at `wide_limit`, which a denominator of 0 gives too.
/// Neither is negative.
constexpr std::int64_t divide_q32(std::int64_t numerator, std::int64_t denominator) {
    if (denominator == 0) return wide_limit;
    const int room = 63 - magnitude_bits(numerator);
    const int excess = std::max(magnitude_bits(denominator) - 31, 0);
    return scaled_saturating((numerator << room) / (denominator >> excess), 32 - room - excess);
}

/// Entry i is floor(sqrt(i + 1) * 16) + 1: a first guess from above at the root of a leading byte.
inline constexpr auto root_guesses = [] {
    std::array<std::uint16_t, 256> guesses{};
    std::uint32_t root = 0;
    for (std::uint32_t i = 0; i < guesses.size(); ++i) {
        while (root * root <= (i + 1) * 256) ++root;
        guesses[i] = static_cast<std::uint16_t>(root);
    }
    return guesses;
}();

/// floor(sqrt(value)).
constexpr std::uint32_t square_root(std::uint64_t value) {
    if (value == 0) return 0;
    const int half_shift = std::countl_zero(value) / 2;
    const std::uint64_t full = value << (2 * half_shift);
    // Newton's steps turn 6 good bits into 13, then 27, then the root or one more.
    std::uint32_t rough = std::uint32_t{root_guesses[static_cast<std::uint8_t>(full >> 56)]} << 8;
    rough = (rough + (static_cast<std::uint32_t>(full >> 32) / rough)) / 2;
    std::uint64_t root = std::uint64_t{rough} << 16;
    root = (root + (full / root)) / 2;
    root = std::min<std::uint64_t>((root + (full / root)) / 2, 0xffffffff);
    if (root * root > full) --root;
    return static_cast<std::uint32_t>(root >> half_shift);
}

}  // namespace multum
