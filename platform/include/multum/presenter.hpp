// Shows frames on a Linux display with no desktop, GPU or Mesa. docs/raspberry-pi.md has an example.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <multum/renderer.hpp>

namespace multum {

struct PresenterConfig {
    enum class Kind : std::uint8_t {
        any,  // DRM if a screen is connected to it, else fbdev
        drm,
        fb,
    };

    Kind kind = Kind::any;
    /// Such as /dev/dri/card1 or /dev/fb1, of the `kind` given. Empty: the first that has a screen.
    std::string device;
    /// Wishes, which DRM grants if the screen has such a mode or format. `Presenter::screen` tells what it became.
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::optional<Format> format;
    /// Hears of what is amiss but does not stop the picture.
    std::function<void(const std::string&)> warn;
};

/// Owns a display, and gives it back to the text console when it is destroyed or the process ends. To that end it
/// takes those fatal signals that have no handler yet, and ignores SIGTSTP. Failures throw std::runtime_error, with a
/// message that says what to do.
class Presenter {
public:
    struct Screen {
        std::string device;
        std::uint32_t width = 0;
        std::uint32_t height = 0;
        Format format = Format::xrgb8888;
        Micros refresh_period = 0;   // that of 60 Hz where the driver does not tell
        bool takes_changes = false;  // sending less than the whole frame saves time
    };

    static std::unique_ptr<Presenter> open(const PresenterConfig& config = {});

    Presenter(const Presenter&) = delete;
    Presenter& operator=(const Presenter&) = delete;
    virtual ~Presenter() = default;

    [[nodiscard]] const Screen& screen() const { return screen_; }
    /// `config` with the size, format and delivery that suit the screen, given its rotation.
    [[nodiscard]] RendererConfig fitted(RendererConfig config = {}) const;

    /// For the next frame, until `present`. Write all of it and read none: it may be the display's own memory, and
    /// holds some older frame. Its sink must hear of what changed, as it does from `Renderer::draw`.
    Target target();
    /// Sends what changed. Returns whether the screen's refresh paces these calls; if not, a loop should sleep.
    /// Without `vsync` it never waits, and DRM leaves a frame for the next call while the screen is busy.
    bool present(bool vsync = true);

protected:
    Presenter() = default;
    void set_screen(Screen screen);

private:
    /// Without a sink.
    virtual Target next_buffer() = 0;
    /// Returns false if the changes must come again. They lie within the screen, and there is at least one.
    virtual bool send(std::span<const Region> changes, bool vsync) = 0;
    [[nodiscard]] virtual bool follows_refresh() const = 0;

    void note(Region change);

    Screen screen_;
    std::vector<Region> changes_;
    bool has_picture_ = false;
};

}  // namespace multum
