#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

#include <multum/renderer.hpp>

namespace multum::posix {

/// The cores that this process may run on; 1 to `max_threads`.
std::uint32_t usable_cores();

/// Threads for an `Executor`. One thread at a time may use it; jobs neither throw nor call it.
class ThreadPool {
public:
    /// `threads` includes the caller, which works too. Throws std::system_error if the system refuses a thread.
    explicit ThreadPool(std::uint32_t threads);
    ~ThreadPool();
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    [[nodiscard]] std::uint32_t threads() const { return static_cast<std::uint32_t>(workers_.size()) + 1; }
    /// Valid while the pool lives.
    [[nodiscard]] Executor executor();

private:
    void run(std::uint32_t count, Executor::Job job, void* argument);
    void serve();
    void make_unclaimed_calls();
    void stop();
    template <class Condition>
    void await(std::condition_variable& signal, Condition condition);
    void wake(std::condition_variable& signal);

    // The current batch of calls. Only a thread that holds an unfinished call may read these three.
    Executor::Job job_ = nullptr;
    void* argument_ = nullptr;
    std::uint32_t count_ = 0;

    std::atomic<std::uint32_t> unclaimed_ = 0;
    std::atomic<std::uint32_t> unfinished_ = 0;
    std::atomic<bool> stopping_ = false;
    std::mutex mutex_;
    std::condition_variable batch_started_;
    std::condition_variable batch_finished_;
    std::vector<std::thread> workers_;
};

}  // namespace multum::posix
