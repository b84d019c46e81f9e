#include "raster/visibility_log.hpp"

#include <cstring>
#include <memory>

namespace multum {
namespace {

/// Follows an entry's fragments, pieces and points.
struct Trailer {
    ShownCluster surface;
    std::uint16_t fragments;
    std::uint16_t pieces;
    std::uint32_t points;
};

constexpr std::size_t word_bytes = sizeof(std::uint32_t);
constexpr std::size_t trailer_words = sizeof(Trailer) / word_bytes;
constexpr std::size_t piece_words = sizeof(Piece) / word_bytes;
constexpr std::size_t overrun_words = 16 * piece_words;  // vector loads pass an entry's end

/// Cuts coverage down to the pixels not yet taken, later entries first, and marks those as taken.
Coverage claim(const Coverage& coverage, TakenPixels& taken) {
    // A cluster's pieces are drawn after its fragments. Survivors gather at the end of each list, without branches.
    Piece* first_piece = std::to_address(coverage.pieces.end());
    for (const Piece* next = first_piece; next != coverage.pieces.data();) {
        const auto [owner, pixels] = *--next;
        std::uint16_t& block = taken[owner & 0xffff];
        const std::uint32_t shown = pixels & ~std::uint32_t{block};
        block = static_cast<std::uint16_t>(block | pixels);
        first_piece[-1] = {owner, shown};
        first_piece -= shown != 0 ? 1 : 0;
    }
    Fragment* first_fragment = std::to_address(coverage.fragments.end());
    for (const Fragment* next = first_fragment; next != coverage.fragments.data();) {
        const Fragment fragment = *--next;
        std::uint16_t& block = taken[(fragment >> 4) & 1023];
        const std::uint32_t before = block;
        const std::uint32_t after = before | (1U << (fragment & 15));
        block = static_cast<std::uint16_t>(after);
        first_fragment[-1] = fragment;
        first_fragment -= after != before ? 1 : 0;
    }
    return {{first_fragment, std::to_address(coverage.fragments.end())},
            {first_piece, std::to_address(coverage.pieces.end())}};
}

}  // namespace

bool VisibilityLog::push(const ShownCluster& surface, const Coverage& coverage, const PackedPoint* points) {
    const std::size_t covered_words = coverage.fragments.size() + (coverage.pieces.size() * piece_words);
    // Points can be projected again, so they never crowd out coverage.
    const bool keep_points = covered_words >= 2 && used_ < words_.size() / 2;
    const Trailer trailer{surface, static_cast<std::uint16_t>(coverage.fragments.size()),
                          static_cast<std::uint16_t>(coverage.pieces.size()),
                          keep_points ? surface.cluster->vertex_count : 0U};
    if (words_.size() - used_ < covered_words + trailer.points + trailer_words + overrun_words) return false;
    const auto append = [&](const void* data, std::size_t bytes) {
        if (bytes != 0) std::memcpy(&words_[used_], data, bytes);
        used_ += bytes / word_bytes;
    };
    append(points, trailer.points * word_bytes);
    append(coverage.fragments.data(), coverage.fragments.size_bytes());
    append(coverage.pieces.data(), coverage.pieces.size_bytes());
    append(&trailer, sizeof trailer);
    return true;
}

std::optional<VisibilityLog::Entry> VisibilityLog::pop_visible(TakenPixels& taken) {
    const auto take_off = [&](std::size_t words) { return words_.data() + (used_ -= words); };
    while (used_ != 0) {
        Trailer trailer;
        std::memcpy(static_cast<void*>(&trailer), take_off(trailer_words), sizeof trailer);
        const std::span pieces(reinterpret_cast<Piece*>(take_off(trailer.pieces * piece_words)), trailer.pieces);
        const std::span fragments(take_off(trailer.fragments), trailer.fragments);
        const PackedPoint* points = take_off(trailer.points);
        const Coverage visible = claim({fragments, pieces}, taken);
        if (!visible.empty()) return Entry{trailer.surface, visible, trailer.points != 0 ? points : nullptr};
    }
    return {};
}

}  // namespace multum
