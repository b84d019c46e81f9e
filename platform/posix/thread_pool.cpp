#include <multum/thread_pool.hpp>

#include <sched.h>

#include <algorithm>

#include "posix/clock.hpp"

namespace multum::posix {
namespace {

// About the cost of waking a sleeping thread, which would otherwise be paid several times a frame.
constexpr Micros spin_time = 50;

}  // namespace

std::uint32_t usable_cores() {
    std::uint32_t cores = std::thread::hardware_concurrency();
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
    return std::clamp(cores, 1U, max_threads);
}

ThreadPool::ThreadPool(std::uint32_t threads) {
    try {
        for (std::uint32_t i = 1; i < threads; ++i) workers_.emplace_back([this] { serve(); });
    } catch (...) {
        stop();
        throw;
    }
}

ThreadPool::~ThreadPool() { stop(); }

Executor ThreadPool::executor() {
    const auto run_on_pool = [](void* pool, std::uint32_t count, Executor::Job job, void* argument) {
        static_cast<ThreadPool*>(pool)->run(count, job, argument);
    };
    return {.run = run_on_pool, .context = this};
}

template <class Condition>
void ThreadPool::await(std::condition_variable& signal, Condition condition) {
    const Stopwatch spin;
    while (spin.micros() < spin_time) {
        if (condition()) return;
    }
    std::unique_lock lock(mutex_);
    signal.wait(lock, condition);
}

void ThreadPool::wake(std::condition_variable& signal) {
    // Passing through the lock lets a thread that has just found its condition false fall asleep first.
    mutex_.lock();
    mutex_.unlock();
    signal.notify_all();
}

// Calls are claimed, not assigned, so the caller never waits for a worker that is slow to wake.
void ThreadPool::run(std::uint32_t count, Executor::Job job, void* argument) {
    job_ = job;
    argument_ = argument;
    count_ = count;
    unfinished_ = count;
    unclaimed_ = count;
    if (count > 1) wake(batch_started_);
    make_unclaimed_calls();
    await(batch_finished_, [this] { return unfinished_ == 0; });
}

void ThreadPool::serve() {
    while (!stopping_) {
        make_unclaimed_calls();
        await(batch_started_, [this] { return unclaimed_ > 0 || stopping_; });
    }
}

void ThreadPool::make_unclaimed_calls() {
    for (std::uint32_t left = unclaimed_; left > 0; left = unclaimed_) {
        if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
        job_(argument_, count_ - left);
        if (--unfinished_ == 0) wake(batch_finished_);
    }
}

void ThreadPool::stop() {
    stopping_ = true;
    wake(batch_started_);
    for (std::thread& worker : workers_) worker.join();
}

}  // namespace multum::posix
