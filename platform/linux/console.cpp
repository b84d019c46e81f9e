#include "linux/console.hpp"

#include <fcntl.h>
#include <linux/kd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <system_error>

namespace multum::board {
namespace {

constexpr std::array fatal_signals{SIGHUP,  SIGINT,  SIGQUIT, SIGILL,  SIGTRAP, SIGABRT, SIGBUS,  SIGFPE,
                                   SIGUSR1, SIGSEGV, SIGUSR2, SIGPIPE, SIGALRM, SIGTERM, SIGXCPU, SIGXFSZ};

std::atomic<Device*> terminal_in_graphics = nullptr;

void show_text() {
    if (Device* terminal = terminal_in_graphics.exchange(nullptr)) terminal->control_value(KDSETMODE, KD_TEXT);
}

void show_text_and_die(int number) {
    show_text();
    std::signal(number, SIG_DFL);
    std::raise(number);
}

bool is_handled_by(int number, void (*handler)(int)) {
    struct sigaction action{};
    return sigaction(number, nullptr, &action) == 0 && action.sa_handler == handler;
}

}  // namespace

SignalHold::SignalHold(std::span<const int> signals, void (*handler)(int)) : handler_(handler) {
    for (const int number : signals) {
        if (!is_handled_by(number, SIG_DFL)) continue;
        held_.push_back(number);
        std::signal(number, handler);
    }
}

SignalHold::~SignalHold() {
    for (const int number : held_) {
        if (is_handled_by(number, handler_)) std::signal(number, SIG_DFL);
    }
}

SignalHold forbid_suspending() { return {std::array{SIGTSTP}, SIG_IGN}; }

// A user may change the mode of the terminal that they are logged in on; root, that of any.
std::unique_ptr<Device> open_terminal() {
    for (const char* path : {"/dev/tty", "/dev/tty0"}) {
        try {
            auto terminal = std::make_unique<Device>(path, O_WRONLY);
            int mode = KD_TEXT;
            terminal->require(KDGETMODE, &mode, "read its mode");
            if (terminal->control_value(KDSETMODE, static_cast<std::uintptr_t>(mode)) == 0) return terminal;
        } catch (const std::system_error&) {
            continue;
        }
    }
    return nullptr;
}

GraphicsMode::GraphicsMode(std::unique_ptr<Device> terminal) : terminal_(std::move(terminal)) {
    int mode = KD_TEXT;
    terminal_->require(KDGETMODE, &mode, "read the console's mode");
    if (mode != KD_TEXT) return;
    [[maybe_unused]] static const int once = std::atexit(show_text);
    signals_.emplace(fatal_signals, show_text_and_die);
    terminal_in_graphics = terminal_.get();
    terminal_->control_value(KDSETMODE, KD_GRAPHICS);
}

GraphicsMode::~GraphicsMode() {
    if (signals_) show_text();
}

}  // namespace multum::board
