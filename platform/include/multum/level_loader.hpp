#pragma once

#include <memory>

#include <multum/lod_residency.hpp>
#include <multum/mapped_file.hpp>

namespace multum::posix {

/// A thread that keeps the levels that frames ask for in memory, within a budget. Until a level has arrived, its
/// objects are drawn at the nearest one that has, so a frame never waits for a cluster to be read.
///
///     frame.lod.residency = &loader.residency();
///     renderer.draw(scene, frame, target);
///     loader.update();
class LevelLoader {
public:
    struct Statistics {
        std::size_t resident_bytes = 0;
        std::size_t peak_bytes = 0;
        std::uint64_t loads = 0;
        std::uint64_t evictions = 0;
        std::uint64_t refusals = 0;  // of requests that did not fit, or that the pager failed
    };

    /// The pages of each mesh's coarsest level, which always stay.
    static std::size_t least_budget(const Assets& assets, std::size_t page_bytes);

    /// `budget` counts whole pages of `assets.cluster_words`, in bytes. The coarsest levels are fetched at once.
    /// The tables and the pager outlive the loader. Throws std::runtime_error if the budget or the pager falls short.
    LevelLoader(const Assets& assets, Pager& pager, std::size_t budget);
    /// Waits for a fetch that is under way, and releases every page.
    ~LevelLoader();
    LevelLoader(const LevelLoader&) = delete;
    LevelLoader& operator=(const LevelLoader&) = delete;

    // For the drawing thread.

    [[nodiscard]] LevelResidency& residency();
    /// Call it after each frame. It passes the frame's requests on, and if they do not fit, evicts the levels that
    /// have gone unused for longest. It does not wait for the pager.
    void update();
    /// Waits until the requests so far are served or refused: for a loading screen, or a still picture.
    void wait();
    [[nodiscard]] Statistics statistics() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace multum::posix
