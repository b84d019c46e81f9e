#include "bake/parallel.hpp"

#include <atomic>
#include <exception>

namespace multum {

void run_tasks(const BakeOptions& options, std::size_t count, const std::function<void(std::size_t)>& task) {
    std::vector<std::exception_ptr> failures(count);
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> done = 0;
    auto work = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                task(index);
                if (options.progress.advance) options.progress.advance(++done, count);
            } catch (...) {
                failures[index] = std::current_exception();
                next = count;
            }
        }
    };
    if (options.executor.run != nullptr && options.threads > 1) {
        const Executor::Job job = [](void* argument, std::uint32_t) { (*static_cast<decltype(work)*>(argument))(); };
        options.executor.run(options.executor.context, options.threads, job, &work);
    } else {
        work();
    }
    for (const std::exception_ptr& failure : failures) {
        if (failure) std::rethrow_exception(failure);
    }
}

}  // namespace multum
