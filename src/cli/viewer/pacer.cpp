#include "cli/viewer/pacer.hpp"

#include <algorithm>

namespace multum::cli::viewer {

Micros Pacer::present(bool vsync) {
    const Micros period = vsync ? display_.refresh_period() : 0;
    const Micros ready = display_.now();
    // A late frame goes out at once, and those after it do not hurry to catch up.
    due_ = std::max(due_ + period, ready);
    if (!vsync || display_waits_) due_ = ready;
    if (due_ > ready) display_.sleep(due_ - ready);
    display_waits_ = display_.present(vsync);

    const Micros now = display_.now();
    const Micros interval = now - presented_;
    slack_ = std::max<Micros>(period - (ready - presented_ - side_work_), 0);
    allowance_ = std::min<Micros>(allowance_ + (interval / 4), 0);
    side_work_ = 0;
    presented_ = now;
    return interval;
}

void Pacer::restart() {
    presented_ = due_ = display_.now();
    side_work_ = 0;
}

void Pacer::spend(Micros time) {
    side_work_ += time;
    allowance_ -= std::max<Micros>(time - slack_, 0);
}

}  // namespace multum::cli::viewer
