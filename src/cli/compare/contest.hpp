#pragma once

#include <deque>

#include "cli/compare/camera_path.hpp"
#include "cli/compare/comparison.hpp"
#include "cli/session.hpp"
#include "headless/picture.hpp"

namespace multum::cli {

/// The four modes on one path, each with a renderer and a LOD history of its own.
class Contest {
public:
    /// The assets' tables and the pool outlive it.
    Contest(const Options& options, const LoadedAssets& assets, posix::ThreadPool& pool);

    /// Times `frames` frames of each mode `passes` times over, then probes up to `probes` of them.
    Comparison run(std::uint32_t frames, std::uint32_t passes, std::uint32_t probes);
    /// The modes at `time`, two by two, each under an overlay of its run.
    headless::Picture picture(const Comparison& comparison, Micros time);

private:
    Frame pose(Session& session, Micros time) const;
    TimedFrame draw(std::size_t mode, Micros time);
    void time_pass(std::uint32_t pass, Comparison& comparison);
    void probe(Comparison& comparison);
    std::uint64_t texture_bytes(Session& session, Micros time);

    Options options_;
    LoadedAssets assets_;
    posix::ThreadPool* pool_;
    std::deque<Session> sessions_;  // by mode
    CameraPath path_;
    headless::Picture canvas_;
};

}  // namespace multum::cli
