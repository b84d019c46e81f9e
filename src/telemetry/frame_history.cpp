#include <multum/telemetry.hpp>

#include <functional>

#include "fixed/scalar.hpp"

namespace multum {

void FrameHistory::add(Micros frame_time) {
    times_[(oldest_ + size_) % capacity] =
        static_cast<std::uint32_t>(std::clamp<Micros>(frame_time, 0, max_frame_time));
    if (size_ < capacity) {
        ++size_;
    } else {
        oldest_ = (oldest_ + 1) % capacity;
    }
}

FrameTimes FrameHistory::summary(Micros budget) const {
    static_assert(capacity <= 256, "the square of the total must fit in 64 bits");
    if (size_ == 0) return {};
    const auto times = std::span(times_).first(size_);
    FrameTimes result{.frames = static_cast<std::uint32_t>(size_)};
    std::uint64_t total = 0;
    std::uint64_t squares = 0;
    for (const std::uint64_t time : times) {
        total += time;
        squares += time * time;
        if (budget > 0 && static_cast<Micros>(time) > budget) ++result.missed;
    }
    result.mean = static_cast<Micros>((total + (size_ / 2)) / size_);
    result.jitter =
        static_cast<Micros>((std::uint64_t{square_root((squares * size_) - (total * total))} + (size_ / 2)) / size_);

    std::array<std::uint32_t, (capacity / 100) + 1> longest{};
    std::ranges::partial_sort_copy(times, longest, std::greater{});
    result.worst = longest[0];
    result.p99 = longest[size_ / 100];
    return result;
}

}  // namespace multum
