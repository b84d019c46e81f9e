#pragma once

#include <chrono>
#include <functional>
#include <list>

#include "linux/device.hpp"
#include "linux/input_decoder.hpp"

namespace multum::board {

/// All evdev devices, with those plugged in later. It grabs keyboards, or their keys would reach a shell as well.
class Input {
public:
    explicit Input(const std::function<void(const std::string&)>& warn);

    /// Does not wait.
    std::optional<display::Event> next_event();

private:
    struct Source {
        explicit Source(const std::string& path);

        Device device;
        InputDecoder decoder;
    };

    /// Returns false if it lacked the permission for one.
    bool open_new_devices();
    /// Returns false if the device has gone.
    bool read_from(Source& source);

    std::list<Source> sources_;
    std::deque<display::Event> events_;
    std::chrono::steady_clock::time_point next_search_;
};

}  // namespace multum::board
