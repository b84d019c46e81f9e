#pragma once

#include "cli/session.hpp"

namespace multum::cli::viewer {

/// A frame, and the time of the animation that it shows.
struct Shot {
    Frame frame;
    Micros pose_time = 0;
};

/// Poses the session's scene for the shot, and draws it.
inline FrameStats draw(Session& session, const Shot& shot, const Target& target) {
    session.pose(shot.pose_time);
    return session.draw(shot.frame, target);
}

}  // namespace multum::cli::viewer
