#include "linux/device.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

namespace multum::board {
namespace {

static_assert(sizeof(off_t) == 8, "a 64-bit kernel puts dumb buffers at offsets beyond 4 GB");

template <class Call>
auto uninterrupted(const Call& call) {
    for (;;) {
        const auto result = call();
        if (result >= 0 || (errno != EINTR && errno != EAGAIN)) return result;
    }
}

}  // namespace

Device::Device(std::string path, int flags)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), flags | O_CLOEXEC | O_NOCTTY)) {
    if (descriptor_ < 0) throw std::system_error(errno, std::generic_category(), "cannot open it");
}

Device::~Device() {
    for (const std::span<std::byte> mapping : mappings_) munmap(mapping.data(), mapping.size());
    close(descriptor_);
}

int Device::control(unsigned long request, void* argument) {
    return uninterrupted([&] { return ioctl(descriptor_, request, argument); }) < 0 ? errno : 0;
}

int Device::control_value(unsigned long request, std::uintptr_t value) {
    return control(request, reinterpret_cast<void*>(value));  // NOLINT(performance-no-int-to-ptr)
}

void Device::require(unsigned long request, void* argument, const char* action) {
    const int error = control(request, argument);
    if (error != 0) throw std::system_error(error, std::generic_category(), std::string("cannot ") + action);
}

std::ptrdiff_t Device::read(std::span<std::byte> bytes, int milliseconds) {
    pollfd wanted{.fd = descriptor_, .events = POLLIN};
    if (uninterrupted([&] { return poll(&wanted, 1, milliseconds); }) == 0) return 0;
    return uninterrupted([&] { return ::read(descriptor_, bytes.data(), bytes.size()); });
}

void Device::flush() { fsync(descriptor_); }

std::span<std::byte> Device::map(std::size_t bytes, std::uint64_t offset) {
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor_, static_cast<off_t>(offset));
    if (memory == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "cannot map its memory");
    return mappings_.emplace_back(static_cast<std::byte*>(memory), bytes);
}

std::vector<std::string> numbered_files(const std::string& folder, const std::string& prefix) {
    std::vector<std::string> paths;
    std::error_code no_folder;
    for (const auto& entry : std::filesystem::directory_iterator(folder, no_folder)) {
        const std::string name = entry.path().filename();
        const bool is_numbered = name.size() > prefix.size() && name.starts_with(prefix) &&
                                 name.find_first_not_of("0123456789", prefix.size()) == std::string::npos;
        if (is_numbered) paths.push_back(entry.path());
    }
    std::ranges::sort(paths, [](const std::string& a, const std::string& b) {
        return a.size() != b.size() ? a.size() < b.size() : a < b;
    });
    return paths;
}

std::string advice_to_join(const std::string& group) {
    return "run `sudo usermod -aG " + group + " $USER`, and log in again";
}

}  // namespace multum::board
