#include "cli/lod_config.hpp"

#include <toml++/toml.h>

#include <multum/convert.hpp>

#include "import/files.hpp"
#include "import/refusal.hpp"

namespace multum::cli {
namespace {

constexpr double max_threshold = 1e8;
constexpr double max_seconds = max_lod_interval / 1e6;

std::string place_of(const toml::source_region& source, const std::string& file) {
    return file + ':' + std::to_string(source.begin.line);
}

/// A key and its value.
struct Entry {
    const std::string& file;
    const toml::key& key;
    const toml::node& value;

    template <class... Words>
    [[noreturn]] void reject(const Words&... words) const {
        refuse(place_of(value.source(), file), ": ", key.str(), ": ", words...);
    }

    [[nodiscard]] double number(double least, double most) const {
        const std::optional<double> found = value.is_number() ? value.value<double>() : std::nullopt;
        if (!found || std::isnan(*found) || *found < least || *found > most)
            reject("expected a number from ", least, " to ", most);
        return *found;
    }

    /// The position of the value among `names`.
    [[nodiscard]] std::size_t choice(std::initializer_list<std::string_view> names) const {
        const auto* const found = std::ranges::find(names, value.value_or(std::string_view()));
        if (found != names.end()) return found - names.begin();
        std::string list;
        for (const std::string_view name : names) list.append(list.empty() ? "\"" : ", \"").append(name).append("\"");
        reject("expected one of ", list);
    }

    [[nodiscard]] Entry part(const toml::node& node) const { return {file, key, node}; }
};

void read_thresholds(const Entry& entry, RuleConfig& config) {
    const toml::array* list = entry.value.as_array();
    if (list == nullptr || !(list->is_homogeneous<toml::array>() || std::ranges::none_of(*list, &toml::node::is_array)))
        entry.reject("expected a list such as [30, 80], or one of [refine, coarsen] pairs such as [[30, 45]]");
    const auto threshold = [&](const toml::node& node) { return to_q32(entry.part(node).number(0, max_threshold)); };
    config.thresholds.clear();
    config.pairs.clear();
    for (const toml::node& item : *list) {
        const toml::array* pair = item.as_array();
        if (pair == nullptr) {
            config.thresholds.push_back(threshold(item));
        } else {
            if (pair->size() != 2) entry.part(item).reject("a pair has two numbers: refine, then coarsen");
            config.pairs.push_back({threshold((*pair)[0]), threshold((*pair)[1])});
        }
    }
    const Result<LodTable> table = table_of(config, 0);
    if (!table) entry.reject(table.error().message);
}

/// Returns whether the key is one of a rule's.
bool read_rule_key(const Entry& entry, RuleConfig& config) {
    LodRule& rule = config.rule;
    if (entry.key == "thresholds") {
        read_thresholds(entry, config);
    } else if (entry.key == "anchor") {
        rule.anchor = entry.choice({"surface", "centre", "center"}) == 0 ? LodAnchor::surface : LodAnchor::centre;
    } else if (entry.key == "band") {
        const double band = entry.number(0, 990);
        if (band != std::floor(band)) entry.reject("expected a whole number of permille, such as 250 for a quarter");
        rule.hysteresis = to_q32(band / 1000);
    } else if (entry.key == "interval") {
        rule.interval = to_micros(entry.number(0, max_seconds));
    } else if (entry.key == "bias") {
        rule.bias = to_q32(entry.number(0.001, 1000));
    } else {
        return entry.key == "measure";
    }
    return true;
}

/// The measure comes first, wherever it stands, because thresholds are in its unit.
void read_measure(const toml::table& section, const std::string& file, RuleConfig& config) {
    const auto found = section.find("measure");
    if (found == section.end()) return;
    const auto measure =
        static_cast<LodMeasure>(Entry{file, found->first, found->second}.choice({"distance", "error", "coverage"}));
    if (measure != config.rule.measure) config = {config.rule};
    config.rule.measure = measure;
    config.rule.authored = false;
}

void read_meshes(const Entry& meshes, LodConfig& config) {
    constexpr const char* form = "expected a section such as [mesh.\"oak\"]";
    if (!meshes.value.is_table()) meshes.reject(form);
    for (const auto& [name, node] : *meshes.value.as_table()) {
        if (!node.is_table()) Entry{meshes.file, name, node}.reject(form);
        MeshConfig mesh{std::string(name.str()), place_of(node.source(), meshes.file), config.defaults};
        read_measure(*node.as_table(), meshes.file, mesh.rule);
        for (const auto& [key, value] : *node.as_table()) {
            const Entry entry{meshes.file, key, value};
            if (read_rule_key(entry, mesh.rule)) continue;
            entry.reject("unknown key; a mesh has measure, thresholds, band, interval, bias and anchor",
                         value.is_table() ? ", and a name with a dot needs quotes" : "");
        }
        config.meshes.push_back(std::move(mesh));
    }
}

LodConfig read_root(const toml::table& root, const std::string& file, LodSettings& settings) {
    LodConfig config;
    read_measure(root, file, config.defaults);
    for (const auto& [key, value] : root) {
        const Entry entry{file, key, value};
        if (key == "max_error") {
            settings.max_error = to_q32(entry.number(0.01, 4096));
        } else if (key == "fade") {
            settings.fade = to_micros(entry.number(0, max_seconds));
        } else if (key == "fade_above") {
            settings.fade_above = to_q32(entry.number(0, 4096));
        } else if (key != "mesh" && !read_rule_key(entry, config.defaults)) {
            entry.reject(
                "unknown key; there are measure, thresholds, band, interval, bias, anchor, max_error, fade, "
                "fade_above and [mesh.\"NAME\"] sections");
        }
    }
    LodRule& rule = config.defaults.rule;
    settings.hysteresis = std::exchange(rule.hysteresis, {}).value_or(settings.hysteresis);
    settings.interval = std::exchange(rule.interval, {}).value_or(settings.interval);
    if (const auto found = root.find("mesh"); found != root.end())
        read_meshes({file, found->first, found->second}, config);
    return config;
}

}  // namespace

LodConfig parse_lod_config(std::string_view text, const std::string& file, LodSettings& settings) {
    try {
        return read_root(toml::parse(text), file, settings);
    } catch (const toml::parse_error& error) {
        refuse(place_of(error.source(), file), ": ", error.description());
    }
}

LodConfig read_lod_config(const std::filesystem::path& path, LodSettings& settings) {
    const Bytes bytes = naming(path.string(), [&] { return read_whole_file(path); });
    LodConfig config = parse_lod_config(std::string(bytes.begin(), bytes.end()), path.string(), settings);
    config.path = path;
    return config;
}

}  // namespace multum::cli
