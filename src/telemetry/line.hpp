#pragma once

#include <algorithm>
#include <charconv>

#include <multum/telemetry.hpp>

namespace multum {

/// A line of a panel's text. What does not fit is cut off.
class Line {
public:
    static constexpr std::size_t capacity = 19;

    Line& words(std::string_view text, std::size_t most = capacity) {
        size_ += text.copy(characters_.data() + size_, std::min(most, capacity - size_));
        return *this;
    }

    Line& number(std::uint64_t value) {
        std::array<char, 20> digits{};
        return words({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr});
    }

    /// value / 1000 to three digits: 0.25, 12.3, 456.
    Line& thousandths(std::uint64_t value) {
        if (value >= 99'950) return number(((value / 500) + 1) / 2);
        if (value >= 9'995) return number((value + 50) / 1000).words(".").number((value + 50) / 100 % 10);
        return number((value + 5) / 1000).words(".").number((value + 5) / 100 % 10).number((value + 5) / 10 % 10);
    }

    Line& milliseconds(Micros time) { return thousandths(static_cast<std::uint64_t>(time)); }

    /// 9999, 12.3k, 4.56M.
    Line& count(std::uint64_t value) {
        if (value < 10'000) return number(value);
        return value < 999'500 ? thousandths(value).words("k") : thousandths(value / 1000).words("M");
    }

    /// Pads with spaces.
    Line& column(std::size_t index) {
        while (size_ < std::min(index, capacity)) words(" ");
        return *this;
    }

    [[nodiscard]] std::string_view view() const { return {characters_.data(), size_}; }

private:
    std::array<char, capacity> characters_{};
    std::size_t size_ = 0;
};

}  // namespace multum
