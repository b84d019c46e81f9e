#include "import/gltf_levels.hpp"

namespace multum::gltf {

std::vector<int> read_lod_node_indices(const Document& document, const JsonValue& node) {
    std::vector<int> node_indices;
    for (const JsonValue& id : node["extensions"]["MSFT_lod"]["ids"].get_elements())
        node_indices.push_back(id.get_index(document["nodes"], "node"));
    return node_indices;
}

std::vector<double> read_screen_coverages(Document& document, const JsonValue& node, std::size_t coarser_lod_count) {
    // Extras may have any type, so nothing here is an error.
    if (!node["extras"].is_object()) return {};
    const JsonValue coverages = node["extras"]["MSFT_screencoverage"];
    if (!coverages.is_present()) return {};
    if (coverages.is_array()) {
        std::vector<double> values;
        for (const JsonValue& value : coverages.get_elements())
            values.push_back(value.is_number() ? value.get_number() : -1);
        if (values.empty()) return values;
        const bool is_count_valid = values.size() == coarser_lod_count || values.size() == coarser_lod_count + 1;
        if (is_count_valid && std::ranges::is_sorted(values, std::greater{}) && values.front() <= 1 &&
            values.back() >= 0)
            return values;
    }
    document.add_warning(
        "MSFT_screencoverage is ignored where it is not one number for each level, falling from 1 to 0");
    return {};
}

}  // namespace multum::gltf
