// What Linux tells about the machine. `root` is where its proc and sys folders are.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace multum::posix {

/// The processor's model, else the board's, else the architecture.
std::string cpu_name(const std::filesystem::path& root = "/");

/// Whether a user-mode emulator, such as qemu-user, runs this process; nothing if the system does not tell.
/// An emulator of a whole machine passes for that machine.
std::optional<bool> is_emulated(const std::filesystem::path& root = "/");

/// Readings of the thermal sensors, taken over a run.
class ThermalWatch {
public:
    /// Both take the first reading.
    ThermalWatch() : ThermalWatch("/") {}
    explicit ThermalWatch(std::filesystem::path root);
    void read();

    /// Of the hottest thermal zone.
    [[nodiscard]] std::optional<double> first_celsius() const { return first_celsius_; }
    [[nodiscard]] std::optional<double> peak_celsius() const { return peak_celsius_; }
    /// Whether the CPU was held back at any reading, or counted an event of that kind between two.
    [[nodiscard]] std::optional<bool> throttled() const { return throttled_; }

private:
    void note_throttling(bool seen) { throttled_ = throttled_.value_or(false) || seen; }

    std::filesystem::path root_;
    std::optional<double> first_celsius_;
    std::optional<double> peak_celsius_;
    std::optional<bool> throttled_;
    std::optional<std::int64_t> first_events_;
};

}  // namespace multum::posix
