#pragma once

#include <optional>

#include "linux/device.hpp"

namespace multum::board {

/// Gives `handler` those of some signals that have no handler, for as long as it lives.
class SignalHold {
public:
    SignalHold(std::span<const int> signals, void (*handler)(int));
    SignalHold(const SignalHold&) = delete;
    SignalHold& operator=(const SignalHold&) = delete;
    ~SignalHold();

private:
    std::vector<int> held_;
    void (*handler_)(int);
};

/// Ctrl+Z would leave a frozen picture over the shell.
SignalHold forbid_suspending();

/// The virtual terminal on the screen, if this process may change its mode.
std::unique_ptr<Device> open_terminal();

/// Keeps a terminal's text and cursor off the screen, until its own end, the process's, or a fatal signal.
class GraphicsMode {
public:
    explicit GraphicsMode(std::unique_ptr<Device> terminal);
    GraphicsMode(const GraphicsMode&) = delete;
    GraphicsMode& operator=(const GraphicsMode&) = delete;
    ~GraphicsMode();

private:
    std::unique_ptr<Device> terminal_;
    std::optional<SignalHold> signals_;  // none if the terminal showed no text anyway
};

}  // namespace multum::board
