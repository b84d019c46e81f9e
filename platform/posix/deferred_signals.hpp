#pragma once

#include <vector>

namespace multum::posix {

/// While it exists, a signal that would terminate the process (SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ) is only
/// recorded, whichever thread receives it. The destructor raises it. Signals that have a handler are not affected.
class ScopedSignalDeferral {
public:
    ScopedSignalDeferral();
    ~ScopedSignalDeferral();
    ScopedSignalDeferral(const ScopedSignalDeferral&) = delete;
    ScopedSignalDeferral& operator=(const ScopedSignalDeferral&) = delete;

private:
    std::vector<int> deferred_signals_;
};

}  // namespace multum::posix
