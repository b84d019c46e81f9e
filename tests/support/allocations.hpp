#pragma once

#include <cstddef>

namespace multum::test {

/// Calls of `operator new` so far, on all threads. Under ASan, those of `malloc` count too.
std::size_t allocation_count();

}  // namespace multum::test
