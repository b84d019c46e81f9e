#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace multum::board {

/// An open device file. Tests stand in for a driver by overriding the virtual functions.
class Device {
public:
    /// Throws std::system_error.
    Device(std::string path, int flags);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    virtual ~Device();

    /// An ioctl. Returns 0, or the error's number.
    virtual int control(unsigned long request, void* argument);
    /// For an ioctl that takes a plain number.
    int control_value(unsigned long request, std::uintptr_t value);
    /// Throws std::system_error, with "cannot " and `action`.
    void require(unsigned long request, void* argument, const char* action);

    /// Waits up to that long for bytes. Returns how many it read, or -1 if the device has gone.
    virtual std::ptrdiff_t read(std::span<std::byte> bytes, int milliseconds);
    virtual void flush();
    /// The memory stays mapped until the device is closed.
    std::span<std::byte> map(std::size_t bytes, std::uint64_t offset);

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] int descriptor() const { return descriptor_; }

private:
    std::string path_;
    int descriptor_;
    std::vector<std::span<std::byte>> mappings_;
};

/// The files of a folder that are named `prefix` and a number, in the numbers' order.
std::vector<std::string> numbered_files(const std::string& folder, const std::string& prefix);

/// What to tell a user who may not open the files of a group.
std::string advice_to_join(const std::string& group);

}  // namespace multum::board
