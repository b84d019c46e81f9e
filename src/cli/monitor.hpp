#pragma once

#include <multum/renderer.hpp>
#include <multum/telemetry.hpp>

#include "cli/options.hpp"

namespace multum::cli {

/// The overlay of one session: a panel with the frames drawn so far, titled by whether mipmaps and LOD are on.
class Monitor {
public:
    explicit Monitor(const Options& options);

    void record(Micros frame_time, const FrameStats& stats);
    void clear();
    /// Valid until the next call.
    std::span<const Mark> marks();

private:
    std::string_view title_;
    Size size_;
    FrameHistory history_;
    FrameStats latest_;
    std::array<Mark, max_panel_marks> marks_;
};

}  // namespace multum::cli
