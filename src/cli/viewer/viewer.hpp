#pragma once

#include <deque>

#include "cli/viewer/controls.hpp"
#include "cli/viewer/loading.hpp"
#include "cli/viewer/screen.hpp"

namespace multum::cli::viewer {

/// The interactive viewer, on any display.
class Viewer {
public:
    /// Starts to load the scene. The pool outlives the viewer; the display, its last step.
    Viewer(const ViewOptions& options, display::Display& display, posix::ThreadPool& pool);

    /// Takes the pending input and shows a frame. Returns false once the user has quit.
    /// Throws if the first scene cannot be loaded; one that is dropped later only gives a message.
    bool step();

    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] bool is_loading() const { return loading_ || !dropped_.empty(); }

private:
    void take(const display::KeyChange& change) { announce(controls_.take(change)); }
    void take(display::PointerChange change);
    void take(const display::WheelTurn& turn) { controls_.take(turn); }
    void take(const display::FileDrop& drop) { dropped_.push_back(drop.path); }
    void take(display::FocusLoss /*loss*/) { controls_.release_all(); }
    void take(display::VisibilityChange change);
    void take(display::Quit /*quit*/) { state_.wants_quit = true; }
    void announce(const Command* command);

    void load_dropped();
    void finish_loading();

    ViewOptions options_;
    display::Display& display_;
    posix::ThreadPool& pool_;
    State state_;
    Controls controls_{state_};
    Screen screen_;
    std::unique_ptr<Exhibit> exhibit_;
    std::deque<std::filesystem::path> dropped_;
    std::optional<Loading> loading_;
    Micros last_interval_ = 0;
    bool visible_ = true;
    bool is_fullscreen_ = false;
};

}  // namespace multum::cli::viewer
