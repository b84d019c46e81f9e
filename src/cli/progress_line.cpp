#include "cli/progress_line.hpp"

#include <condition_variable>
#include <format>
#include <utility>

namespace multum::cli {

ProgressLine::~ProgressLine() {
    ticker_ = {};  // requests a stop, and joins
    erase();
}

void ProgressLine::start() {
    ticker_ = std::jthread([this](const std::stop_token& stop_token) {
        constexpr std::chrono::milliseconds period(500);
        const auto started = std::chrono::steady_clock::now();
        std::mutex wait_mutex;
        std::unique_lock lock(wait_mutex);
        std::condition_variable_any stop_condition;
        while (!stop_condition.wait_for(lock, stop_token, period, [&] { return stop_token.stop_requested(); }))
            show(std::chrono::floor<std::chrono::seconds>(std::chrono::steady_clock::now() - started));
    });
}

void ProgressLine::show(std::chrono::seconds elapsed) {
    const std::scoped_lock lock(mutex_);
    std::string line =
        std::format("multum: {}{}, {} s", step_, percent_ == 0 ? "" : std::format(" {}%", percent_), elapsed.count());
    width_ = std::max(width_, line.size());
    line.resize(width_, ' ');
    out_ << '\r' + line << std::flush;
}

Progress ProgressLine::progress() {
    const auto begin = [this](const char* step) {
        const std::scoped_lock lock(mutex_);
        step_ = step;
        percent_ = 0;
    };
    const auto advance = [this](std::uint64_t done, std::uint64_t total) {
        const std::scoped_lock lock(mutex_);
        percent_ = static_cast<std::size_t>(100 * done / total);
    };
    return {begin, advance};
}

void ProgressLine::print(const std::string& message) {
    const std::scoped_lock lock(mutex_);
    erase();
    out_ << message << '\n';
}

void ProgressLine::erase() {
    if (width_ > 0) out_ << '\r' + std::string(std::exchange(width_, 0), ' ') + '\r' << std::flush;
}

}  // namespace multum::cli
