#pragma once

#include <atomic>
#include <future>

#include "cli/load.hpp"

namespace multum::cli::viewer {

/// Loads a scene on another thread, which has the use of the pool until it is finished.
class Loading {
public:
    Loading(Options options, posix::ThreadPool& pool);
    /// Waits only for the parts of the work that have begun.
    ~Loading() { abandoned_ = true; }
    Loading(const Loading&) = delete;
    Loading& operator=(const Loading&) = delete;

    /// Waits for up to `time`.
    [[nodiscard]] bool finishes_within(Micros time) const;
    /// Once. Throws what `load` threw.
    LoadedScene take() { return result_.get(); }

    [[nodiscard]] const Options& options() const { return options_; }
    [[nodiscard]] const char* step() const { return step_; }
    /// Of the step, from 0 to 1.
    [[nodiscard]] double share() const { return share_; }

private:
    void report(double share);

    Options options_;
    std::atomic<const char*> step_;
    std::atomic<float> share_ = 0;
    std::atomic<bool> abandoned_ = false;
    std::future<LoadedScene> result_;  // last, since its end waits for the thread
};

}  // namespace multum::cli::viewer
