#pragma once

#include <deque>
#include <vector>

#include "display/display.hpp"
#include "support/pictures.hpp"

namespace multum::test {

/// A screen in memory, with padded rows and a clock that moves only when it is read or slept on. A canvas starts as
/// rubbish, and the screen shows only what the sink is given.
struct FakeDisplay final : display::Display {
    static constexpr Micros period = 20'000;
    static constexpr std::size_t padding = 12;

    std::optional<display::Event> next_event() override {
        if (events.empty()) return std::nullopt;
        display::Event event = std::move(events.front());
        events.pop_front();
        return event;
    }
    display::Canvas canvas() override {
        const std::size_t stride = (width * bytes_per_pixel(format)) + padding;
        pixels.assign(stride * height, std::byte{0x5a});
        if (glass.width() != width || glass.height() != height || glass.format() != format) {
            glass = Picture(width, height, format);
        }
        const auto take = [](void* context, const Region& region) {
            FakeDisplay& self = *static_cast<FakeDisplay*>(context);
            self.pixels_sent += region.width * region.height;
            self.glass.sink().take(&self.glass, region);
        };
        return {{pixels, stride, {take, this}}, width, height, format, takes_changes};
    }
    bool present(bool /*vsync*/) override {
        ++presented;
        return false;
    }
    [[nodiscard]] Micros refresh_period() const override { return period; }
    void set_title(const std::string& text) override { title = text; }
    void set_fullscreen(bool on) override { fullscreen = on; }
    Micros now() override { return time += tick; }
    void sleep(Micros length) override { time += length; }

    void press(display::Key key) {
        events.emplace_back(display::KeyChange{key, true});
        events.emplace_back(display::KeyChange{key, false});
    }

    [[nodiscard]] Picture picture() const { return glass; }

    std::uint32_t width = 64;
    std::uint32_t height = 48;
    Format format = Format::xrgb8888;
    bool takes_changes = true;
    Picture glass{1, 1, Format::xrgb8888};
    std::size_t pixels_sent = 0;
    std::deque<display::Event> events;
    std::vector<std::byte> pixels;
    int presented = 0;
    std::string title;
    bool fullscreen = false;
    Micros time = 0;
    Micros tick = 0;
};

}  // namespace multum::test
