#pragma once

#include <atomic>

#include <multum/renderer.hpp>

namespace multum {

/// The threads that may help with a frame's preparation.
struct Crew {
    Executor executor;
    std::uint32_t threads = 1;

    /// Calls `work(i)` for each i below `count`, in any order and on any of the threads.
    template <class Work>
    void share_out(std::size_t count, const Work& work) const {
        struct Shared {
            const Work& work;
            std::size_t count;
            std::atomic<std::size_t> next = 0;
        } shared{work, count};
        const Executor::Job job = [](void* argument, std::uint32_t /*worker*/) {
            Shared& all = *static_cast<Shared*>(argument);
            for (std::size_t i = 0; (i = all.next.fetch_add(1, std::memory_order_relaxed)) < all.count;) all.work(i);
        };
        if (threads <= 1 || count <= 1 || executor.run == nullptr) {
            job(&shared, 0);
            return;
        }
        executor.run(executor.context, threads, job, &shared);
    }
};

}  // namespace multum
