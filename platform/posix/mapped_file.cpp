#include <multum/mapped_file.hpp>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <system_error>
#include <utility>

namespace multum::posix {

MappedFile::MappedFile(const std::filesystem::path& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (!error && !std::in_range<std::ptrdiff_t>(size)) error = std::make_error_code(std::errc::file_too_large);
    if (error) throw std::system_error(error, "cannot map " + path.string());

    // The size is asked again of the open file, since the path may have been given to another by now.
    const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const off_t end = file < 0 ? -1 : lseek(file, 0, SEEK_END);
    void* start = end > 0 ? mmap(nullptr, static_cast<std::size_t>(end), PROT_READ, MAP_PRIVATE, file, 0) : nullptr;
    error.assign(errno, std::generic_category());
    if (file >= 0) close(file);
    if (end < 0 || start == MAP_FAILED) throw std::system_error(error, "cannot map " + path.string());
    bytes_ = {static_cast<std::byte*>(start), static_cast<std::size_t>(end)};
}

MappedFile::~MappedFile() {
    if (!bytes_.empty()) munmap(bytes_.data(), bytes_.size());
}

std::size_t MappedFile::page_bytes() const { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

bool MappedFile::fetch(std::span<const std::byte> range) {
    const std::span pages = pages_of(range);
    madvise(pages.data(), pages.size(), MADV_WILLNEED);  // one read, in place of one a page
    for (std::size_t at = 0, step = page_bytes(); at < pages.size(); at += step) [[maybe_unused]]
        const std::byte touched = *static_cast<volatile std::byte*>(&pages[at]);
    mlock(pages.data(), pages.size());
    return true;
}

void MappedFile::release(std::span<const std::byte> range) {
    const std::span pages = pages_of(range);
    munlock(pages.data(), pages.size());
    madvise(pages.data(), pages.size(), MADV_DONTNEED);
}

std::span<std::byte> MappedFile::pages_of(std::span<const std::byte> range) const {
    const auto start = reinterpret_cast<std::uintptr_t>(bytes_.data());
    const auto offset = [&](const std::byte* place) {
        return std::clamp(reinterpret_cast<std::uintptr_t>(place), start, start + bytes_.size()) - start;
    };
    const std::size_t first = offset(range.data());
    const std::size_t end = offset(range.data() + range.size());
    if (first == end) return {};
    return bytes_.first(end).subspan(first - (first % page_bytes()));
}

}  // namespace multum::posix
