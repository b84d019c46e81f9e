// One line on a terminal that says how far a long load has come.
#pragma once

#include <chrono>
#include <mutex>
#include <ostream>
#include <string>
#include <thread>

#include "bake/bake.hpp"

namespace multum::cli {

/// Any thread may use it. The line is erased at the end, and before each message.
class ProgressLine {
public:
    explicit ProgressLine(std::ostream& out) : out_(out) {}
    ~ProgressLine();

    /// From now on, shows the line twice a second. A load that ends before the first time prints nothing.
    void start();
    void show(std::chrono::seconds elapsed);
    [[nodiscard]] Progress progress();
    void print(const std::string& message);

private:
    void erase();

    std::ostream& out_;
    std::mutex mutex_;
    const char* step_ = "loading";
    std::size_t percent_ = 0;
    std::size_t width_ = 0;  // of what is on the screen
    std::jthread ticker_;
};

}  // namespace multum::cli
