#include "posix/deferred_signals.hpp"

#include <atomic>
#include <csignal>

namespace multum::posix {
namespace {

std::atomic<int> pending_signal = 0;

}  // namespace

ScopedSignalDeferral::ScopedSignalDeferral() {
    for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ}) {
        struct sigaction action{};
        if (sigaction(number, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;
        deferred_signals_.push_back(number);
        action.sa_handler = [](int received) { pending_signal = received; };
        action.sa_flags = SA_RESTART;
        sigaction(number, &action, nullptr);
    }
}

ScopedSignalDeferral::~ScopedSignalDeferral() {
    for (const int number : deferred_signals_) std::signal(number, SIG_DFL);
    if (const int number = pending_signal.exchange(0); number != 0) std::raise(number);
}

}  // namespace multum::posix
