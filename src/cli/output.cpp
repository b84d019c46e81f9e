#include "cli/output.hpp"

#include <sys/stat.h>

#include <format>
#include <system_error>

#include "cli/options.hpp"
#include "posix/files.hpp"

namespace multum::cli {

namespace fs = std::filesystem;

OutputFiles::FileId OutputFiles::get_file_id(const fs::path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) == 0) return {status.st_dev, status.st_ino, {}};
    if (stat(fs::absolute(path).parent_path().c_str(), &status) != 0) return {};
    return {status.st_dev, status.st_ino, path.filename()};
}

void OutputFiles::add(std::string_view flag, const fs::path& path) {
    if (path.empty()) return;
    posix::check_writable(path);
    if (fs::is_other(path)) return;  // a device or pipe accepts several outputs, and is not replaced
    if (const auto [existing, is_new] = flags_.try_emplace(get_file_id(path), flag); !is_new)
        throw UsageError(std::format("{} and {} both name {}", existing->second, flag, path.string()));
}

void OutputFiles::check_input(std::string_view description, const fs::path& path) const {
    if (std::error_code error; !fs::exists(path, error)) return;
    if (const auto output = flags_.find(get_file_id(path)); output != flags_.end()) {
        throw UsageError(std::format("{} would replace {}, {}; choose another output path", output->second, description,
                                     path.string()));
    }
}

void create_output_directory(const fs::path& directory) {
    std::error_code error;
    fs::create_directories(directory, error);
    if (error) throw std::system_error(error, "cannot create the directory " + directory.string());
}

}  // namespace multum::cli
