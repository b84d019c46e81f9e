#include "linux/input.hpp"

#include <fcntl.h>

#include <algorithm>
#include <system_error>

namespace multum::board {
namespace {

InputDecoder::Axes axes_of(Device& device) {
    InputDecoder::Axes axes;
    input_absinfo slots{};
    if (device.control(EVIOCGABS(ABS_MT_SLOT), &slots) == 0 && slots.maximum > 0) axes.slots = slots;
    device.control(EVIOCGABS(axes.slots ? ABS_MT_POSITION_X : ABS_X), &axes.x);
    device.control(EVIOCGABS(axes.slots ? ABS_MT_POSITION_Y : ABS_Y), &axes.y);
    return axes;
}

/// A power button is not one.
bool is_keyboard(Device& device) {
    std::array<std::uint8_t, KEY_CNT / 8> has{};
    device.control(EVIOCGBIT(EV_KEY, sizeof has), has.data());
    for (std::uint16_t code = 0; code < KEY_CNT; ++code) {
        if ((has[code / 8] >> (code % 8) & 1) != 0 && key_of(code) != 0) return true;
    }
    return false;
}

}  // namespace

Input::Source::Source(const std::string& path) : device(path, O_RDONLY), decoder(axes_of(device), device.descriptor()) {
    if (is_keyboard(device)) device.control_value(EVIOCGRAB, 1);
}

Input::Input(const std::function<void(const std::string&)>& warn) {
    if (!open_new_devices() && warn) warn("keys and touch need /dev/input: " + advice_to_join("input"));
}

std::optional<display::Event> Input::next_event() {
    if (events_.empty()) {
        if (std::chrono::steady_clock::now() > next_search_) open_new_devices();
        if (sources_.remove_if([this](Source& source) { return !read_from(source); }) != 0) {
            events_.emplace_back(display::FocusLoss{});
        }
    }
    if (events_.empty()) return std::nullopt;
    display::Event event = std::move(events_.front());
    events_.pop_front();
    return event;
}

bool Input::open_new_devices() {
    next_search_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    bool permitted = true;
    for (const std::string& path : numbered_files("/dev/input", "event")) {
        if (std::ranges::any_of(sources_, [&](const Source& open) { return open.device.path() == path; })) continue;
        try {
            sources_.emplace_back(path);
        } catch (const std::system_error& error) {
            permitted = permitted && error.code() != std::errc::permission_denied;
        }
    }
    return permitted;
}

bool Input::read_from(Source& source) {
    std::array<input_event, 64> batch;
    for (;;) {
        const std::ptrdiff_t bytes = source.device.read(std::as_writable_bytes(std::span(batch)), 0);
        if (bytes <= 0) return bytes == 0;
        const std::size_t count = static_cast<std::size_t>(bytes) / sizeof(input_event);
        for (const input_event& event : std::span(batch).first(count)) source.decoder.take(event, events_);
    }
}

}  // namespace multum::board
