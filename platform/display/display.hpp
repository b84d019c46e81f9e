// What the viewer needs from a screen and its input devices, whichever system provides them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <thread>
#include <variant>

#include <multum/renderer.hpp>

#include "posix/clock.hpp"

namespace multum::display {

/// The pixels of the next frame: write all of them, and read none. Each side is from 1 to `max_target_size`.
struct Canvas {
    Target target;  // its stride is never 0; a sink must hear of what changed
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    Format format = Format::xrgb8888;
    bool takes_changes = false;  // it is worth finding out which parts changed
};

/// The lower-case character on a key, or one of `keys`.
using Key = char32_t;
namespace keys {
inline constexpr Key tab = '\t';
inline constexpr Key escape = 0x1b;
// In Unicode's private use area.
inline constexpr Key left = 0xe000;
inline constexpr Key right = 0xe001;
inline constexpr Key up = 0xe002;
inline constexpr Key down = 0xe003;
inline constexpr Key shift = 0xe004;
}  // namespace keys

/// A key that is held does not repeat.
struct KeyChange {
    Key key = 0;
    bool pressed = true;
};

/// A finger, or a mouse with a button held.
struct PointerChange {
    enum class Phase : std::uint8_t { down, moved, up };
    enum class Tool : std::uint8_t { finger, main_button, other_button };

    Phase phase = Phase::down;
    Tool tool = Tool::finger;
    std::int64_t finger = 0;  // tells fingers apart
    /// From the top left corner, in parts of the canvas's width and height.
    double x = 0;
    double y = 0;
};

struct WheelTurn {
    double notches = 0;  // away from the user
};

struct FileDrop {
    std::filesystem::path path;
};

/// Keys and pointers that are held will report no release.
struct FocusLoss {};

/// Nothing may be drawn while a display is hidden.
struct VisibilityChange {
    bool visible = true;
};

struct Quit {};

using Event = std::variant<KeyChange, PointerChange, WheelTurn, FileDrop, FocusLoss, VisibilityChange, Quit>;

/// Failures throw std::runtime_error.
class Display {
public:
    Display() = default;
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
    virtual ~Display() = default;

    /// Does not wait.
    virtual std::optional<Event> next_event() = 0;
    /// Valid until `present` or `next_event`. The size may differ from the last one's; the format does not.
    virtual Canvas canvas() = 0;
    /// Shows the canvas. With `vsync` it waits for the screen's refresh if it can, and returns whether it did.
    virtual bool present(bool vsync) = 0;
    [[nodiscard]] virtual Micros refresh_period() const = 0;

    virtual void set_title(const std::string& /*title*/) {}
    virtual void set_fullscreen(bool /*fullscreen*/) {}

    /// The clock that frames are timed and paced by.
    [[nodiscard]] virtual Micros now() { return stopwatch_.micros(); }
    virtual void sleep(Micros time) { std::this_thread::sleep_for(std::chrono::microseconds(time)); }

private:
    posix::Stopwatch stopwatch_;
};

}  // namespace multum::display
