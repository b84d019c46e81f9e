#include "posix/level_pages.hpp"

#include <algorithm>

#include "mesh/cluster.hpp"

namespace multum::posix {

std::vector<std::span<const std::byte>> clusters_of_parts(const Assets& assets) {
    std::vector<std::uint32_t> branch_starts;  // children come before their parents
    const auto start_of = [&](TreeLink link) { return link.is_branch() ? branch_starts[link.index()] : link.index(); };
    for (const Branch& branch : assets.branches) {
        std::uint32_t start = none;
        for (const TreeLink child : std::span(branch.children).first(branch.count))
            start = std::min(start, start_of(child));
        branch_starts.push_back(start);
    }
    std::vector<std::size_t> starts{assets.cluster_words.size()};
    for (const Part& part : assets.parts) starts.push_back(start_of(part.root));
    std::ranges::sort(starts);

    std::vector<std::span<const std::byte>> clusters;
    clusters.reserve(assets.parts.size());
    for (const Part& part : assets.parts) {
        const std::size_t start = start_of(part.root);
        const std::size_t end = *std::ranges::upper_bound(starts, start);
        clusters.push_back(std::as_bytes(assets.cluster_words.first(end).subspan(start)));
    }
    return clusters;
}

LevelPages::LevelPages(const Assets& assets, std::size_t page_bytes)
    : levels_(assets.levels),
      clusters_(std::as_bytes(assets.cluster_words)),
      page_bytes_(page_bytes),
      lead_(reinterpret_cast<std::uintptr_t>(clusters_.data()) % page_bytes),
      parts_(clusters_of_parts(assets)),
      users_((lead_ + clusters_.size() + page_bytes - 1) / page_bytes) {}

std::size_t LevelPages::bytes_of(std::uint32_t level) const {
    std::size_t pages = 0;
    for (const Run& run : runs_of(level)) pages += run.end - run.first;
    return pages * page_bytes_;
}

std::vector<LevelPages::Run> LevelPages::runs_of(std::uint32_t level) const {
    std::vector<Run> runs;
    for (const auto part : std::span(parts_).subspan(levels_[level].first_part, levels_[level].part_count)) {
        const std::size_t start = lead_ + (part.data() - clusters_.data());
        const std::size_t last_read = start + part.size() + (cluster_tail_words * sizeof(std::uint32_t)) - 1;
        runs.push_back({start / page_bytes_, std::min((last_read / page_bytes_) + 1, users_.size())});
    }
    std::ranges::sort(runs, {}, &Run::first);
    std::vector<Run> merged;
    for (const Run& run : runs) {
        if (merged.empty() || merged.back().end < run.first) merged.push_back(run);
        merged.back().end = std::max(merged.back().end, run.end);
    }
    return merged;
}

LevelPages::Ranges LevelPages::count(std::uint32_t level, int change) {
    Ranges changed;
    for (const Run& run : runs_of(level)) {
        for (std::size_t page = run.first; page < run.end; ++page) {
            const bool was_used = users_[page] != 0;
            users_[page] += change;
            if (was_used == (users_[page] != 0)) continue;
            used_pages_ += change;
            const std::byte* start = &clusters_[std::max(page * page_bytes_, lead_) - lead_];
            const std::byte* end = clusters_.data() + std::min(((page + 1) * page_bytes_) - lead_, clusters_.size());
            if (changed.empty() || changed.back().data() + changed.back().size() != start)
                changed.emplace_back(start, end);
            changed.back() = {changed.back().data(), end};
        }
    }
    return changed;
}

}  // namespace multum::posix
