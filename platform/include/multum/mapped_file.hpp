#pragma once

#include <cstddef>
#include <filesystem>
#include <span>

namespace multum::posix {

/// Brings parts of some bytes into memory, and lets them go. It works in whole pages, and rounds ranges outward.
class Pager {
public:
    virtual ~Pager() = default;

    /// A power of two. Pages start at addresses that are multiples of it.
    [[nodiscard]] virtual std::size_t page_bytes() const = 0;
    /// Returns once the range can be read without waiting, or with false if that cannot be done.
    virtual bool fetch(std::span<const std::byte> range) = 0;
    virtual void release(std::span<const std::byte> range) = 0;
};

/// A whole file in memory, read-only. The system reads each page when it is first touched.
/// The file may be replaced by renaming, as `multum bake` does, but must not be written to or cut short.
class MappedFile final : public Pager {
public:
    /// Throws std::system_error, naming the path and the cause.
    explicit MappedFile(const std::filesystem::path& path);
    ~MappedFile() override;
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }

    // Any thread may call these. They ignore what lies outside `bytes()`.

    [[nodiscard]] std::size_t page_bytes() const override;
    /// Also locks the pages in memory, as far as the process's RLIMIT_MEMLOCK allows.
    bool fetch(std::span<const std::byte> range) override;
    /// The bytes stay readable, but may have to be read from the file again.
    void release(std::span<const std::byte> range) override;

private:
    [[nodiscard]] std::span<std::byte> pages_of(std::span<const std::byte> range) const;

    std::span<std::byte> bytes_;
};

}  // namespace multum::posix
