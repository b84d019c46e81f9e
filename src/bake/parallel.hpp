#pragma once

#include <cstddef>
#include <functional>

#include "bake/bake.hpp"

namespace multum {

/// Calls `task` for each index below `count`, in rising order, on the options' threads. If tasks throw, no more are
/// started and the exception of the lowest index is rethrown, so that it does not depend on the thread count.
void run_tasks(const BakeOptions& options, std::size_t count, const std::function<void(std::size_t)>& task);

}  // namespace multum
