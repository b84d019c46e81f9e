#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <tuple>

namespace multum::cli {

/// The files that a command will write. It adds them all before it starts, so that no output replaces an input or
/// another output, and an unwritable one is reported before the work is done.
class OutputFiles {
public:
    /// `flag` is a string literal. Ignores an empty `path`. Throws std::system_error if `path` is not writable, and
    /// UsageError if it is the same file as an earlier output.
    void add(std::string_view flag, const std::filesystem::path& path);

    /// Throws UsageError if `path` is one of the outputs, under any name or link. Ignores an empty `path`.
    /// `description` says what the input is, such as "the scene".
    void check_input(std::string_view description, const std::filesystem::path& path) const;

private:
    /// Device, inode and an empty name; or, for a file that does not exist, its directory's and its file name.
    using FileId = std::tuple<std::uint64_t, std::uint64_t, std::string>;
    static FileId get_file_id(const std::filesystem::path& path);

    std::map<FileId, std::string_view> flags_;
};

/// Creates `directory` and its parents, or throws std::system_error naming it and the cause.
void create_output_directory(const std::filesystem::path& directory);

}  // namespace multum::cli
