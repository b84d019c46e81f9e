#pragma once

#include <array>
#include <cstdint>
#include <random>

namespace multum::test {

/// The same numbers with every compiler and library, which the standard distributions do not give.
/// Draw several inside braces or in separate statements: the order of a call's arguments differs between CPUs.
class Random {
public:
    explicit Random(std::uint32_t seed) : engine_(seed) {}

    std::uint32_t bits() { return static_cast<std::uint32_t>(engine_()); }
    /// From 0 to `count - 1`.
    std::uint32_t below(std::uint32_t count) { return bits() % count; }
    /// From `low` to `high`, both included.
    std::int32_t integer(std::int32_t low, std::int32_t high) {
        return low + static_cast<std::int32_t>(below(static_cast<std::uint32_t>(high - low + 1)));
    }
    bool one_in(std::uint32_t count) { return below(count) == 0; }
    double real(double low, double high) { return low + ((high - low) * bits() * 0x1p-32); }

    template <class T, std::size_t count>
    T pick(const std::array<T, count>& choices) {
        return choices[below(count)];
    }

private:
    std::mt19937 engine_;
};

}  // namespace multum::test
