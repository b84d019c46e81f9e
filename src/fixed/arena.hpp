#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>

namespace multum {

/// Hands out pieces of the caller's memory. Without memory it only counts, so that one piece of code both measures
/// and lays out a structure.
class Arena {
public:
    /// Pieces start on cache lines, so that threads share none.
    static constexpr std::size_t alignment = 64;

    Arena() = default;
    explicit Arena(std::span<std::byte> memory) {
        void* start = memory.data();
        std::size_t size = memory.size();
        if (std::align(alignment, 0, start, size) != nullptr) memory_ = {static_cast<std::byte*>(start), size};
    }

    /// `count` value-initialised objects, or none once the memory has run out.
    template <class T>
    std::span<T> take(std::size_t count) {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignment);
        const std::size_t start = used_;
        const bool is_too_much = count > (most_bytes - used_) / sizeof(T);
        used_ = is_too_much ? most_bytes : used_ + (((count * sizeof(T)) + alignment - 1) / alignment * alignment);
        if (!fits() || count == 0) return {};
        T* first = reinterpret_cast<T*>(memory_.data() + start);
        std::uninitialized_value_construct_n(first, count);
        return {first, count};
    }

    /// The address of the first allocation.
    [[nodiscard]] const std::byte* get_base_address() const { return memory_.data(); }
    [[nodiscard]] bool fits() const { return used_ <= memory_.size(); }
    /// Memory of this size, at any address, holds all that was taken.
    [[nodiscard]] std::size_t bytes_needed() const { return used_ + alignment - 1; }

private:
    /// The count stops here, which no memory reaches, where a 32-bit sum would wrap.
    static constexpr std::size_t most_bytes = std::size_t{0} - alignment;

    std::span<std::byte> memory_;
    std::size_t used_ = 0;
};

}  // namespace multum
