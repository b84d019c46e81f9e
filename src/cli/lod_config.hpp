// The TOML file of --config. docs/lod.md lists its keys.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <multum/lod.hpp>

namespace multum::cli {

/// A rule whose table is still to be made, since a flag may change the band.
struct RuleConfig {
    LodRule rule;
    std::vector<Q32> thresholds;  // each with a band
    std::vector<LodPair> pairs;   // or these
};

/// Of a rule that has thresholds or pairs. `band` is in permille.
inline Result<LodTable> table_of(const RuleConfig& config, std::uint32_t band) {
    return config.pairs.empty() ? LodTable::from_band(config.rule.measure, config.thresholds, band)
                                : LodTable::from_pairs(config.rule.measure, config.pairs);
}

struct MeshConfig {
    std::string name;
    std::string place;  // the file and line of its section
    RuleConfig rule;
};

struct LodConfig {
    RuleConfig defaults;
    std::vector<MeshConfig> meshes;
    std::filesystem::path path;  // of the file; empty without --config
};

/// Puts the top-level values that are settings into `settings`. Throws std::runtime_error, starting with the file
/// and line, for an unknown key or a bad value.
LodConfig parse_lod_config(std::string_view text, const std::string& file, LodSettings& settings);
LodConfig read_lod_config(const std::filesystem::path& path, LodSettings& settings);

}  // namespace multum::cli
