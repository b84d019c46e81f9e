#include <multum/lod_selector.hpp>

#include "fixed/scalar.hpp"

namespace multum {
namespace {

constexpr std::uint32_t permille = 1000;

constexpr Error make_table_error(const char* message) { return {Error::Code::bad_lod_settings, message}; }
constexpr Error bad_count = make_table_error("a LOD table holds 1 to 16 thresholds");

/// Whether going from `from` to `to` goes toward finer levels.
bool is_finer(LodMeasure measure, Q32 from, Q32 to) { return measure == LodMeasure::distance ? to < from : to > from; }

}  // namespace

Result<LodTable> LodTable::from_pairs(LodMeasure measure, std::span<const LodPair> pairs) {
    return checked(measure, pairs, false);
}

Result<LodTable> LodTable::from_band(LodMeasure measure, std::span<const Q32> thresholds, std::uint32_t band) {
    if (thresholds.size() > capacity) return bad_count;
    if (band >= permille) return make_table_error("a LOD band must be below 1000 permille");
    std::array<LodPair, capacity> pairs{};
    for (std::size_t i = 0; i < thresholds.size(); ++i) {
        const Q32 threshold = saturated(thresholds[i]);
        const Q32 width = (threshold / permille * band) + (threshold % permille * band / permille);
        pairs[i] = {threshold, measure == LodMeasure::distance ? threshold + width : threshold - width};
    }
    return checked(measure, {pairs.data(), thresholds.size()}, true);
}

Result<LodTable> LodTable::checked(LodMeasure measure, std::span<const LodPair> pairs, bool allow_equal) {
    if (measure > LodMeasure::coverage) return make_table_error("unknown LOD measure");
    if (pairs.empty() || pairs.size() > capacity) return bad_count;
    LodTable table;
    table.measure_ = measure;
    for (const LodPair& pair : pairs) {
        if (pair.refine < 0 || pair.coarsen < 0) return make_table_error("a LOD threshold is negative");
        if (pair.refine == pair.coarsen && !allow_equal) {
            return make_table_error("a pair of LOD thresholds is equal; ask for a single threshold as band 0");
        }
        if (is_finer(measure, pair.refine, pair.coarsen)) {
            return make_table_error(
                "a pair of LOD thresholds is reversed: coarsen at a longer distance, or at less error or coverage");
        }
        if (table.count_ > 0) {
            const LodPair& finer = table.pairs().back();
            if (is_finer(measure, finer.refine, pair.refine) || is_finer(measure, finer.coarsen, pair.coarsen)) {
                return make_table_error("LOD thresholds are out of order: the finest level's come first");
            }
        }
        table.pairs_[table.count_++] = pair;
    }
    return table;
}

}  // namespace multum
