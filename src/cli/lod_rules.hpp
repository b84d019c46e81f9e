#pragma once

#include <deque>

#include "cli/lod_config.hpp"

namespace multum::cli {

/// One line for each section that names no mesh.
std::vector<std::string> unused_sections(const LodConfig& config, const Assets& assets);

/// Takes every band away, and leaves of each pair its refining threshold.
void remove_hysteresis(LodConfig& config, LodSettings& settings);

/// A configuration applied to the meshes of some assets.
class LodRules {
public:
    LodRules(const LodConfig& config, const LodSettings& settings, const Assets& assets);
    LodRules(const LodRules&) = delete;
    LodRules& operator=(const LodRules&) = delete;

    /// They borrow from this object.
    [[nodiscard]] const LodSettings& settings() const { return settings_; }

private:
    LodRule with_table(const RuleConfig& config);

    LodSettings settings_;
    std::deque<LodTable> tables_;
    std::vector<std::optional<LodRule>> by_mesh_;
};

}  // namespace multum::cli
