#include "import/scene_choice.hpp"

#include "import/import.hpp"
#include "import/refusal.hpp"

namespace multum {

std::optional<int> choose_scene(std::span<const std::string> names, const std::optional<std::string>& wanted) {
    if (!wanted) return std::nullopt;
    std::string choices;
    for (int index = 0; index < std::ssize(names); ++index) {
        if (*wanted == std::to_string(index)) return index;
        choices.append(index == 0 ? "" : ", ").append(std::to_string(index)).append(" \"").append(names[index]) += '"';
    }
    const auto named = std::ranges::find(names, *wanted);
    if (named != names.end() && !wanted->empty()) return static_cast<int>(named - names.begin());
    throw NoSuchScene(one_line("the file has no scene \"", *wanted, "\"; it has ", names.empty() ? "none" : choices));
}

}  // namespace multum
