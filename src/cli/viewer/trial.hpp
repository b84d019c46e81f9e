#pragma once

#include <deque>

#include <multum/telemetry.hpp>

#include "cli/modes.hpp"
#include "cli/viewer/shot.hpp"
#include "display/display.hpp"

namespace multum::cli::viewer {

/// Times the four modes off screen, on what the user is watching. A round takes one shot and draws it in each mode, one
/// mode a call. It counts only once it is whole, so the modes' figures always stand for the same shots.
class Trial {
public:
    Trial(const Options& options, const LoadedAssets& assets, posix::ThreadPool& pool);

    /// `latest` starts a round if none is under way. Returns the time taken, by the display's clock.
    Micros draw_next(const Shot& latest, display::Display& display);

    /// They view this trial. Triangles are a mean over the rounds that the histories hold.
    [[nodiscard]] std::array<Panel, modes.size()> panels(Micros budget) const;

private:
    struct Entry {
        Micros time = 0;
        std::uint64_t triangles = 0;
    };
    using Round = std::array<Entry, modes.size()>;

    void count_round();

    std::deque<Session> sessions_;  // by mode, each with a LOD history of its own
    std::vector<std::byte> pixels_;
    Shot shot_;
    std::size_t drawn_ = 0;  // frames, in all rounds
    Round round_;
    std::deque<Round> rounds_;
    std::array<FrameHistory, modes.size()> histories_;
};

}  // namespace multum::cli::viewer
