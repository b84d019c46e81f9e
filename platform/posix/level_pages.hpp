// Where the clusters of levels lie, found from the tables alone.
#pragma once

#include <vector>

#include <multum/assets.hpp>

namespace multum::posix {

/// For each part, the bytes of its clusters. The baker stores each tree in one piece, so they reach to the next tree.
std::vector<std::span<const std::byte>> clusters_of_parts(const Assets& assets);

/// Counts the users of each page of the clusters, since neighbouring levels share pages, and may share whole parts.
class LevelPages {
public:
    using Ranges = std::vector<std::span<const std::byte>>;

    LevelPages(const Assets& assets, std::size_t page_bytes);

    /// Each returns the pages that gain their first user, or lose their last, cut to the table of clusters.
    Ranges add(std::uint32_t level) { return count(level, 1); }
    Ranges remove(std::uint32_t level) { return count(level, -1); }

    /// Of the pages that have a user.
    [[nodiscard]] std::size_t bytes() const { return used_pages_ * page_bytes_; }
    /// Of all the pages of a level. Any thread may ask.
    [[nodiscard]] std::size_t bytes_of(std::uint32_t level) const;

private:
    struct Run {
        std::size_t first;
        std::size_t end;
    };

    /// In order, and apart.
    [[nodiscard]] std::vector<Run> runs_of(std::uint32_t level) const;
    Ranges count(std::uint32_t level, int change);

    std::span<const Level> levels_;
    std::span<const std::byte> clusters_;
    std::size_t page_bytes_;
    std::size_t lead_;  // bytes from the first page's start to the clusters'
    std::vector<std::span<const std::byte>> parts_;
    std::vector<int> users_;
    std::size_t used_pages_ = 0;
};

}  // namespace multum::posix
