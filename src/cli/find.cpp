#include "cli/find.hpp"

#include <format>

#include "cli/options.hpp"

namespace multum::cli {
namespace {

template <class Named>
std::uint32_t find(std::string_view kind, std::span<const Named> table, std::span<const char> names,
                   const std::optional<std::string>& wanted) {
    if (!wanted) return table.empty() ? none : 0;
    for (std::uint32_t i = 0; i < table.size(); ++i) {
        if (*wanted == std::to_string(i)) return i;
    }
    for (std::uint32_t i = 0; i < table.size(); ++i) {
        if (!wanted->empty() && *wanted == &names[table[i].name]) return i;
    }
    if (*wanted == "none") return none;

    std::string message =
        std::format(R"(the scene has no {} "{}"; it has{})", kind, *wanted, table.empty() ? " none" : "");
    for (std::uint32_t i = 0; i < table.size(); ++i)
        message += std::format(R"({} {} "{}")", i == 0 ? "" : ",", i, &names[table[i].name]);
    throw UsageError(message);
}

}  // namespace

std::uint32_t find_animation(const Assets& assets, const std::optional<std::string>& wanted) {
    return find("animation", assets.animations, assets.names, wanted);
}

std::uint32_t find_camera(const Assets& assets, const std::optional<std::string>& wanted) {
    return find("camera", assets.cameras, assets.names, wanted);
}

}  // namespace multum::cli
