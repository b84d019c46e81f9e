#include "cli/lod_rules.hpp"

#include <algorithm>

#include <multum/convert.hpp>

#include "cli/checked.hpp"
#include "import/refusal.hpp"

namespace multum::cli {
namespace {

std::string_view name_in(const Assets& assets, const Mesh& mesh) { return &assets.names[mesh.name]; }

void remove_hysteresis(RuleConfig& config) {
    config.rule.hysteresis.reset();
    for (const LodPair& pair : config.pairs) config.thresholds.push_back(pair.refine);
    config.pairs.clear();
}

}  // namespace

std::vector<std::string> unused_sections(const LodConfig& config, const Assets& assets) {
    std::vector<std::string> lines;
    for (const MeshConfig& section : config.meshes) {
        const auto is_named = [&](const Object& object) {
            return name_in(assets, assets.meshes[object.mesh]) == section.name;
        };
        if (std::ranges::any_of(assets.objects, is_named)) continue;
        lines.push_back(
            one_line(section.place, ": no mesh is named \"", section.name, "\"; lod-report lists the names"));
    }
    return lines;
}

void remove_hysteresis(LodConfig& config, LodSettings& settings) {
    settings.hysteresis = 0;
    remove_hysteresis(config.defaults);
    for (MeshConfig& mesh : config.meshes) remove_hysteresis(mesh.rule);
}

LodRules::LodRules(const LodConfig& config, const LodSettings& settings, const Assets& assets)
    : settings_(settings), by_mesh_(config.meshes.empty() ? 0 : assets.meshes.size()) {
    settings_.rule = with_table(config.defaults);
    for (const MeshConfig& section : config.meshes) {
        const LodRule rule = with_table(section.rule);
        for (std::size_t index = 0; index < by_mesh_.size(); ++index) {
            if (name_in(assets, assets.meshes[index]) == section.name) by_mesh_[index] = rule;
        }
    }
    settings_.mesh_rules = by_mesh_;
}

LodRule LodRules::with_table(const RuleConfig& config) {
    LodRule rule = config.rule;
    if (config.thresholds.empty() && config.pairs.empty()) return rule;
    const double band = std::round(1000 * from_q32(rule.hysteresis.value_or(settings_.hysteresis)));
    rule.table = &tables_.emplace_back(checked(table_of(config, static_cast<std::uint32_t>(band))));
    return rule;
}

}  // namespace multum::cli
