#include "cli/viewer/viewer.hpp"

#include <utility>

namespace multum::cli::viewer {
namespace {

constexpr Micros idle_step = 30'000;
/// The full overlay would cover most of a canvas with fewer pixels.
constexpr std::uint32_t roomy_pixels = 480 * 320;

State first_state(const ViewOptions& options) {
    State state = options.start;
    state.filter = options.shared.filter;
    state.lod = options.shared.lod;
    state.view = options.shared.view;
    if (state.lod.hysteresis != 0) state.hysteresis_when_on = state.lod.hysteresis;
    return state;
}

}  // namespace

Viewer::Viewer(const ViewOptions& options, display::Display& display, posix::ThreadPool& pool)
    : options_(options), display_(display), pool_(pool), state_(first_state(options)), screen_(options, display) {
    const display::Canvas canvas = display.canvas();
    if (state_.overlay == Detail::full && !options.shared.overlay && canvas.width * canvas.height < roomy_pixels) {
        state_.overlay = Detail::brief;
    }
    Options& shared = options_.shared;
    shared.size = picture_size(canvas, shared.rotation);
    shared.track_changes = canvas.takes_changes;
    shared.format = canvas.format;
    shared.overlay = false;  // the viewer has its own
    shared.stage_clock = {posix::steady_nanoseconds};
    loading_.emplace(shared, pool);
}

bool Viewer::step() {
    while (const std::optional<display::Event> event = display_.next_event()) {
        std::visit([this](const auto& what) { take(what); }, *event);
    }
    if (state_.wants_quit) return false;
    if (state_.fullscreen != is_fullscreen_) display_.set_fullscreen(is_fullscreen_ = state_.fullscreen);
    if (!loading_ && !dropped_.empty()) load_dropped();

    if (!visible_) {
        display_.sleep(idle_step);
    } else if (loading_) {
        screen_.show_progress(*loading_);
        if (loading_->finishes_within(idle_step)) finish_loading();
    } else {
        if (!state_.paused) state_.time += last_interval_;
        controls_.advance(last_interval_);
        last_interval_ = screen_.show(*exhibit_, state_);
        state_.wants_screenshot = false;
        controls_.look_at({screen_.size(), exhibit_->path_camera(), exhibit_->focus()});
    }
    return true;
}

void Viewer::take(display::PointerChange change) {
    // From the canvas back to the picture, a quarter turn at a time.
    for (int turn = 0; turn < static_cast<int>(options_.shared.rotation); ++turn) {
        change.y = 1 - std::exchange(change.x, change.y);
    }
    announce(controls_.take(change));
}

void Viewer::take(display::VisibilityChange change) {
    if (change.visible == visible_) return;
    visible_ = change.visible;
    controls_.release_all();
    screen_.resume();
}

void Viewer::announce(const Command* command) {
    if (command == nullptr || command->value == nullptr) return;
    screen_.notify(std::string(command->name) + ": " + command->value(state_));
}

// The flags that name parts of a scene were meant for the first one.
void Viewer::load_dropped() {
    Options options = options_.shared;
    options.scene.path = std::move(dropped_.front());
    dropped_.pop_front();
    options.scene.pack = {};
    options.animation.reset();
    options.time = 0;
    options.camera = {};
    loading_.emplace(std::move(options), pool_);
}

void Viewer::finish_loading() {
    try {
        exhibit_ = std::make_unique<Exhibit>(loading_->options(), loading_->take(), options_.budget, pool_);
        const Options& options = exhibit_->options();
        state_.time = options.time;
        state_.coarsest_level = static_cast<std::int32_t>(exhibit_->mesh_levels()) - 1;
        state_.rig.reset();
        if (options.camera.eye || options.camera.target)
            state_.rig.emplace(exhibit_->placed_camera(), exhibit_->focus());
        controls_.look_at({screen_.size(), exhibit_->path_camera(), exhibit_->focus()});
        screen_.start_afresh(state_.overlay != Detail::off);
    } catch (const std::exception& error) {
        if (!exhibit_) throw;
        screen_.report(error.what());
    }
    loading_.reset();
    last_interval_ = 0;
    screen_.resume();
}

}  // namespace multum::cli::viewer
