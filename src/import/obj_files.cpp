#include "import/obj_files.hpp"

#include "import/obj_text.hpp"

namespace multum::obj {

namespace fs = std::filesystem;

FileFinder::FileFinder(const fs::path& model, const ImportOptions& options)
    : rules_(model, options),
      folder_(fs::canonical(fs::absolute(model).parent_path())),
      allow_outside_files_(options.allow_outside_files) {}

const std::map<std::string, std::string>& FileFinder::listing(const fs::path& folder) {
    const auto [known, is_new] = listings_.try_emplace(folder);
    if (!is_new) return known->second;
    std::error_code error;
    for (const fs::directory_entry& file : fs::directory_iterator(folder, error)) {
        const std::string name = file.path().filename();
        // The order of a listing varies, so the greatest of names that differ only in case is taken.
        std::string& chosen = known->second[lower_case(name)];
        chosen = std::max(chosen, name);
    }
    return known->second;
}

std::optional<fs::path> FileFinder::find_inside(const fs::path& name) {
    fs::path path = folder_;
    for (const fs::path& part : name.lexically_normal()) {
        if (part.is_absolute() || (part == ".." && !allow_outside_files_)) return std::nullopt;
        std::error_code error;
        if (fs::exists(path / part, error)) {
            path /= part;
            continue;
        }
        const auto& names = listing(path);
        const auto found = names.find(lower_case(part.native()));
        if (found == names.end()) return std::nullopt;
        path /= found->second;
    }
    return rules_.find(from_model(path));
}

std::optional<fs::path> FileFinder::find(std::string name, const fs::path& base) {
    constexpr std::size_t longest_name = 1024;
    if (name.size() > longest_name) refuse("a file name has ", name.size(), " bytes; the limit is ", longest_name);
    refuse_url(name);
    std::ranges::replace(name, '\\', '/');
    if (name.empty() || name.ends_with('/')) return std::nullopt;
    for (const fs::path& start : {base, fs::path()}) {
        if (auto path = find_inside(start / name)) return path;
    }
    std::error_code error;
    const bool outside = fs::exists(folder_ / base / name, error);
    if (outside && allow_outside_files_) return rules_.find(base / name);
    for (std::size_t slash = name.find('/'); slash != std::string::npos; slash = name.find('/', slash + 1)) {
        if (auto path = find_inside(base / name.substr(slash + 1))) return path;
    }
    if (auto path = find_inside("textures" / fs::path(name).filename())) return path;
    return outside ? rules_.find(base / name) : std::nullopt;
}

void FileFinder::report_reference(const std::string& name, const fs::path& base) try {
    find(name, base);
} catch (const std::runtime_error&) {
    rules_.report_reference(base / name);
}

}  // namespace multum::obj
