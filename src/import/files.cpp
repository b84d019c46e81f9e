#include "import/files.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "import/import.hpp"
#include "import/refusal.hpp"

namespace multum {

namespace fs = std::filesystem;

Bytes read_whole_file(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) refuse(error.message());
    if (!fs::is_regular_file(status)) refuse("not a regular file");
    const std::uintmax_t size = fs::file_size(path);
    if (size >> 31 != 0) refuse("the file has ", size, " bytes; the limit is 2 GiB");
    std::ifstream file(path, std::ios::binary);
    if (!file) refuse(std::generic_category().message(errno));
    Bytes bytes(static_cast<std::size_t>(size));
    if (!file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)))
        refuse("the file cannot be read to its end");
    return bytes;
}

void refuse_url(const std::string& name) {
    const std::size_t scheme = name.find("://");
    // One letter is a drive.
    if (scheme != std::string::npos && scheme != 1)
        refuse('"', name, "\" is a URL; put the file beside the model and name it by its path");
}

ModelFolder::ModelFolder(const fs::path& model, const ImportOptions& options)
    : folder_(fs::canonical(fs::absolute(model).parent_path())),
      allow_outside_files_(options.allow_outside_files),
      on_referenced_file_(options.on_referenced_file) {}

std::optional<fs::path> ModelFolder::find(std::string name) const {
    if (name.contains('\0')) refuse("a file name holds a zero byte");
    std::ranges::replace(name, '\\', '/');
    std::error_code error;
    fs::path path = fs::canonical(folder_ / name, error);
    const fs::path place = error ? (folder_ / name).lexically_normal() : path;
    if (!allow_outside_files_ && std::ranges::mismatch(folder_, place).in1 != folder_.end()) {
        refuse('"', name, "\" is outside the model's folder; --allow-outside-files permits that");
    }
    if (error == std::errc::no_such_file_or_directory) return std::nullopt;
    if (error) refuse('"', name, "\": ", error.message());
    if (on_referenced_file_) on_referenced_file_(path);
    return path;
}

void ModelFolder::report_reference(std::string name) const {
    std::ranges::replace(name, '\\', '/');
    const fs::path path = folder_ / name;
    if (std::error_code error; on_referenced_file_ && fs::exists(path, error)) on_referenced_file_(path);
}

}  // namespace multum
