// Finds the files that an OBJ model names, though the names were written for another machine.
#pragma once

#include <map>

#include "import/files.hpp"
#include "import/import.hpp"

namespace multum::obj {

class FileFinder {
public:
    FileFinder(const std::filesystem::path& model, const ImportOptions& options);

    /// Tries the name in any letter case, from `base` and from the model's folder, and then without its leading
    /// folders. `base` is relative to the model. Gives nothing if the file is missing, and refuses as ModelFolder does.
    std::optional<std::filesystem::path> find(std::string name, const std::filesystem::path& base = {});
    /// Passes the file that `find` resolves to `ImportOptions::on_referenced_file`, even if it may not be read.
    void report_reference(const std::string& name, const std::filesystem::path& base);

    [[nodiscard]] std::filesystem::path from_model(const std::filesystem::path& found) const {
        return found.lexically_relative(folder_);
    }

private:
    std::optional<std::filesystem::path> find_inside(const std::filesystem::path& name);
    /// A folder's names by their lower case.
    const std::map<std::string, std::string>& listing(const std::filesystem::path& folder);

    ModelFolder rules_;
    std::filesystem::path folder_;
    bool allow_outside_files_;
    std::map<std::filesystem::path, std::map<std::string, std::string>> listings_;
};

}  // namespace multum::obj
