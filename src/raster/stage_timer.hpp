#pragma once

#include <utility>

#include <multum/renderer.hpp>

namespace multum {

/// Adds the time between its calls to stages. Without a clock it does nothing.
class StageTimer {
public:
    StageTimer(const Clock& clock, StageTimes& times) : clock_(clock), times_(times), last_(now()) {}

    void end(Stage stage) {
        const std::int64_t time = now();
        times_[std::to_underlying(stage)] += time - last_;
        last_ = time;
    }

private:
    [[nodiscard]] std::int64_t now() const {
        return clock_.nanoseconds != nullptr ? clock_.nanoseconds(clock_.context) : 0;
    }

    Clock clock_;
    StageTimes& times_;
    std::int64_t last_;
};

}  // namespace multum
