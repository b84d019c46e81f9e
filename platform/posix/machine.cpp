#include "posix/machine.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <fstream>
#include <vector>

namespace multum::posix {
namespace {

namespace fs = std::filesystem;

/// Empty if the file cannot be read. A device tree ends its strings with a zero.
std::string first_line(const fs::path& file) {
    std::string line;
    std::getline(std::ifstream(file), line);
    return line.substr(0, line.find('\0'));
}

std::optional<std::int64_t> number_in(const fs::path& file, std::ios_base& (*base)(std::ios_base&) = std::dec) {
    std::int64_t number = 0;
    if (std::ifstream(file) >> base >> number) return number;
    return std::nullopt;
}

std::vector<fs::path> entries_named(const fs::path& folder, std::string_view prefix) {
    std::vector<fs::path> found;
    std::error_code missing;
    for (const fs::path& entry : fs::directory_iterator(folder, missing)) {
        if (entry.filename().string().starts_with(prefix)) found.push_back(entry);
    }
    return found;
}

std::string own_architecture() {
    utsname system{};
    uname(&system);
    return system.machine;
}

/// A kernel runs the 32-bit programs of its family natively.
std::string_view family_of(std::string_view architecture) {
    if (architecture.starts_with("arm") || architecture.starts_with("aarch")) return "arm";
    if (architecture.contains("86")) return "x86";
    return architecture.substr(0, 3);
}

}  // namespace

std::string cpu_name(const fs::path& root) {
    std::ifstream info(root / "proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        const std::size_t colon = line.find(": ");
        if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
    }
    const std::string board = first_line(root / "sys/firmware/devicetree/base/model");
    return board.empty() ? own_architecture() : board;
}

// Emulators answer for uname and /proc/self/exe themselves, and leave the two other names to the kernel.
std::optional<bool> is_emulated(const fs::path& root) {
    const std::string kernel = first_line(root / "proc/sys/kernel/arch");
    if (!kernel.empty() && family_of(kernel) != family_of(own_architecture())) return true;
    std::error_code missing;
    const fs::path claimed = fs::read_symlink(root / "proc/self/exe", missing);
    const fs::path running = fs::read_symlink(root / "proc/thread-self/exe", missing);
    if (claimed.empty() || running.empty()) return std::nullopt;
    return claimed != running;
}

ThermalWatch::ThermalWatch(fs::path root) : root_(std::move(root)) {
    read();
    first_celsius_ = peak_celsius_;
}

void ThermalWatch::read() {
    const fs::path thermal = root_ / "sys/class/thermal";
    for (const fs::path& zone : entries_named(thermal, "thermal_zone")) {
        if (const auto millidegrees = number_in(zone / "temp")) {
            peak_celsius_ = std::max(peak_celsius_, std::optional(static_cast<double>(*millidegrees) / 1000));
        }
    }
    // Most ARM boards slow down through the kernel's cooling devices, of which fans are another type.
    for (const fs::path& cooler : entries_named(thermal, "cooling_device")) {
        const auto state = number_in(cooler / "cur_state");
        if (state && first_line(cooler / "type").contains("cpufreq")) note_throttling(*state > 0);
    }
    // A Raspberry Pi's firmware does it alone.
    constexpr std::int64_t capped_throttled_or_soft_limited = 0b1110;
    if (const auto bits = number_in(root_ / "sys/devices/platform/soc/soc:firmware/get_throttled", std::hex)) {
        note_throttling((*bits & capped_throttled_or_soft_limited) != 0);
    }
    // Intel's CPUs count events.
    if (const auto events = number_in(root_ / "sys/devices/system/cpu/cpu0/thermal_throttle/package_throttle_count")) {
        if (!first_events_) first_events_ = events;
        note_throttling(events != first_events_);
    }
}

}  // namespace multum::posix
