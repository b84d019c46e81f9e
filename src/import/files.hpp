// The only place where importers open files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace multum {

struct ImportOptions;

using Bytes = std::vector<std::uint8_t>;

/// Throws std::runtime_error unless the path names a regular file of less than 2 GiB.
Bytes read_whole_file(const std::filesystem::path& path);

void refuse_url(const std::string& name);

/// The files that a model may name.
class ModelFolder {
public:
    ModelFolder(const std::filesystem::path& model, const ImportOptions& options);

    /// `name` is relative to the model, with either kind of slash. Returns std::nullopt if the file is missing, and
    /// throws std::runtime_error if it may not be read. Passes the result to `ImportOptions::on_referenced_file`.
    [[nodiscard]] std::optional<std::filesystem::path> find(std::string name) const;
    /// Passes a file that is referenced but not read to `ImportOptions::on_referenced_file`, if it exists.
    void report_reference(std::string name) const;

private:
    std::filesystem::path folder_;
    bool allow_outside_files_;
    std::function<void(const std::filesystem::path&)> on_referenced_file_;
};

}  // namespace multum
