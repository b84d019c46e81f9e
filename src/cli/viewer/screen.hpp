#pragma once

#include "cli/viewer/exhibit.hpp"
#include "cli/viewer/loading.hpp"
#include "cli/viewer/pacer.hpp"
#include "cli/viewer/view_options.hpp"
#include "headless/picture.hpp"

namespace multum::cli::viewer {

/// The size of the picture that fills the canvas once it is turned.
Size picture_size(const display::Canvas& canvas, Rotation rotation);

/// Draws, times and presents the viewer's frames, with all that is written on them.
class Screen {
public:
    Screen(const ViewOptions& options, display::Display& display);

    /// Returns the time since the last frame.
    Micros show(Exhibit& exhibit, const State& state);
    void show_progress(const Loading& loading);

    /// Shows a message for a few seconds. A report is of a failure, and goes to standard error too.
    void notify(std::string text);
    void report(std::string text);
    /// For a new scene.
    void start_afresh(bool with_hint);
    /// After a break in the frames.
    void resume() { pacer_.restart(); }

    /// Of the last frame's picture, before the rotation.
    [[nodiscard]] Size size() const { return size_; }

private:
    struct Notice {
        std::string text;
        Argb colour = palette::text;
        Micros time_left = 0;
    };

    /// The renderer and the compositor each know only what changed since their own last frame.
    enum class Author : std::uint8_t { renderer, compositor };

    display::Canvas next_canvas();
    void compose(std::span<const display::Layer> layers, std::span<const Mark> marks, display::Canvas canvas);
    /// Returns the time that the right side of a split screen took.
    Micros draw(Exhibit& exhibit, const State& state, Shot shot, const display::Canvas& canvas, FrameStats& stats);
    std::span<const Mark> marks(Exhibit& exhibit, const State& state, const Frame& frame);
    void save(const headless::Picture& screenshot);
    void set_title(const std::string& title);
    [[nodiscard]] std::uint32_t divider_column(const State& state) const;

    display::Display& display_;
    Pacer pacer_;
    Rotation rotation_;
    display::Compositor compositor_;
    std::optional<Author> last_author_;  // none if the display has not its frame
    std::optional<Micros> budget_;
    std::filesystem::path screenshots_;
    Size size_{1, 1};
    std::string title_;
    Notice notice_;
    Recorder recorder_;
    FrameHistory times_without_;  // of a split screen's right side
    std::vector<Panel> modes_;    // as shown in the current frame
    std::vector<Mark> marks_;
};

}  // namespace multum::cli::viewer
