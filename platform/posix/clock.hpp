#pragma once

#include <chrono>

#include <multum/renderer.hpp>

namespace multum::posix {

/// For `RendererConfig::clock`.
inline std::int64_t steady_nanoseconds(void* /*context*/) {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Time since construction, on a clock that never goes back.
class Stopwatch {
public:
    [[nodiscard]] Micros micros() const {
        return std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - start_).count();
    }
    /// At the clock's full resolution.
    [[nodiscard]] double milliseconds() const {
        return std::chrono::duration<double, std::milli>(Clock::now() - start_).count();
    }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point start_ = Clock::now();
};

}  // namespace multum::posix
