#pragma once

#include <multum/presenter.hpp>

#include "display/display.hpp"
#include "linux/input.hpp"

namespace multum::board {

/// A presenter, with keys and touch from evdev.
class BoardDisplay final : public display::Display {
public:
    explicit BoardDisplay(const PresenterConfig& config) : presenter_(Presenter::open(config)), input_(config.warn) {}

    [[nodiscard]] const Presenter::Screen& screen() const { return presenter_->screen(); }

    std::optional<display::Event> next_event() override { return input_.next_event(); }
    display::Canvas canvas() override {
        return {presenter_->target(), screen().width, screen().height, screen().format, screen().takes_changes};
    }
    bool present(bool vsync) override { return presenter_->present(vsync); }
    [[nodiscard]] Micros refresh_period() const override { return screen().refresh_period; }

private:
    std::unique_ptr<Presenter> presenter_;
    Input input_;
};

}  // namespace multum::board
