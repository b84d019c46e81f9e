// The presenters, on devices that are open. What they throw leaves the naming of the device to the caller.
#pragma once

#include <stdexcept>

#include <multum/presenter.hpp>

#include "linux/device.hpp"

namespace multum::board {

/// Another program has the screen.
class InUse : public std::runtime_error {
public:
    InUse()
        : std::runtime_error(
              "a desktop or another program is using it; stop that, or go to a text console with Ctrl+Alt+F3") {}
};

std::unique_ptr<Presenter> present_on_drm(std::unique_ptr<Device> device, const PresenterConfig& config);
/// `terminal` is as from `open_terminal`.
std::unique_ptr<Presenter> present_on_fb(std::unique_ptr<Device> device, std::unique_ptr<Device> terminal,
                                         const PresenterConfig& config);
/// `Presenter::open`, with the device files in `folder`.
std::unique_ptr<Presenter> find_presenter(const std::string& folder, const PresenterConfig& config);

}  // namespace multum::board
