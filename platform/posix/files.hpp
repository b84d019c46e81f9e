#pragma once

#include <filesystem>
#include <string_view>

namespace multum::posix {

/// Replaces a file's contents atomically: after an error, a signal or a power failure it has either the old contents
/// or the new. A symbolic link is followed, and a device or pipe is written to directly.
/// Throws std::system_error, naming `path` and the cause.
void replace_file(const std::filesystem::path& path, std::string_view contents);

/// Throws as `replace_file` would if `path` cannot be created or replaced. Changes no file.
void check_writable(const std::filesystem::path& path);

}  // namespace multum::posix
