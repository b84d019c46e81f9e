#pragma once

#include "display/display.hpp"

namespace multum::cli::viewer {

/// Presents frames at the display's rate, and shares out the time between them.
class Pacer {
public:
    explicit Pacer(display::Display& display) : display_(display) { restart(); }

    /// Returns the time since the last frame. With `vsync`, a display that cannot wait for its refresh is paced by
    /// the clock.
    Micros present(bool vsync);
    /// After a break that is not to count as an interval.
    void restart();

    /// Work on the side gets the time that waiting would waste, and beyond that a quarter of all time.
    [[nodiscard]] bool has_time_to_spare() const { return allowance_ >= 0; }
    /// Call it right after such work, which comes right after `present`.
    void spend(Micros time);

private:
    display::Display& display_;
    Micros presented_ = 0;
    Micros due_ = 0;
    bool display_waits_ = false;
    Micros slack_ = 0;      // of a period, beside the last frame's work
    Micros side_work_ = 0;  // since the last frame
    Micros allowance_ = 0;
};

}  // namespace multum::cli::viewer
