// The four ways to draw a scene that `compare` and `view` set against each other.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include <multum/assets.hpp>

namespace multum::cli {

constexpr bool allows_mipmaps(std::optional<Filter> filter) {
    return filter != Filter::nearest && filter != Filter::bilinear;
}

/// The filter that does the same within level 0, and so no more work.
constexpr Filter without_mipmaps(std::optional<Filter> filter) {
    const bool nearest =
        filter == Filter::nearest || filter == Filter::nearest_mip || filter == Filter::nearest_mip_linear;
    return nearest ? Filter::nearest : Filter::bilinear;
}

struct Mode {
    std::string_view name;
    bool mipmaps = true;
    bool lod = true;

    /// Turns off what the mode lacks, as `--no-mip` and `--force-lod0` do. `settings` is a `Frame` or `Options`.
    template <class Settings>
    [[nodiscard]] Settings applied_to(Settings settings) const {
        if (!mipmaps) settings.filter = without_mipmaps(settings.filter);
        if (!lod) settings.lod.forced_level = 0;
        return settings;
    }
};

inline constexpr std::array<Mode, 4> modes{
    {{"mip+lod", true, true}, {"mip", true, false}, {"lod", false, true}, {"neither", false, false}}};

/// The mode that a `Frame` or `Options` is in. Any forced level counts as no LOD.
template <class Settings>
const Mode& mode_of(const Settings& settings) {
    return modes[(allows_mipmaps(settings.filter) ? 0 : 2) + (settings.lod.forced_level < 0 ? 0 : 1)];
}

}  // namespace multum::cli
