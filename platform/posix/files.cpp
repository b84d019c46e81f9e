#include "posix/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>

#include "posix/deferred_signals.hpp"

namespace multum::posix {
namespace {

namespace fs = std::filesystem;

void check_system_call(bool succeeded) {
    if (!succeeded) throw std::system_error(errno, std::generic_category());
}

/// A file that is open for writing, or failed to open.
class OutputFile {
public:
    OutputFile(const fs::path& path, int flags) : descriptor_(open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, 0666)) {}
    ~OutputFile() {
        if (is_open()) close(descriptor_);
    }
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }

    void write_all(std::string_view contents) const {
        check_system_call(is_open());
        while (!contents.empty()) {
            const ssize_t byte_count = write(descriptor_, contents.data(), contents.size());
            check_system_call(byte_count >= 0 || errno == EINTR);
            if (byte_count > 0) contents.remove_prefix(static_cast<std::size_t>(byte_count));
        }
    }

    /// Takes the permissions of `replaced_path` if that exists, and returns once `contents` are on the storage device.
    void write_replacement(const fs::path& replaced_path, std::string_view contents) const {
        check_system_call(is_open());
        // FAT file systems reject chmod, and give all files the same permissions.
        if (struct stat status{}; stat(replaced_path.c_str(), &status) == 0)
            fchmod(descriptor_, status.st_mode & 07777);
        write_all(contents);
        check_system_call(fsync(descriptor_) == 0);
    }

    [[nodiscard]] bool create_link(const fs::path& path) const {
        const std::string source = "/proc/self/fd/" + std::to_string(descriptor_);
        return linkat(AT_FDCWD, source.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
    }

private:
    int descriptor_;
};

/// A file without a name, in the directory of `path`. Fails to open on file systems without O_TMPFILE, such as FAT.
OutputFile open_unnamed_file([[maybe_unused]] const fs::path& path) {
#ifdef O_TMPFILE
    return {fs::absolute(path).parent_path(), O_TMPFILE};
#else
    return {{}, 0};
#endif
}

/// A file name beside `path`. It is removed at the end of the scope, and termination signals wait until then.
class TemporaryName {
public:
    explicit TemporaryName(const fs::path& path)
        : path_(path.parent_path() / (".multum-" + std::to_string(getpid()) + ".part")) {
        unlink(path_.c_str());  // left by a killed process with the same ID
    }
    ~TemporaryName() { unlink(path_.c_str()); }
    TemporaryName(const TemporaryName&) = delete;
    TemporaryName& operator=(const TemporaryName&) = delete;

    [[nodiscard]] const fs::path& get_path() const { return path_; }
    [[nodiscard]] OutputFile create_file() const { return {path_, O_CREAT | O_EXCL}; }

private:
    ScopedSignalDeferral signal_deferral_;
    fs::path path_;
};

/// An unnamed file disappears with the process, even on SIGKILL. It is named only when it is complete.
void write_and_rename(const fs::path& path, std::string_view contents) {
    const OutputFile unnamed_file = open_unnamed_file(path);
    if (unnamed_file.is_open()) unnamed_file.write_replacement(path, contents);
    const TemporaryName name(path);
    if (!unnamed_file.is_open() || !unnamed_file.create_link(name.get_path()))
        name.create_file().write_replacement(path, contents);
    fs::rename(name.get_path(), path);
}

/// The regular file that replacing `path` creates or replaces, or an empty path for a device or pipe.
fs::path resolve_output_path(const fs::path& path) {
    const fs::file_status status = fs::status(path);
    if (!fs::exists(status)) return path;
    if (fs::is_directory(status)) throw std::system_error(std::make_error_code(std::errc::is_a_directory));
    check_system_call(access(path.c_str(), W_OK) == 0);
    return fs::is_regular_file(status) ? fs::canonical(path) : fs::path();
}

[[noreturn]] void throw_write_error(const fs::path& path, const std::system_error& cause) {
    throw std::system_error(cause.code(), "cannot write " + path.string());
}

}  // namespace

void replace_file(const fs::path& path, std::string_view contents) try {
    if (const fs::path resolved_path = resolve_output_path(path); !resolved_path.empty()) {
        write_and_rename(resolved_path, contents);
    } else {
        OutputFile(path, 0).write_all(contents);
    }
} catch (const std::system_error& error) {
    throw_write_error(path, error);
}

void check_writable(const fs::path& path) try {
    const fs::path resolved_path = resolve_output_path(path);
    if (resolved_path.empty() || open_unnamed_file(resolved_path).is_open()) return;
    const TemporaryName name(resolved_path);
    check_system_call(name.create_file().is_open());
} catch (const std::system_error& error) {
    throw_write_error(path, error);
}

}  // namespace multum::posix
